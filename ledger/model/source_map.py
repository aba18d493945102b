"""For each stretch of a built file, where in the source it was written."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

from ledger.engine.base.spans import LINE_BREAK, SourceText, Span

_LINE_OR_BREAK = re.compile(rf"[^\r\n]+|({LINE_BREAK.pattern})")


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of output. It is literal if the source spells it so, and otherwise computed."""

    text: str
    #: Where it was written. A computed piece has this only if it stands for a frontmatter value.
    source: SourceText | None = None
    start: int = 0
    end: int = 0
    literal: bool = False

    @classmethod
    def copied(cls, source: SourceText, start: int, end: int) -> Piece:
        return cls(source.text[start:end], source, start, end, literal=True)

    def with_line_feeds(self) -> Iterator[Piece]:
        """The piece with `\\n` for each line ending, cut so that its offsets stay exact."""
        if not self.literal or "\r" not in self.text:
            yield replace(self, text=LINE_BREAK.sub("\n", self.text))
            return
        for part in _LINE_OR_BREAK.finditer(self.text):
            start, end = self.start + part.start(), self.start + part.end()
            yield replace(self, text="\n" if part[1] else part[0], start=start, end=end)


@dataclass(frozen=True)
class SourceMap:
    """The pieces of one built file, each with its place in the source."""

    #: The template that was rendered, or the file that was copied.
    source: SourceText
    #: In order, they spell the built file.
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def literal(self, start: int, end: int) -> Span | None:
        """Where a stretch of the built file is written, if it is literal and in one place."""
        indices = self._under(start, end)
        pieces = [self.pieces[index] for index in indices]
        joined = all(a.source is b.source and a.end == b.start for a, b in pairwise(pieces))
        if not (pieces and pieces[0].source and joined and all(p.literal for p in pieces)):
            return None
        first = pieces[0].start + start - self._edges[indices[0]]
        last = pieces[-1].end + end - self._edges[indices[-1] + 1]
        return pieces[0].source.span(first, last)

    def computed_from(self, start: int, end: int) -> Span | None:
        """The frontmatter value from which a stretch of the built file was computed."""
        pieces = (self.pieces[index] for index in self._under(start, end))
        return next(
            (p.source.span(p.start, p.end) for p in pieces if p.source and not p.literal), None
        )

    def _under(self, start: int, end: int) -> range:
        first = bisect_right(self._edges, start) - 1
        return range(first, min(max(bisect_left(self._edges, end), first + 1), len(self.pieces)))

    @cached_property
    def _edges(self) -> list[int]:
        return [0, *accumulate(len(piece.text) for piece in self.pieces)]
