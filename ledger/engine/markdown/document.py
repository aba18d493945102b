"""A document that has been read: its prose, its parts, and their places in the file."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..base.compact import Rows
from ..base.spans import LINE_BREAK, Extent, SourceText, Span
from .leaves import BlockKind, Contents, Found
from .rewriting import Trail
from .sentences import split_sentences


class Block(NamedTuple):
    """One line of the prose."""

    kind: BlockKind
    start: int
    end: int
    #: A heading's level, the depth of the list that holds an item, or 1 for a header cell.
    level: int = 0
    quoted: bool = False


class Sentence(NamedTuple):
    start: int
    end: int
    block: Block


class Embed(NamedTuple):
    """The address of an image or link, or a piece of code, between two offsets of the source."""

    value: str
    start: int
    end: int
    source: SourceText

    @property
    def span(self) -> Span:
        return self.source.span(self.start, self.end)


@dataclass(frozen=True)
class Section:
    """A heading and what follows it, up to the next heading of any level."""

    #: None for what stands above the first heading.
    heading: Block | None
    start: int
    end: int
    #: The offsets in the source, from the start of the heading's line.
    extent: Extent
    #: The blocks under the heading.
    blocks: tuple[Block, ...]
    #: Counts of `code` blocks, `table`s, `list` and `ordered-list` items, `image`s, `link`s and
    #: `embed`s (a video, a frame, a component).
    holds: Counter[str]

    @property
    def empty(self) -> bool:
        return not self.blocks and not self.holds.keys() - {"list", "ordered-list"}


@dataclass(frozen=True, eq=False)
class Document:
    """A file as a reader sees it, with the way back to the file as it is."""

    source: SourceText
    #: The text as a reader sees it: one block a line, in NFC, with no markup.
    prose: str
    blocks: Rows[Block]
    contents: Contents = field(repr=False)
    #: The way from the prose back to the source.
    trail: Trail = field(repr=False)

    def extent(self, start: int, end: int) -> Extent:
        """The offsets in the source of a stretch of the prose."""
        if start >= len(self.prose):
            last = self.extent(len(self.prose) - 1, len(self.prose))[1] if self.prose else 0
            return last, last
        first = self.trail.start_of(start)
        # Alternative text follows its block in the prose, so a stretch can end before its start.
        return first, first if end <= start else max(first, self.trail.end_of(end - 1))

    def span(self, start: int, end: int) -> Span:
        return self.source.span(*self.extent(start, end))

    def locate(self, offset: int) -> Block:
        """The block that holds an offset of the prose."""
        return self.blocks[max(0, bisect_right(self.blocks.column("start"), offset) - 1)]

    @cached_property
    def images(self) -> list[Embed]:
        return self._embeds(self.contents.images)

    @cached_property
    def links(self) -> list[Embed]:
        """Bare addresses too."""
        return self._embeds(self.contents.links)

    @cached_property
    def code(self) -> list[Embed]:
        """Spans and blocks, the same under any line ending."""
        fenced = (self._fenced(start, end) for _, start, end in self.contents.fences)
        return self._embeds(
            Found("\n".join(map(str.rstrip, value.split("\n"))), start, end)
            for value, start, end in (*self.contents.code, *fenced)
        )

    def _fenced(self, start: int, end: int) -> Found:
        lines = LINE_BREAK.split(self.source.text[start:end].rstrip())
        return Found("\n".join(lines[1:-1]).rstrip(), start, end)

    def _embeds(self, found: Iterable[Found]) -> list[Embed]:
        return [
            Embed(value, start, end - self.source.text.endswith("\r", 0, end), self.source)
            for value, start, end in sorted(found, key=lambda each: each.start)
        ]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [
            Sentence(start, end, block)
            for block in self.blocks
            for start, end in split_sentences(self.prose, block.start, block.end)
        ]

    @cached_property
    def sections(self) -> list[Section]:
        groups: list[tuple[Block | None, list[Block]]] = [(None, [])]
        starts = [0]
        for block in self.blocks:
            if block.kind == "heading":
                groups.append((block, []))
                starts.append(max(starts[-1], self._line_start(block)))
            else:
                groups[-1][1].append(block)
        ends = [*starts[1:], len(self.source.text)]
        sections = [
            _section(heading, blocks, (start, end), holds)
            for (heading, blocks), start, end, holds in zip(
                groups, starts, ends, self._holdings(starts), strict=True
            )
        ]
        return sections[1:] if sections[0].empty else sections

    def _line_start(self, block: Block) -> int:
        starts = self.source.line_starts
        return starts[bisect_right(starts, self.extent(block.start, block.start)[0]) - 1]

    def _holdings(self, starts: list[int]) -> list[Counter[str]]:
        holdings = [Counter[str]() for _ in starts]
        images = ((image.start, "image") for image in self.images)
        links = ((link.start, "link") for link in self.links)
        for offset, name in (*self.contents.fixtures, *images, *links):
            holdings[bisect_right(starts, offset) - 1][name] += 1
        return holdings


def _section(
    heading: Block | None, blocks: list[Block], extent: Extent, holds: Counter[str]
) -> Section:
    lines = [heading, *blocks] if heading else blocks
    start, end = (lines[0].start, lines[-1].end) if lines else (0, 0)
    return Section(heading, start, end, extent, tuple(blocks), holds)
