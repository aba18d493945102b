"""The files of a working folder: gathered once, and laid out afresh for each run."""

from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.files import sha256, stays_inside
from ledger.engine.base.walker import walk
from ledger.model.files import File
from ledger.workspace.output.update import write_file
from ledger.workspace.source import read_file

#: By path inside the working folder.
Files = Mapping[str, File]

MOST_FILES = 10_000


def gather(path: Path, name: str, *, without: Collection[Path] = ()) -> dict[str, File]:
    """A file or a folder under a new name, `without` what stands at some real paths."""
    name = inner_path(name)
    if not path.is_dir():
        return {name: read_file(path)}
    found = {}
    for entry in walk(path, lambda entry: entry.real not in without, follow_links=True):
        if not entry.is_folder:
            found[Path(name, entry.name).as_posix()] = read_file(entry.path)
        if len(found) > MOST_FILES:
            raise Refusal(f"{path.as_posix()} is over the limit of {MOST_FILES:,} files")
    return found


def inner_path(name: str) -> str:
    if not stays_inside(name):
        raise UsageError(f"`{name}` leads outside the working folder", "use a plain relative path")
    return PurePosixPath(name).as_posix()


def staged_name(given: str) -> str:
    """A file's path in the working folder: as given, or its name where that would lead out."""
    return given if stays_inside(given) else Path(given).name


def lay_out(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True)
    for name, file in files.items():
        write_file(folder / name, file)


def hash_of(files: Files) -> str:
    return sha256(repr(sorted((name, sha256(file.data)) for name, file in files.items())).encode())


def text_of(file: File) -> str | None:
    """A file's text with LF line endings, or None if it is not text."""
    try:
        return None if b"\0" in file.data else file.data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        return None
