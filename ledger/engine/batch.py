"""Running rules on many texts or files, in worker processes and under a deadline."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .checker import Checker
from .contract import Rule
from .errors import Refusal, UsageError
from .files import MAX_FILE_BYTES, decode, read_text, write_atomic
from .findings import Finding, Verdict
from .fix import Fixed, fix
from .spans import SourceText, Span
from .walking import STANDARD_INPUT, Pair, find_documents
from .workers import Stop, Watch, count_cores, in_workers

#: The seconds that one rule may take on one file, for each megabyte begun.
DEADLINE = 10.0

_MEGABYTE = 2**20
_CHUNK_SIZE = 2**16
_SIZE_PER_WORKER = 2**18
#: What any job costs, however short its text, in characters.
_OVERHEAD = 200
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
    #: Set if `fix` changed the text.
    fixed: SourceText | None = None
    replacements: int = 0
    #: Why the file could not be read or written. The verdict has it too, as a finding.
    fault: str | None = None


def check_texts(
    rules: Iterable[Rule],
    jobs: Iterable[Job],
    *,
    role: str | None = None,
    scripts: Path | None = None,
    run_commands: bool = True,
    deadline: float = DEADLINE,
) -> list[Verdict]:
    """A verdict for each job, in order."""
    batch = _Batch(rules, list(jobs), Settings(role, scripts, run_commands, deadline))
    return [outcome.verdict for outcome in batch.run()]


def check_paths(
    rules: Iterable[Rule],
    paths: Sequence[str],
    *,
    original: str | None = None,
    exclude: Sequence[str] = (),
    settings: Settings | None = None,
) -> Verdict:
    """One verdict on files and folders. A file that cannot be read is an `unreadable` error."""
    pairs = find_documents(paths, original, exclude)
    return Verdict.merge(each.verdict for each in check_files(rules, pairs, settings or Settings()))


def check_files(
    rules: Iterable[Rule], pairs: Sequence[Pair], settings: Settings
) -> Iterator[Outcome]:
    """An outcome for each file, in order. Fixes are written here, where no deadline cuts in."""
    piped = None
    if any(STANDARD_INPUT in pair for pair in pairs):
        if settings.fix and any(pair.draft == STANDARD_INPUT for pair in pairs):
            raise UsageError("--fix cannot write to standard input", "save the text as a file")
        piped = _read_standard_input()
    for outcome in _Batch(rules, pairs, settings, piped).run():
        try:
            if outcome.fixed:
                write_atomic(Path(outcome.fixed.path), outcome.fixed.encode())
            yield outcome
        except UsageError as error:
            yield _faulty(outcome.fixed.path if outcome.fixed else "", error, "unwritable")


class _Batch:
    """Jobs as `workers.Work`. A step is reading the file, or one rule by its index."""

    def __init__(
        self,
        rules: Iterable[Rule],
        jobs: Sequence[Job | Pair],
        settings: Settings,
        piped: SourceText | None = None,
    ) -> None:
        self._rules, self._jobs, self._settings, self._piped = tuple(rules), jobs, settings, piped
        self._steps = {rule.id: step for step, rule in enumerate(self._rules)}
        #: For each rule that did not finish, the first job on which it did not.
        self._stopped: dict[str, Stop] = {}
        self._unread: dict[int, Stop] = {}
        self._checker: Checker | None = None

    def run(self) -> Iterator[Outcome]:
        sizes = [_size(job) + _OVERHEAD for job in self._jobs]
        worth = sum(sizes) // _SIZE_PER_WORKER + 1
        # Programs take their time whatever the size of the text.
        has_programs = self._settings.run_commands and any(r.kind == "command" for r in self._rules)
        count = self._settings.workers or min(count_cores(), len(sizes) if has_programs else worth)
        chunks = list(_chunks(sizes, 0 if has_programs else _CHUNK_SIZE))
        for task, outcome in enumerate(in_workers(self, chunks, count)):
            yield outcome._replace(verdict=self._without_stopped(task, outcome.verdict))

    def do(self, task: int, watch: Watch) -> Outcome:
        path = _path(self._jobs[task])
        if stop := self._unread.get(task):
            return Outcome(Verdict.of(refusals=[f"reading {path} {stop.cause}"]))
        self._begin = partial(watch.begin, task)
        self._begin(_READING, self._settings.deadline)
        try:
            job = self._load(self._jobs[task])
        except UsageError as error:
            return _faulty(path, error, "unreadable")
        except Refusal as refusal:
            return Outcome(Verdict.of(refusals=[refusal.message]))
        check = partial(self._check, job, self._stopped_by(task))
        if not self._settings.fix:
            return Outcome(check(job.draft))
        return _outcome_of(fix(job.draft, check), job.draft, check)

    def avoid(self, stop: Stop) -> None:
        if stop.step == _READING:
            self._unread[stop.task] = stop
        else:
            rule = self._rules[stop.step].id
            self._stopped[rule] = min(stop, self._stopped.get(rule, stop))

    def _load(self, job: Job | Pair) -> Job:
        if isinstance(job, Job):
            return job
        original = None if job.original is None else self._read(job.original)
        return Job(self._read(job.draft), original, self._settings.context)

    def _read(self, path: str) -> SourceText:
        if self._piped and path == STANDARD_INPUT:
            return self._piped
        if Path(path).is_dir():
            raise UsageError(f"cannot read {path}: the folder cannot be listed")
        return replace(read_text(Path(path)), path=path)

    def _check(self, job: Job, without: list[str], draft: SourceText) -> Verdict:
        settings = self._settings
        self._checker = self._checker or Checker(
            self._rules,
            role=settings.role,
            scripts=settings.scripts,
            run_commands=settings.run_commands,
            on_rule=self._begin_rule,
        )
        self._seconds = settings.deadline * (_size(job) // _MEGABYTE + 1)
        self._begin(_READING, self._seconds)
        return self._checker.check(draft, job.original, job.context, only=job.only, without=without)

    def _begin_rule(self, rule_id: str) -> None:
        step = self._steps[rule_id]
        self._begin(step, self._seconds + _own_time_limit(self._rules[step]))

    def _stopped_by(self, task: int) -> list[str]:
        return [rule for rule, stop in self._stopped.items() if stop.task <= task]

    def _without_stopped(self, task: int, verdict: Verdict) -> Verdict:
        """A rule that stopped counts for no later job, whether or not some worker got to run it."""
        only = job.only if isinstance(job := self._jobs[task], Job) else None
        if not (rules := [rule for rule in self._stopped_by(task) if only in (None, rule)]):
            return verdict
        return Verdict.of(
            (finding for finding in verdict.findings if finding.id not in rules),
            (*verdict.unchecked, *rules),
            (*verdict.refusals, *map(self._refusal, rules)),
        )

    def _refusal(self, rule: str) -> str:
        stop = self._stopped[rule]
        later = [job for job in self._jobs[stop.task + 1 : stop.task + 2] if isinstance(job, Pair)]
        consequence = ", and was not run on the files after it" if later else ""
        return f"rule `{rule}` {stop.cause} on {_path(self._jobs[stop.task])}{consequence}"


def _outcome_of(fixed: Fixed, draft: SourceText, check: partial[Verdict]) -> Outcome:
    if not fixed.replacements:
        return Outcome(fixed.verdict)
    if not os.access(draft.path, os.W_OK):
        refused = _faulty(draft.path, UsageError(f"{draft.path} is read-only"), "unwritable")
        return refused._replace(verdict=Verdict.merge([refused.verdict, check(draft)]))
    return Outcome(fixed.verdict, fixed.source, fixed.replacements)


def _faulty(path: str, error: UsageError, id: str) -> Outcome:
    finding = Finding(Span(path), error.message, error.help, id=id)
    return Outcome(Verdict.of([finding]), fault=error.message)


def _own_time_limit(rule: Rule) -> float:
    """A program is ended by its own rule, which also ends whatever the program started."""
    if rule.kind != "command":
        return 0
    from .kinds.command import TIME_LIMIT

    return float(rule.options.get("timeout", TIME_LIMIT))


def _read_standard_input() -> SourceText:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"standard input is over the limit of {MAX_FILE_BYTES // _MEGABYTE} MB")
    return decode(STANDARD_INPUT, data)


def _path(job: Job | Pair) -> str:
    return job.draft.path if isinstance(job, Job) else job.draft


def _size(job: Job | Pair) -> int:
    if isinstance(job, Job):
        return sum(len(text.text) for text in (job.draft, job.original, *job.context) if text)
    try:
        return Path(job.draft).stat().st_size
    except OSError:
        return 0


def _chunks(sizes: Sequence[int], enough: int) -> Iterator[range]:
    start = total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= enough or end == len(sizes):
            yield range(start, end)
            start, total = end, 0
