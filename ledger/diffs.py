"""The difference between two texts, and several versions of one text made into one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
#: Past this many items, frequent ones anchor no match, or the time would grow with its square.
_EXACT_UP_TO = 2000


class Replacement(NamedTuple):
    """The items from `start` to `end` give way to others."""

    start: int
    end: int
    new: tuple[str, ...]


def lines_of(text: str) -> list[str]:
    """The lines with their endings. As in git, only a line feed ends one."""
    return _LINE.findall(text)


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many lines, or characters, are the same at the start of both, and then at the end."""
    head = _shared_start(old, new)
    return head, _shared_start(old[head:][::-1], new[head:][::-1])


def replacements(old: Sequence[str], new: Sequence[str]) -> Iterator[Replacement]:
    """What turns one sequence of lines or words into another."""
    head, tail = shared_ends(old, new)
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > _EXACT_UP_TO)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind != "equal":
            yield Replacement(head + start, head + end, tuple(after[first:last]))


def patched(old: Sequence[str], changes: Iterable[Replacement]) -> str:
    """The items with changes made that do not overlap. Those at one place keep their order."""
    parts: list[str] = []
    position = 0
    for start, end, new in sorted(changes, key=lambda change: change[:2]):
        parts += [*old[position:start], *new]
        position = end
    return "".join([*parts, *old[position:]])


def merged(base: str, versions: Iterable[str]) -> str | None:
    """The text with every version's changes, or None if two change one line differently."""
    old = lines_of(base)
    found = (each for version in set(versions) for each in replacements(old, lines_of(version)))
    changes = sorted({part for each in found for part in _line_by_line(each)})
    if any(b.start < a.end or a[:2] == b[:2] for a, b in pairwise(changes)):
        return None
    return patched(old, changes)


def _line_by_line(replacement: Replacement) -> list[Replacement]:
    if replacement.end - replacement.start != len(replacement.new):
        return [replacement]
    return [
        Replacement(at, at + 1, (line,))
        for at, line in enumerate(replacement.new, replacement.start)
    ]


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(old), len(new)))
