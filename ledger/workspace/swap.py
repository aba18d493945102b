"""Replacing several entries of a folder, all or none."""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ledger.engine.base.files import stays_inside, write_atomic
from ledger.engine.base.locking import locked

_STAGE = ".ledger-staging"
_JOURNAL = "journal.json"


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Wait for any other writer, and undo the half-made swap of one that was killed."""
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        _clear_stage(folder)
        yield


def swap(folder: Path, entries: Sequence[str], prepare: Callable[[Path], None]) -> None:
    """Replace entries with those that `prepare` stages, and remove any that it leaves out."""
    stage = folder / _STAGE
    try:
        (stage / "new").mkdir(parents=True)
        prepare(stage / "new")
        journal = {entry: os.path.lexists(stage / "new" / entry) for entry in entries}
        write_atomic(stage / _JOURNAL, json.dumps(journal).encode())
        for entry in entries:
            _move(folder / entry, stage / "old" / entry)
            _move(stage / "new" / entry, folder / entry)
        (stage / _JOURNAL).unlink()
    finally:
        _clear_stage(folder)


def _clear_stage(folder: Path) -> None:
    """Remove the staging folder, after undoing a swap whose journal shows it unfinished."""
    stage = folder / _STAGE
    if (stage / _JOURNAL).exists():
        for entry, staged in json.loads((stage / _JOURNAL).read_bytes()).items():
            if not stays_inside(entry):
                continue
            if staged and not os.path.lexists(stage / "new" / entry):
                _move(folder / entry, stage / "new" / entry)
            _move(stage / "old" / entry, folder / entry)
        (stage / _JOURNAL).unlink()
    if stage.exists():
        shutil.rmtree(stage)


def _move(source: Path, target: Path) -> None:
    if os.path.lexists(source):
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)
