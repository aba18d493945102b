"""A family's lines in the `.gitattributes` of its output, which mark that as generated."""

import re
from pathlib import Path

from ledger.engine.base.files import read_bytes, write_atomic
from ledger.engine.base.wire import encoded
from ledger.workspace.output.manifest import Manifest
from ledger.workspace.output.update import ChangeKind, Output

_NAME = ".gitattributes"


def update_attributes(
    folder: Path, output: Output, *, generated: bool, check: bool = False
) -> dict[str, ChangeKind]:
    """Bring the family's lines up to date, and return the change. `check` writes nothing."""
    if (data := _wanted(folder, output, generated=generated)) is None:
        return {}
    path = folder / _NAME
    change: ChangeKind = "changed" if path.exists() else "added"
    if not check:
        if data:
            write_atomic(path, data)
        else:
            path.unlink()
    return {_NAME: change}


def _wanted(folder: Path, output: Output, *, generated: bool) -> bytes | None:
    """What the file must become, with the user's lines as they are. None if it is right."""
    if _NAME in output.files:
        return None
    old = read_bytes(folder / _NAME) if (folder / _NAME).is_file() else b""
    start, end = (f"# ledger: {output.family} {word}".encode() for word in ("begins", "ends"))
    lines = [start, *map(encoded, _lines(output)), end] if generated else []
    block = b"".join(line + (b"\r\n" if b"\r\n" in old else b"\n") for line in lines)
    if found := re.search(rb"(?ms)^%b\r?$.*^%b\r?$\n?" % (start, end), old):
        new = old[: found.start()] + block + old[found.end() :]
    elif block and old and not old.endswith(b"\n"):
        new = old + b"\n" + block
    else:
        new = old + block
    return None if new == old else new


def _lines(output: Output) -> list[str]:
    folders = (f"{_literal(at)}/**" for at in output.packages if at != ".")
    files = (*output.packages.get(".", ()), *output.extras, Manifest(output.family).name)
    return [f"/{path} linguist-generated" for path in sorted([*folders, *map(_literal, files)])]


def _literal(path: str) -> str:
    """A pattern for this path. White space would end it, so that becomes a wildcard."""
    return re.sub(r"\s", "?", re.sub(r"[*?[\\]", r"\\\g<0>", path))
