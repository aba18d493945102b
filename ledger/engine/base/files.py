"""Reading a user's file and writing one, for every layer."""

import hashlib
import os
import stat
import uuid
from pathlib import Path

from .errors import Refusal, UsageError
from .spans import SourceText

MAX_FILE_BYTES = 64 * 2**20
#: The path of a text that was piped in.
STANDARD_INPUT = "-"
SKILL_FILE = "SKILL.md"
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx")
DOCUMENT_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's bytes. Raises `UsageError` if it cannot be read, `Refusal` if it is too large."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UsageError(f"cannot read {path.as_posix()}: it is not a regular file")
        if status.st_size > limit:
            raise Refusal(f"{path.as_posix()} is over the limit of {limit // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path.as_posix()}: {error.strerror}") from None


def require_readable(folder: Path) -> None:
    try:
        os.scandir(folder).close()
    except OSError as error:
        raise UsageError(f"cannot read {folder.as_posix()}: {error.strerror}") from None


def decode(path: str, data: bytes) -> SourceText:
    """The bytes as a text. Raises `UsageError` unless they are UTF-8 text."""
    try:
        source = SourceText.decode(path, data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"cannot read {path}: line {line} is not UTF-8"
        raise UsageError(message, "save the file as UTF-8") from None
    if "\0" in source.text:
        raise UsageError(f"cannot read {path}: it is binary, or UTF-16", "save the file as UTF-8")
    return source


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> SourceText:
    return decode(path.as_posix(), read_bytes(path, limit))


def write_atomic(path: Path, data: bytes) -> None:
    """Write a file so that readers see the old or the new, never a part. Mode and links stay."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            temporary.write_bytes(data)
            if target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"cannot write {path.as_posix()}: {error.strerror}") from None


def append_lines(path: Path, lines: str) -> None:
    """Add lines to a file that the caller has locked: all of them or, on a full disk, none."""
    data = lines.encode(errors="backslashreplace")
    try:
        with path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            if size and file.read(1) != b"\n":
                data = b"\n" + data
            try:
                while data:
                    data = data[file.write(data) :]
            except BaseException:
                file.truncate(size)
                raise
    except OSError as error:
        raise UsageError(f"cannot write {path.as_posix()}: {error.strerror}") from None


def stays_inside(name: str) -> bool:
    """Whether a path, joined to any folder, names something in that folder."""
    return not Path(name).anchor and ".." not in Path(name).parts


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
