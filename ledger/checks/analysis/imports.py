"""The files that `CLAUDE.md` and `GEMINI.md` pull in with `@path`."""

import posixpath
import re
from typing import NamedTuple

from ledger.checks.files import CLAUDE, AgentFile

#: Claude Code follows no more imports in a row than this.
MAX_HOPS = 4

_IMPORT = re.compile(r"@(?<![^\s(*_]@)((?:\.\.?/)*\.?\w(?>(?:[\w./-]|\\ ){0,500}))")


class Import(NamedTuple):
    """An `@path`, and its offsets without the `@`."""

    start: int
    end: int
    path: str
    #: Where it leads, as an absolute path.
    target: str


def imports(file: AgentFile) -> list[Import]:
    """Each `@word` outside code, although some only mention a person or a package."""
    can_import = file.type in ("instructions", "rule") and file.host in (CLAUDE, "Gemini CLI")
    if not (can_import and file.location and "@" in file.source.text):
        return []
    found = []
    for match in _IMPORT.finditer(file.outline.prose):
        written = match[1].rstrip("._")
        path = written.replace("\\ ", " ")
        target = posixpath.normpath(posixpath.join(file.location.folder, path))
        found.append(Import(match.start(1), match.start(1) + len(written), path, target))
    return found
