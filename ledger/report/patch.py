"""A change to a file, as `patch -p1` and `git apply` read it."""

import re
from difflib import unified_diff

from ledger.engine.base.spans import SourceText

_NO_NEWLINE = "\n\\ No newline at end of file\n"


def render_patch(old: SourceText, new: SourceText) -> str:
    lines = unified_diff(_lines(old), _lines(new), f"a/{old.path}", f"b/{new.path}")
    return "".join(line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)


def _lines(source: SourceText) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", source.encode().decode())
