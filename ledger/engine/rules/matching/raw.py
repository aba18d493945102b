"""Texts that are closer to the file than its prose is."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from ...base.extents import Extents
from ...base.line_endings import FlatText
from ...base.spans import LINE_BREAK, Extent, Span
from ...markdown import Block, Document
from .region import Region


def raw_text(document: Document) -> str:
    return FlatText(document.source.text).text


def with_line_breaks(document: Document) -> str:
    """The prose, with a line break for each space that stands for one. Offsets stay the same."""
    characters = list(document.prose)
    for block in document.blocks:
        offsets = range(block.start, block.end)
        for found in LINE_BREAK.finditer(
            document.source.text, *document.extent(block.start, block.end)
        ):
            at = bisect_right(offsets, found.start(), key=lambda i: document.extent(i, i + 1)[1])
            if at < len(offsets) and characters[offsets[at]] == " ":
                characters[offsets[at]] = "\n"
    return "".join(characters)


class RawRegion(Region):
    """The file with its markup, and with LF for every line ending."""

    @cached_property
    def units(self) -> Extents:
        if self.narrowing.blocks:
            return Extents(self._extents(self.blocks))
        if self._routed is not None:
            return Extents([self._flat.from_source(*section.extent) for section in self.sections])
        return Extents([(0, len(self.text.exact))])

    def skips(self, start: int, end: int) -> bool:
        skip = self.narrowing.skip
        return (
            ("blockquotes" in skip and self._blockquotes.covers(start, end))
            or ("code" in skip and self._code.covers(start, start + 1))
            or super().skips(start, end)
        )

    def span(self, start: int, end: int) -> Span:
        return self.document.source.span(*self._flat.to_source(start, end))

    def _extents(self, blocks: Iterable[Block]) -> list[Extent]:
        return sorted(self._flat.from_source(*self.document.extent(b.start, b.end)) for b in blocks)

    @cached_property
    def _blockquotes(self) -> Extents:
        lines = re.finditer(r"(?:^[ \t]*>.*\n?)+", self.text.exact, re.MULTILINE)
        return Extents([found.span() for found in lines])

    @cached_property
    def _code(self) -> Extents:
        return Extents(self._flat.from_source(code.start, code.end) for code in self.document.code)

    @cached_property
    def _flat(self) -> FlatText:
        return FlatText(self.document.source.text)
