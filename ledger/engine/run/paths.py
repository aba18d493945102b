"""Checking the paths that a user typed, for `ledger check` and `gate.py check` alike."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ..base.contract import Needs, Rule
from ..base.errors import Refusal, UsageError
from ..base.files import MAX_FILE_BYTES, STANDARD_INPUT, decode
from ..base.findings import Verdict
from ..base.spans import SourceText
from ..base.terminal import counted, printable
from ..rules.kinds import kind_of
from .batch import MEGABYTE, Batch, Job, Outcome, Settings
from .fixing import write_fixed
from .walking import find_documents, unread_note

NEEDS_ORIGINAL = "comparisons with the text before a rewrite (they need --original)"

_FEWEST_FOR_PROGRESS = 20
_CLEAR_LINE = "\r\x1b[K"


def batch_of(
    rules: Iterable[Rule],
    paths: Sequence[str],
    settings: Settings,
    original: str | None = None,
    exclude: Sequence[str] = (),
) -> Batch:
    """A batch with a job for each file that the paths name or hold."""
    unread: set[str] = set()
    files = find_documents(paths, original, exclude, unread=unread)
    return Batch(rules, jobs_for(files, settings), settings, unread)


def jobs_for(files: Mapping[str, str | None], settings: Settings) -> list[Job]:
    """A job for each file and its original. Either may be standard input."""
    if settings.fix and STANDARD_INPUT in files:
        raise UsageError("--fix cannot write to standard input", "save the text as a file")
    piped: dict[str | None, SourceText] = {}
    if STANDARD_INPUT in (*files, *files.values()):
        piped[STANDARD_INPUT] = _read_standard_input()
    return [Job(piped.get(path, path), piped.get(old, old)) for path, old in files.items()]


def lacking_original(rules: Iterable[Rule], original: str | None) -> dict[str, str]:
    """By id, why the rules that compare are not checked in a run that has no original."""
    compares = Needs.ORIGINAL | Needs.ORIGINAL_OR_CONTEXT
    return {r.id: NEEDS_ORIGINAL for r in rules if not original and kind_of(r).needs & compares}


def run_and_report(batch: Batch, report: Callable[[Iterator[Verdict]], int]) -> int:
    """Give `report` each file's verdict, write the fixes, and return the highest exit code."""
    faults: list[str] = []
    replacements: list[int] = []
    left: dict[str, list[str]] = {}
    total = len(batch.jobs)
    shows_progress = total >= _FEWEST_FOR_PROGRESS and sys.stderr.isatty()

    def verdicts() -> Iterator[Verdict]:
        for done, outcome in enumerate(map(_written, batch.outcomes()), 1):
            if outcome.fault:
                faults.append(outcome.fault)
            if outcome.replacements:
                replacements.append(outcome.replacements)
            if outcome.left_because:
                left.setdefault(outcome.left_because, []).append(batch.jobs[done - 1].path)
            if shows_progress:
                _tell(_CLEAR_LINE)
            yield outcome.verdict
            if shows_progress and done < total:
                _tell(f"Checked {done:,} of {total:,} files")

    exit_code = report(verdicts())
    if replacements:
        made = counted(sum(replacements), "replacement")
        _tell(f"Made {made} in {counted(len(replacements), 'file')}.\n")
    for reason, (first, *rest) in left.items():
        others = f" and {counted(len(rest), 'other file')}" if rest else ""
        _tell(f"note: --fix left {printable(first)}{others}: {reason}\n")
    if batch.other_markup:
        _tell(f"note: {unread_note(batch.other_markup)}\n")
    for fault in dict.fromkeys(faults):
        _tell(f"error: {printable(fault)}\n")
    return max(exit_code, UsageError.exit_code if faults else 0)


def _written(outcome: Outcome) -> Outcome:
    """The outcome once its fixes are on disk. A worker could be ended halfway through writing."""
    if outcome.fixed:
        try:
            write_fixed(outcome.fixed, outcome.made_from)
        except UsageError as error:
            return outcome.with_fault("unwritable", outcome.fixed.path, error)
    return outcome


def _read_standard_input() -> SourceText:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"standard input is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
    return decode(STANDARD_INPUT, data)


def _tell(text: str) -> None:
    sys.stdout.flush()
    print(text, end="", file=sys.stderr, flush=True)
