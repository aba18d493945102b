"""Texts, and places in them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from .compact import offsets

#: Offsets in a text; the end is exclusive.
Extent = tuple[int, int]
#: The keys and indexes that lead to a value in YAML or TOML.
KeyPath = tuple[str | int, ...]

LINE_BREAK = re.compile(r"\r\n|\r|\n")
_LINE_FEED = re.compile("\n")
_SURROUNDINGS = 80


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """A stretch of a file. Lines and columns count code points from 1; the end is exclusive."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    text: str = ""
    # Enough of the line on either side to show a finding without opening its file again.
    before: str = field(default="", compare=False, repr=False)
    after: str = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


@dataclass(frozen=True)
class SourceText:
    """A file's text with its own line endings and no BOM, under the path that the user gave."""

    path: str
    text: str
    bom: bool = False
    #: Whether it is MDX, though its path may say only that it is Markdown.
    mdx: bool = False

    @classmethod
    def decode(cls, path: str, data: bytes) -> SourceText:
        """The text of some bytes. Raises `UnicodeDecodeError` unless they are UTF-8."""
        return cls(path, data.decode("utf-8-sig"), bom=data.startswith(b"\xef\xbb\xbf"))

    def encode(self) -> bytes:
        return self.text.encode("utf-8-sig" if self.bom else "utf-8")

    @cached_property
    def line_starts(self) -> Sequence[int]:
        breaks = LINE_BREAK if "\r" in self.text else _LINE_FEED
        return offsets(chain([0], map(re.Match.end, breaks.finditer(self.text))))

    def offset(self, line: int, column: int = 1) -> int:
        return self.line_starts[line - 1] + column - 1

    def extent(self, span: Span) -> Extent:
        """The offsets between which a span of this text lies."""
        return self.offset(span.line, span.column), self.offset(span.end_line, span.end_column)

    def span(self, start: int, end: int) -> Span:
        starts, text = self.line_starts, self.text
        line = bisect_right(starts, start)
        end_line = bisect_right(starts, end, line - 1)
        return Span(
            self.path,
            line,
            start - starts[line - 1] + 1,
            end_line,
            end - starts[end_line - 1] + 1,
            text[start:end],
            before=text[max(starts[line - 1], start - _SURROUNDINGS) : start],
            after=first_line(text[end : end + _SURROUNDINGS]),
        )

    def line_span(self, line: int = 1) -> Span:
        """A whole line, or the last one if the text has fewer."""
        starts = self.line_starts
        line = min(line, len(starts))
        start = starts[line - 1]
        end = starts[line] if line < len(starts) else len(self.text)
        return self.span(start, start + len(first_line(self.text[start:end])))


def first_line(text: str) -> str:
    return text.partition("\n")[0].partition("\r")[0]
