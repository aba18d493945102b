"""Running rules on many texts or files, in worker processes and under a deadline."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from multiprocessing.reduction import ForkingPickler
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..base.contract import Rule
from ..base.errors import Refusal, UsageError
from ..base.files import read_text, sha256
from ..base.findings import Finding, Verdict
from ..base.spans import SourceText, Span
from ..rules.checker import Checker
from ..rules.fix import fix
from ..rules.kinds import kind_of
from .fixing import anchors_around, why_not_fixed
from .workers import Stop, Watch, count_cores, in_workers

#: The seconds that one rule may take on one file, for each megabyte begun.
DEADLINE = 10.0
MEGABYTE = 2**20
# In characters: what a worker takes at a time, what repays starting one, what any job costs.
_CHUNK_SIZE = 2**16
_SIZE_PER_WORKER = 2**18
_OVERHEAD = 200
#: The step of a job that comes before its rules, each of which is a step by its index.
_READING = -1

#: Gives the verdict on a text, with the rules of some ids switched off.
CheckText = Callable[[SourceText, Collection[str]], Verdict]


@dataclass(frozen=True)
class Job:
    """A text to check, with those that it is compared to. A `str` is a path, read by a worker."""

    draft: SourceText | str
    original: SourceText | str | None = None
    context: tuple[SourceText, ...] = ()
    #: One rule, to run as for its examples.
    only: str | None = None

    @property
    def path(self) -> str:
        return self.draft if isinstance(self.draft, str) else self.draft.path


@dataclass(frozen=True)
class Settings:
    """What holds for every job of a batch."""

    role: str | None = None
    #: What `{scripts}` stands for in a `command` rule.
    scripts: Path | None = None
    deadline: float = DEADLINE
    #: None for as many as the cores and the size of the work are worth.
    workers: int | None = None
    fix: bool = False
    #: Texts whose facts are not new, for every file.
    context: tuple[SourceText, ...] = ()
    #: Decides which rules run on a text, and which of their findings stand. A gate has none.
    screen: Callable[[SourceText, CheckText], Verdict] | None = None

    def __post_init__(self) -> None:
        if not self.deadline > 0:
            raise UsageError(f"the deadline must be more than 0 seconds, not {self.deadline:g}")


class Outcome(NamedTuple):
    """The result of one job."""

    verdict: Verdict
    #: Set if fixes changed the text.
    fixed: SourceText | None = None
    replacements: int = 0
    #: Why the file could not be read or written. The verdict has it too, as a finding.
    fault: str | None = None
    #: The hash of the file from which `fixed` was made.
    made_from: str | None = None
    #: Why a file that has something to fix is not ours to change.
    left_because: str | None = None

    def with_fault(self, id: str, path: str, error: UsageError) -> Outcome:
        finding = Finding(Span(path), error.message, error.help, id=id)
        return Outcome(Verdict.merge([self.verdict, Verdict.of([finding])]), fault=error.message)


def _send_as_tuples(record: type[Finding | Span]) -> None:
    """Pickle a record as its values: a frozen dataclass's own way costs as much as making it."""
    values = attrgetter(*(field.name for field in fields(record)))
    ForkingPickler.register(record, lambda instance: (record, values(instance)))


_send_as_tuples(Finding)
_send_as_tuples(Span)


def check_texts(rules: Iterable[Rule], jobs: Iterable[Job], **settings: Any) -> list[Verdict]:
    """A verdict for each job, in order. The keywords are those of `Settings`."""
    return [each.verdict for each in Batch(rules, list(jobs), Settings(**settings)).outcomes()]


