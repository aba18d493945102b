"""Stretches of a text, by their offsets: finding among them, and writing over them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain

from .compact import offsets
from .spans import Extent


class Extents:
    """Stretches of a text, in order, of which none overlaps another."""

    def __init__(self, extents: Iterable[Extent]) -> None:
        bounds = offsets(chain.from_iterable(extents))
        self.starts, self.ends = bounds[::2], bounds[1::2]

    @classmethod
    def merged(cls, extents: Iterable[Extent]) -> Extents:
        """From stretches in any order, of which those that overlap become one."""
        merged: list[Extent] = []
        for start, end in sorted(extents):
            if merged and start < merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return cls(merged)

    def __iter__(self) -> Iterator[Extent]:
        return zip(self.starts, self.ends, strict=True)

    def last_from(self, offset: int) -> int:
        """The index of the last extent that starts at or before the offset, or -1."""
        return bisect_right(self.starts, offset) - 1

    def covers(self, start: int, end: int) -> bool:
        index = self.last_from(start)
        return index >= 0 and end <= self.ends[index]

    def overlapping(self, start: int, end: int) -> Iterator[Extent]:
        for index in range(self.last_from(end - 1), -1, -1):
            if self.ends[index] <= start:
                break
            yield self.starts[index], self.ends[index]


def overlap(one: Extent, other: Extent) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def spliced(text: str, splices: Iterable[tuple[int, int, str]]) -> str:
    """The text with a new one between each start and end. They must be in order and apart."""
    pieces: list[str] = []
    position = 0
    for start, end, new in splices:
        pieces += text[position:start], new
        position = end
    return "".join([*pieces, text[position:]])
