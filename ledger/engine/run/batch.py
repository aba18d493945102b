"""Running rules on many texts or files, in worker processes and under a deadline."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..base.contract import Rule
from ..base.errors import Refusal, UsageError
from ..base.files import MAX_FILE_BYTES, decode, write_atomic
from ..base.findings import Verdict
from ..base.spans import SourceText
from .jobs import DEADLINE, MEGABYTE, Job, Jobs, Outcome, Settings, size_of
from .walking import STANDARD_INPUT, Pair, find_documents
from .workers import count_cores, in_workers

# In characters: what a worker takes at a time, what repays starting one, what any job costs.
_CHUNK_SIZE = 2**16
_SIZE_PER_WORKER = 2**18
_OVERHEAD = 200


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
    work = Jobs(rules, list(jobs), Settings(role, scripts, run_commands, deadline))
    return [outcome.verdict for outcome in _outcomes(work)]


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
    """An outcome for each file, in order."""
    if settings.fix and any(pair.draft == STANDARD_INPUT for pair in pairs):
        raise UsageError("--fix cannot write to standard input", "save the text as a file")
    piped = _read_standard_input() if any(STANDARD_INPUT in pair for pair in pairs) else None
    yield from map(_written, _outcomes(Jobs(rules, pairs, settings, piped)))


def _outcomes(work: Jobs) -> Iterator[Outcome]:
    sizes = [size_of(job) + _OVERHEAD for job in work.jobs]
    chunk_size, worth = _CHUNK_SIZE, sum(sizes) // _SIZE_PER_WORKER + 1
    if work.settings.run_commands and any(rule.kind == "command" for rule in work.rules):
        # A program takes its time whatever the size of the text.
        chunk_size, worth = 0, len(sizes)
    count = work.settings.workers or min(count_cores(), worth)
    for task, outcome in enumerate(in_workers(work, list(_chunks(sizes, chunk_size)), count)):
        yield work.settled(task, outcome)


def _chunks(sizes: Sequence[int], enough: int) -> Iterator[range]:
    start = total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= enough or end == len(sizes):
            yield range(start, end)
            start, total = end, 0


def _written(outcome: Outcome) -> Outcome:
    """Fixes are written here and not in a worker, which a deadline could end halfway."""
    if outcome.fixed:
        try:
            write_atomic(Path(outcome.fixed.path), outcome.fixed.encode())
        except UsageError as error:
            return outcome.with_fault("unwritable", outcome.fixed.path, error)
    return outcome


def _read_standard_input() -> SourceText:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"standard input is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
    return decode(STANDARD_INPUT, data)
