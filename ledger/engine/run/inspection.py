"""One run of a `check` command, as `ledger check` and `gate.py check` share it."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from ..base.contract import Rule
from ..base.errors import UsageError
from ..base.findings import Verdict
from ..base.terminal import counted, printable
from .batch import check_files
from .jobs import Settings
from .walking import find_documents

_FEWEST_FOR_PROGRESS = 20
_CLEAR_LINE = "\r\x1b[K"


class Inspection:
    def __init__(
        self,
        rules: Iterable[Rule],
        paths: Sequence[str],
        original: str | None,
        exclude: Sequence[str],
        settings: Settings,
    ) -> None:
        self._pairs = find_documents(paths, original, exclude)
        self._outcomes = check_files(rules, self._pairs, settings)
        self._faults: list[str] = []
        self._replacements: list[int] = []

    def verdicts(self) -> Iterator[Verdict]:
        """One for each file, with a count of the files on a terminal meanwhile."""
        total = len(self._pairs)
        shows_progress = total >= _FEWEST_FOR_PROGRESS and sys.stderr.isatty()
        for done, outcome in enumerate(self._outcomes, 1):
            if outcome.fault:
                self._faults.append(outcome.fault)
            if outcome.replacements:
                self._replacements.append(outcome.replacements)
            if shows_progress:
                _tell(_CLEAR_LINE)
            yield outcome.verdict
            if shows_progress and done < total:
                _tell(f"Checked {done:,} of {total:,} files")

    def finish(self, exit_code: int) -> int:
        """Say what was changed and what could not be read. Returns the highest exit code."""
        if self._replacements:
            made = counted(sum(self._replacements), "replacement")
            _tell(f"Made {made} in {counted(len(self._replacements), 'file')}.\n")
        for fault in dict.fromkeys(self._faults):
            _tell(f"error: {printable(fault)}\n")
        return max(exit_code, UsageError.exit_code if self._faults else 0)


def _tell(text: str) -> None:
    sys.stdout.flush()
    print(text, end="", file=sys.stderr, flush=True)
