"""The difference between two texts, and several versions of one text made into one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from typing import NamedTuple

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
#: Past this many items, frequent ones anchor no match, or the time would grow with its square.
_EXACT_UP_TO = 2000


class Hunk(NamedTuple):
    """The items from `start` to `end` give way to others."""

    start: int
    end: int
    new: tuple[str, ...]


def lines_of(text: str) -> list[str]:
    return _LINE.findall(text)


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    head = _agreeing(old, new)
    tail = _agreeing(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > _EXACT_UP_TO)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind != "equal":
            yield Hunk(head + start, head + end, tuple(after[first:last]))


def patched(old: Sequence[str], changes: Iterable[Hunk]) -> str:
    """The items with changes made that do not overlap. Those at one place keep their order."""
    parts: list[str] = []
    position = 0
    for start, end, new in sorted(changes, key=lambda hunk: hunk[:2]):
        parts += [*old[position:start], *new]
        position = end
    return "".join([*parts, *old[position:]])


def merged(base: str, versions: Iterable[str]) -> str | None:
    """The text with every version's changes, or None if two change one line differently."""
    old = lines_of(base)
    found = (hunk for version in set(versions) for hunk in hunks(old, lines_of(version)))
    changes = sorted({part for hunk in found for part in _line_by_line(hunk)})
    if any(b.start < a.end or a[:2] == b[:2] for a, b in pairwise(changes)):
        return None
    return patched(old, changes)


def _line_by_line(hunk: Hunk) -> list[Hunk]:
    if hunk.end - hunk.start != len(hunk.new):
        return [hunk]
    return [Hunk(at, at + 1, (line,)) for at, line in enumerate(hunk.new, hunk.start)]


def _agreeing(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
