"""Matches, and the choice among those that overlap."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...base.compact import offsets

Range = tuple[int, int]


class Match(NamedTuple):
    start: int
    end: int
    #: The position, in the rule's list, of the term or pattern that matched.
    which: int = 0
    groups: re.Match[str] | None = None


def leftmost_longest(matches: Iterable[Match]) -> Iterator[Match]:
    reached = 0
    for match in sorted(matches, key=lambda match: (match.start, -match.end, match.which)):
        if match.start >= reached:
            reached = match.end
            yield match


class Ranges:
    """Stretches of a text, in order, of which none overlaps another."""

    def __init__(self, ranges: Iterable[Range]) -> None:
        bounds = offsets(chain.from_iterable(ranges))
        self.starts, self.ends = bounds[::2], bounds[1::2]

    @classmethod
    def merged(cls, ranges: Iterable[Range]) -> Ranges:
        """From stretches in any order, of which those that overlap become one."""
        merged: list[Range] = []
        for start, end in sorted(ranges):
            if merged and start < merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return cls(merged)

    def __iter__(self) -> Iterator[Range]:
        return zip(self.starts, self.ends, strict=True)

    def last_from(self, offset: int) -> int:
        """The index of the last range that starts at or before the offset, or -1."""
        return bisect_right(self.starts, offset) - 1

    def covers(self, start: int, end: int) -> bool:
        index = self.last_from(start)
        return index >= 0 and end <= self.ends[index]

    def overlapping(self, start: int, end: int) -> Iterator[Range]:
        for index in range(self.last_from(end - 1), -1, -1):
            if self.ends[index] <= start:
                break
            yield self.starts[index], self.ends[index]