class Batch:
    """Rules and the jobs to run them on. Each worker process gets a copy."""

    def __init__(
        self,
        rules: Iterable[Rule],
        jobs: Sequence[Job],
        settings: Settings,
        other_markup: Collection[str] = (),
    ) -> None:
        #: Files of other markup, which have no job.
        self.other_markup = other_markup
        self._anchors = anchors_around(job.path for job in jobs if settings.fix)
        self.jobs, self._rules, self._settings = jobs, tuple(rules), settings
        self._steps = {rule.id: step for step, rule in enumerate(self._rules)}
        self._time_limits = [kind_of(rule).time_limit for rule in self._rules]
        #: For each rule that did not finish, the first job on which it did not.
        self._stopped: dict[str, Stop] = {}
        self._unread: dict[int, Stop] = {}
        #: Made in each worker, by its first job.
        self._checker: Checker | None = None

    def outcomes(self) -> Iterator[Outcome]:
        """An outcome for each job, in order."""
        sizes = [_size(job.draft, job.original, *job.context) + _OVERHEAD for job in self.jobs]
        chunk_size, worth = _CHUNK_SIZE, sum(sizes) // _SIZE_PER_WORKER + 1
        if any(self._time_limits):
            # A program takes its time whatever the size of the text.
            chunk_size, worth = 0, len(sizes)
        count = self._settings.workers or min(count_cores(), worth)
        outcomes = in_workers(self._run, self._avoid, list(_chunks(sizes, chunk_size)), count)
        return (self._less_stopped_rules(*each) for each in enumerate(outcomes))

    def _run(self, task: int, watch: Watch) -> Outcome:
        job, settings = self.jobs[task], self._settings
        if stop := self._unread.get(task):
            return Outcome(Verdict.of(refusals=[f"reading {job.path} {stop.cause}"]))
        watch.begin(task, _READING, settings.deadline)
        try:
            original = None if job.original is None else _read(job.original)
            draft = _read(job.draft)
        except UsageError as error:
            return Outcome(Verdict()).with_fault("unreadable", job.path, error)
        except Refusal as refusal:
            return Outcome(Verdict.of(refusals=[refusal.message]))
        context = (*job.context, *settings.context)
        seconds = settings.deadline * (_size(draft, original, *context) // MEGABYTE + 1)
        self._checker = self._checker or Checker(
            self._rules, role=settings.role, scripts=settings.scripts, anchors=self._anchors
        )
        check_text = partial(self._checker.check, only=job.only, without=self._stopped_by(task))

        def begin_rule(rule_id: str) -> None:
            step = self._steps[rule_id]
            watch.begin(task, step, seconds + self._time_limits[step])

        def run_rules(text: SourceText, off: Collection[str]) -> Verdict:
            watch.begin(task, _READING, seconds)
            return check_text(text, original, context, off=off, on_rule=begin_rule)

        def check(text: SourceText) -> Verdict:
            return settings.screen(text, run_rules) if settings.screen else run_rules(text, ())

        if not settings.fix:
            return Outcome(check(draft))
        return _fixed(draft, check)

    def _avoid(self, stop: Stop) -> None:
        if stop.step == _READING:
            self._unread[stop.task] = stop
        else:
            rule = self._rules[stop.step].id
            self._stopped[rule] = min(stop, self._stopped.get(rule, stop))

    def _less_stopped_rules(self, task: int, outcome: Outcome) -> Outcome:
        """The outcome without the rules that stopped by this job, even if its worker ran them."""
        only = self.jobs[task].only
        if not (rules := [rule for rule in self._stopped_by(task) if only in (None, rule)]):
            return outcome
        verdict = Verdict.of(
            (finding for finding in outcome.verdict.findings if finding.id not in rules),
            (*outcome.verdict.unchecked, *rules),
            (*outcome.verdict.refusals, *map(self._refusal, rules)),
        )
        return outcome._replace(verdict=verdict)

    def _stopped_by(self, task: int) -> list[str]:
        return [rule for rule, stop in self._stopped.items() if stop.task <= task]

    def _refusal(self, rule: str) -> str:
        stop = self._stopped[rule]
        more_files = isinstance(self.jobs[-1].draft, str) and stop.task + 1 < len(self.jobs)
        consequence = ", and was not run on later files" if more_files else ""
        return f"rule `{rule}` {stop.cause} on {self.jobs[stop.task].path}{consequence}"


def _fixed(draft: SourceText, check: Callable[[SourceText], Verdict]) -> Outcome:
    if reason := why_not_fixed(draft):
        verdict = check(draft)
        return Outcome(
            verdict, left_because=reason if any(f.safe for f in verdict.findings) else None
        )
    text, verdict, replacements = fix(draft, check)
    if not replacements:
        return Outcome(verdict)
    if not os.access(draft.path, os.W_OK):
        read_only = UsageError(f"cannot fix {draft.path}: it is read-only")
        return Outcome(check(draft)).with_fault("unwritable", draft.path, read_only)
    return Outcome(verdict, text, replacements, made_from=sha256(draft.encode()))


def _read(text: SourceText | str) -> SourceText:
    if not isinstance(text, str):
        return text
    if Path(text).is_dir():
        raise UsageError(f"cannot read {text}: the folder cannot be listed")
    return replace(read_text(Path(text)), path=text)


def _size(*texts: SourceText | str | None) -> int:
    try:
        return sum(
            Path(t).stat().st_size if isinstance(t, str) else len(t.text) for t in texts if t
        )
    except OSError:
        return 0


def _chunks(sizes: Sequence[int], enough: int) -> Iterator[range]:
    start = total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= enough or end == len(sizes):
            yield range(start, end)
            start, total = end, 0
