"""Texts and files to check, as work for worker processes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from multiprocessing.reduction import ForkingPickler
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from ..base.contract import Rule
from ..base.errors import Refusal, UsageError
from ..base.files import read_text
from ..base.findings import Finding, Verdict
from ..base.spans import SourceText, Span
from ..rules.checker import Checker
from ..rules.fix import fix
from .walking import STANDARD_INPUT, Pair
from .workers import Stop, Watch

#: The seconds that one rule may take on one file, for each megabyte begun.
DEADLINE = 10.0
MEGABYTE = 2**20
_READING = -1


@dataclass(frozen=True)
class Job:
    draft: SourceText
    original: SourceText | None = None
    context: tuple[SourceText, ...] = ()
    #: One rule, to run as for its examples.
    only: str | None = None


@dataclass(frozen=True)
class Settings:
    role: str | None = None
    #: What `{scripts}` stands for in a `command` rule.
    scripts: Path | None = None
    run_commands: bool = True
    deadline: float = DEADLINE
    #: None for as many as the cores and the size of the work are worth.
    workers: int | None = None
    fix: bool = False
    #: Texts whose facts are not new, for every file.
    context: tuple[SourceText, ...] = ()

    def __post_init__(self) -> None:
        if not self.deadline > 0:
            raise UsageError(f"the deadline must be more than 0 seconds, not {self.deadline:g}")


class Outcome(NamedTuple):
    """What became of one file."""

    verdict: Verdict
    #: Set if fixes changed the text.
    fixed: SourceText | None = None
    replacements: int = 0
    #: Why the file could not be read or written. The verdict has it too, as a finding.
    fault: str | None = None

    def with_fault(self, id: str, path: str, error: UsageError) -> Outcome:
        finding = Finding(Span(path), error.message, error.help, id=id)
        return Outcome(Verdict.merge([self.verdict, Verdict.of([finding])]), fault=error.message)


class Jobs:
    """The `Work` of a check. A step is reading the file, or one rule by its index."""

    def __init__(
        self,
        rules: Iterable[Rule],
        jobs: Sequence[Job | Pair],
        settings: Settings,
        piped: SourceText | None = None,
    ) -> None:
        self.rules, self.jobs, self.settings, self._piped = tuple(rules), jobs, settings, piped
        self._steps = {rule.id: step for step, rule in enumerate(self.rules)}
        #: For each rule that did not finish, the first job on which it did not.
        self._stopped: dict[str, Stop] = {}
        self._unread: dict[int, Stop] = {}
        # Only a worker changes these three.
        self._checker: Checker | None = None
        self._task = 0
        self._seconds = settings.deadline

    def do(self, task: int, watch: Watch) -> Outcome:
        path = _path_of(self.jobs[task])
        if stop := self._unread.get(task):
            return Outcome(Verdict.of(refusals=[f"reading {path} {stop.cause}"]))
        self._task = task
        watch.begin(task, _READING, self.settings.deadline)
        try:
            job = self._load(self.jobs[task])
        except UsageError as error:
            return Outcome(Verdict()).with_fault("unreadable", path, error)
        except Refusal as refusal:
            return Outcome(Verdict.of(refusals=[refusal.message]))
        self._seconds = self.settings.deadline * (size_of(job) // MEGABYTE + 1)
        check = partial(self._check, watch, job)
        if not self.settings.fix:
            return Outcome(check(job.draft))
        text, verdict, replacements = fix(job.draft, check)
        if replacements and not os.access(path, os.W_OK):
            read_only = UsageError(f"cannot fix {path}: it is read-only")
            return Outcome(check(job.draft)).with_fault("unwritable", path, read_only)
        return Outcome(verdict, text if replacements else None, replacements)

    def avoid(self, stop: Stop) -> None:
        if stop.step == _READING:
            self._unread[stop.task] = stop
        else:
            rule = self.rules[stop.step].id
            self._stopped[rule] = min(stop, self._stopped.get(rule, stop))

    def settled(self, task: int, outcome: Outcome) -> Outcome:
        """A rule that stopped counts for no later job, whether or not some worker got to run it."""
        only = job.only if isinstance(job := self.jobs[task], Job) else None
        if not (rules := [rule for rule in self._stopped_by(task) if only in (None, rule)]):
            return outcome
        verdict = Verdict.of(
            (finding for finding in outcome.verdict.findings if finding.id not in rules),
            (*outcome.verdict.unchecked, *rules),
            (*outcome.verdict.refusals, *map(self._refusal, rules)),
        )
        return outcome._replace(verdict=verdict)

    def _load(self, job: Job | Pair) -> Job:
        if isinstance(job, Job):
            return job
        original = None if job.original is None else self._read(job.original)
        return Job(self._read(job.draft), original, self.settings.context)

    def _read(self, path: str) -> SourceText:
        if self._piped and path == STANDARD_INPUT:
            return self._piped
        if Path(path).is_dir():
            raise UsageError(f"cannot read {path}: the folder cannot be listed")
        return replace(read_text(Path(path)), path=path)

    def _check(self, watch: Watch, job: Job, draft: SourceText) -> Verdict:
        self._checker = self._checker or Checker(
            self.rules,
            role=self.settings.role,
            scripts=self.settings.scripts,
            run_commands=self.settings.run_commands,
            on_rule=partial(self._begin_rule, watch),
        )
        watch.begin(self._task, _READING, self._seconds)
        without = self._stopped_by(self._task)
        return self._checker.check(draft, job.original, job.context, only=job.only, without=without)

    def _begin_rule(self, watch: Watch, rule_id: str) -> None:
        step = self._steps[rule_id]
        watch.begin(self._task, step, self._seconds + _own_time_limit(self.rules[step]))

    def _stopped_by(self, task: int) -> list[str]:
        return [rule for rule, stop in self._stopped.items() if stop.task <= task]

    def _refusal(self, rule: str) -> str:
        stop = self._stopped[rule]
        job = self.jobs[stop.task]
        more_files = isinstance(job, Pair) and stop.task + 1 < len(self.jobs)
        consequence = ", and was not run on later files" if more_files else ""
        return f"rule `{rule}` {stop.cause} on {_path_of(job)}{consequence}"


def size_of(job: Job | Pair) -> int:
    if isinstance(job, Job):
        return sum(len(text.text) for text in (job.draft, job.original, *job.context) if text)
    try:
        return Path(job.draft).stat().st_size
    except OSError:
        return 0


def _path_of(job: Job | Pair) -> str:
    return job.draft.path if isinstance(job, Job) else job.draft


def _own_time_limit(rule: Rule) -> float:
    """A program is ended by its own rule, which also ends whatever the program started."""
    if rule.kind != "command":
        return 0
    from ..rules.kinds.command import TIME_LIMIT

    return float(rule.options.get("timeout", TIME_LIMIT))


def _send_as_tuples(record: type[Finding | Span]) -> None:
    """A frozen dataclass's own pickling costs about as much as making the finding did."""
    values = attrgetter(*(field.name for field in fields(record)))
    ForkingPickler.register(record, lambda instance: (record, values(instance)))


_send_as_tuples(Finding)
_send_as_tuples(Span)
