"""How one text differs from another: as a patch, or as marked stretches."""

import os
import re
from difflib import SequenceMatcher, unified_diff
from itertools import groupby

from ledger.diffs import lines_of
from ledger.engine.base.spans import SourceText

_NO_NEWLINE = "\n\\ No newline at end of file\n"
_WORD = re.compile(r"[A-Za-z0-9À-ɏ]+ *|\s+|. *", re.DOTALL)
# Matching is quadratic, so longer texts are matched line by line, or not at all.
_MOST_PIECES = 1500


def render_patch(old: SourceText, new: SourceText) -> str:
    """A change to a file, as `patch -p1` and `git apply` read it."""
    lines = unified_diff(
        _lines(old), _lines(new), _quoted(f"a/{old.path}"), _quoted(f"b/{new.path}")
    )
    return "".join(line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)


def _quoted(path: str) -> str:
    """A path as git writes it: in quotes, with octal escapes, if it has odd characters."""
    if path.isprintable():
        return path
    plain = (
        chr(b) if 32 <= b < 127 and chr(b) not in '"\\' else f"\\{b:03o}" for b in os.fsencode(path)
    )
    return f'"{"".join(plain)}"'


def _lines(source: SourceText) -> list[str]:
    return lines_of(source.encode().decode())


def marked(text: str, other: str) -> list[tuple[str, bool]]:
    """The whole text in stretches, each with whether it differs."""
    own, theirs = _WORD.findall(text), _WORD.findall(other)
    if max(len(own), len(theirs)) > _MOST_PIECES:
        own, theirs = text.splitlines(keepends=True), other.splitlines(keepends=True)
    if max(len(own), len(theirs)) > _MOST_PIECES:
        return [(text, False)]
    a, b = ([piece.strip() for piece in pieces] for pieces in (own, theirs))
    differs = [True] * len(own)
    for start, _, size in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks():
        differs[start : start + size] = [False] * size
    stretches = groupby(zip(own, differs, strict=True), key=lambda pair: pair[1])
    return [("".join(piece for piece, _ in group), flag) for flag, group in stretches]
