"""The files of a working folder: gathered once, and laid out afresh for each run."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.files import read_bytes, sha256
from ledger.model.files import File
from ledger.workspace.skills import LITTER

#: By path inside the working folder.
Files = Mapping[str, File]

MOST_FILES = 10_000


def gather(path: Path, name: str, *, without: Collection[Path] = ()) -> dict[str, File]:
    """A file or a folder under a new name, `without` what stands at some real paths."""
    name = inner_path(name)
    if not path.is_dir():
        return {name: _file(path)}
    found, unwanted = {}, set(without)
    for root, folders, files in os.walk(path, followlinks=True):
        here = Path(root)
        # A link may lead back to a folder that has been walked.
        unwanted.add(here.resolve())
        kept = {n for n in {*folders, *files} - LITTER if (here / n).resolve() not in unwanted}
        folders[:] = sorted(kept.intersection(folders))
        for file in sorted(kept.intersection(files)):
            found[Path(name, here.relative_to(path), file).as_posix()] = _file(here / file)
        if len(found) > MOST_FILES:
            raise Refusal(f"{path.as_posix()} is over the limit of {MOST_FILES:,} files")
    return found


def inner_path(name: str) -> str:
    if not is_inner(name):
        raise UsageError(f"`{name}` leads outside the working folder", "use a plain relative path")
    return PurePosixPath(name).as_posix()


def is_inner(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def staged_name(given: str) -> str:
    """A file keeps its relative path, unless that would leave the working folder."""
    return given if is_inner(given) else Path(given).name


def lay_out(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True)
    for name, file in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.data)
        if file.executable:
            path.chmod(0o755)


def hash_of(files: Files) -> str:
    return sha256(repr(sorted((name, sha256(file.data)) for name, file in files.items())).encode())


def text_of(file: File) -> str | None:
    """None for a file that is not text."""
    try:
        return None if b"\0" in file.data else file.data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        return None


def _file(path: Path) -> File:
    return File(path.as_posix(), read_bytes(path), os.access(path, os.X_OK))
