"""The part of a document that a rule reads, after `scope`, `blocks`, `skip` and `contexts`."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, count, pairwise

from ...base.compact import Rows, offsets
from ...base.extents import Extents
from ...base.spans import LINE_BREAK, Extent, Span
from ...markdown import OPAQUE, Block, Document, Section
from .literals import ANY_DIGIT, Choice
from .words import WORD, Text

#: The blocks that hold running text, as opposed to labels.
RUNNING_TEXT = ("paragraph", "item", "html")

_DIGIT = re.compile(r"\d")
_QUOTATION = re.compile(
    r"""(?<![0-9])"[^"\n]*" | “[^“”\n]*” | 「[^「」\n]*」 | 『[^『』\n]*』 | «[^«»\n]*» | „[^„“\n]*“
    | (?<![A-Za-z0-9])‘(?:[^‘’\n]|(?<=[A-Za-z])’(?=[A-Za-z]))*’(?![A-Za-z0-9])
    | (?<![A-Za-z0-9])'(?=[^\s0-9])(?:[^'\n]|(?<=[A-Za-z])'(?=[A-Za-z]))*'(?![A-Za-z0-9])""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Narrowing:
    """The keys of a rule that choose among the blocks of a document."""

    scope: str = "prose"
    blocks: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()


class Region:
    """Units of a document's prose. A match lies inside one unit, whose ends are `^` and `$`."""

    def __init__(
        self,
        document: Document,
        text: Text,
        narrowing: Narrowing,
        sections: Sequence[Section] | None = None,
    ) -> None:
        self.document = document
        self.text = text
        self.narrowing = narrowing
        self._routed = sections

    @property
    def sections(self) -> Sequence[Section]:
        return self.document.sections if self._routed is None else self._routed

    @cached_property
    def blocks(self) -> Rows[Block]:
        blocks, scope = self.document.blocks, self.narrowing.scope
        if scope == "opening":
            blocks = blocks.where(lambda block: block.kind == "paragraph")[:1]
        elif scope in ("heading", "paragraph"):
            kinds = ("heading",) if scope == "heading" else RUNNING_TEXT
            blocks = blocks.where(lambda block: block.kind in kinds)
        if names := self.narrowing.blocks:
            blocks = blocks.where(lambda block: _is_named(block, names))
        if "blockquotes" in self.narrowing.skip:
            blocks = blocks.where(lambda block: not block.quoted)
        if self._routed is not None:
            admitted = Extents([(section.start, section.end) for section in self.sections])
            blocks = blocks.where(lambda block: admitted.covers(block.start, block.start))
        return blocks

    @cached_property
    def bare_parents(self) -> set[Block | None]:
        """The headings that lead straight to a deeper one."""
        return {
            one.heading
            for one, following in pairwise(self.document.sections)
            if one.empty and one.heading and following.heading
            if following.heading.level > one.heading.level
        }

    @cached_property
    def sentences(self) -> list[Extent]:
        starts = set(self.blocks.column("start"))
        return [(s.start, s.end) for s in self.document.sentences if s.block.start in starts]

    @cached_property
    def units(self) -> Extents:
        if self.narrowing.scope == "sentence":
            return Extents(self.sentences)
        return Extents(zip(self.blocks.column("start"), self.blocks.column("end"), strict=True))

    @cached_property
    def texts(self) -> list[str]:
        text = self.text.exact
        return [text[start:end] for start, end in self.units]

    @cached_property
    def word_starts(self) -> Sequence[int]:
        words = (WORD.finditer(self.text.exact, *unit) for unit in self.units)
        return offsets(map(re.Match.start, chain.from_iterable(words)))

    def units_with(self, literals: Choice) -> set[int]:
        """The indexes of the units whose folded text holds one of the literals."""
        if literals == ANY_DIGIT:
            return self._units_with_digits
        folded, units = self.text.folded, self.units
        found = set()
        for literal in literals:
            at = folded.find(literal)
            while at >= 0:
                index = units.last_from(at)
                if index >= 0 and at < (end := units.ends[index]):
                    found.add(index)
                    at = end - 1
                at = folded.find(literal, at + 1)
        return found

    def skips(self, start: int, end: int) -> bool:
        return "quotes" in self.narrowing.skip and self._quotations.covers(start, end)

    def holds_markup(self, start: int, end: int) -> bool:
        """Whether the file has more between two offsets than the text that the rule reads."""
        return LINE_BREAK.sub("\n", self.span(start, end).text) != self.text.exact[start:end]

    def span(self, start: int, end: int) -> Span:
        return self.document.span(start, end)

    def shown(self, start: int, end: int) -> str:
        """The text between two offsets, for a message."""
        return self.text.exact[start:end].replace(OPAQUE, "…").replace("\n", " ")

    def admits(self, span: Span) -> bool:
        """Whether a place that was found by other means is on a line that the rule reads."""
        start, end = self.document.source.extent(span)
        return any(self._lines.overlapping(span.line, span.line + 1)) and not (
            "quotes" in self.narrowing.skip and self._quoted_source.covers(start, end)
        )

    @cached_property
    def _units_with_digits(self) -> set[int]:
        return set(compress(count(), map(_DIGIT.search, self.texts)))

    @cached_property
    def _quotations(self) -> Extents:
        return Extents([found.span() for found in _QUOTATION.finditer(self.text.exact)])

    @cached_property
    def _quoted_source(self) -> Extents:
        spans = (self.span(*quotation) for quotation in self._quotations)
        return Extents([self.document.source.extent(span) for span in spans])

    @cached_property
    def _lines(self) -> Extents:
        spans = (self.span(*unit) for unit in self.units)
        return Extents([(span.line, span.end_line + 1) for span in spans])


def _is_named(block: Block, names: Collection[str]) -> bool:
    return (
        block.kind in names
        or (block.kind == "heading" and f"h{block.level}" in names)
        or (block.kind == "cell" and ("th" if block.level else "td") in names)
        or (block.quoted and "blockquote" in names)
    )
