"""Replacing several files of a folder, all or none.

Only the named files move. All that stands around them is never copied, so it cannot be lost.
"""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from ledger.engine.base.files import sha256, stays_inside, write_atomic
from ledger.engine.base.locking import locked

_STAGE = ".ledger-staging"
#: In order, each path that the swap changes, with the hash of what it puts there or with `_FOLDER`.
_JOURNAL = "journal.json"
_FOLDER = "folder"


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Wait for any other writer, and undo the half-made swap of one that was killed."""
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        _clear_stage(folder)
        yield


def swap(folder: Path, names: Sequence[str], prepare: Callable[[Path], None]) -> None:
    """Replace files, in order, with those that `prepare` stages. Remove any that it leaves out."""
    stage = folder / _STAGE
    try:
        (stage / "new").mkdir(parents=True)
        prepare(stage / "new")
        staged = {name: _hash(stage / "new" / name) for name in names}
        added = folders_above(name for name in names if staged[name])
        made = {name: _FOLDER for name in added if not (folder / name).is_dir()}
        write_atomic(stage / _JOURNAL, json.dumps(staged | made).encode())
        for name in names:
            if staged[name] and (folder / name).is_dir() and not (folder / name).is_symlink():
                emptied = (path for path in (folder / name).rglob("*") if path.is_dir())
                _prune(folder, [name, *(path.relative_to(folder).as_posix() for path in emptied)])
            else:
                _move(folder / name, stage / "old" / name)
            if staged[name]:
                _move(stage / "new" / name, folder / name)
        (stage / _JOURNAL).unlink()
    finally:
        _clear_stage(folder)
    _prune(folder, folders_above(name for name in names if not staged[name]))


def folders_above(names: Iterable[str]) -> list[str]:
    """Each folder on the way to these paths, before those that it holds."""
    return sorted({str(parent) for name in names for parent in PurePosixPath(name).parents[:-1]})


def _clear_stage(folder: Path) -> None:
    """Remove the staging folder, after undoing a swap whose journal shows it unfinished."""
    stage = folder / _STAGE
    if (stage / _JOURNAL).exists():
        journal = json.loads((stage / _JOURNAL).read_bytes())
        journal = {name: staged for name, staged in journal.items() if stays_inside(name)}
        # A file that someone has changed since is theirs, and stays.
        for name, staged in journal.items():
            moved_in = not os.path.lexists(stage / "new" / name)
            if staged and moved_in and _hash(folder / name) == staged:
                _move(folder / name, stage / "new" / name)
        _prune(folder, [name for name, staged in journal.items() if staged == _FOLDER])
        for name in journal:
            if not os.path.lexists(folder / name):
                _move(stage / "old" / name, folder / name)
        (stage / _JOURNAL).unlink()
    if stage.exists():
        shutil.rmtree(stage)


def _hash(path: Path) -> str | None:
    return sha256(path.read_bytes()) if path.is_file() else None


def _prune(folder: Path, names: Iterable[str]) -> None:
    """Remove those of these folders that are empty."""
    for name in sorted(names, reverse=True):
        with suppress(OSError):
            (folder / name).rmdir()


def _move(source: Path, target: Path) -> None:
    if os.path.lexists(source):
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)
