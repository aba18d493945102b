"""Which stretches of a Markdown file are code, and which are prose.

These checks need no more of Markdown than that. A few patterns give it many times faster than
a parser does, and read templates too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ledger.loader.frontmatter import body_start
from ledger.loader.regions import Extent, blanked, with_line_feeds

_FENCE = re.compile(r"^[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?(`{3,}+(?!.*`)|~{3,}+)(.*)", re.MULTILINE)
_CODE_SPAN = re.compile(
    r"`(?<![`\\]`)(`{0,2}+)((?:[^`\n]++|\n(?![ \t]*+\n)|(?!`\1(?!`))`++){1,20}+)`\1(?!`)"
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Outline:
    #: The file's text at the same offsets, with each line ending in `\n` alone.
    text: str
    body_start: int
    fences: tuple[Extent, ...]

    @cached_property
    def body(self) -> str:
        """The text with its frontmatter and fenced code blanked out."""
        return blanked(self.text, [(0, self.body_start), *self.fences])

    @cached_property
    def code_spans(self) -> list[re.Match[str]]:
        """Inline code. Group 2 is what stands between the backticks."""
        return list(_CODE_SPAN.finditer(self.body))

    @cached_property
    def prose(self) -> str:
        """The body with inline code and comments blanked out too."""
        text = self._without_code_spans
        return blanked(text, [comment.span() for comment in _COMMENT.finditer(text)])

    def in_code_span(self, offset: int) -> bool:
        return self.body[offset] != " " and self._without_code_spans[offset] == " "

    def in_fence(self, offset: int) -> bool:
        return offset >= self.body_start and self.text[offset] != self.body[offset]

    def line_around(self, start: int, end: int, reach: int = 200) -> tuple[str, str]:
        """What stands before and after a stretch, on its line."""
        before = self.text[max(0, start - reach) : start].rpartition("\n")[2]
        return before, self.text[end : end + reach].partition("\n")[0]

    @cached_property
    def _without_code_spans(self) -> str:
        return blanked(self.body, [span.span() for span in self.code_spans])


@lru_cache(maxsize=64)
def outline(text: str) -> Outline:
    plain = with_line_feeds(text)
    start = body_start(text)
    return Outline(plain, start, tuple(_fences(plain, start)))


def _fences(text: str, start: int) -> Iterator[Extent]:
    if "```" not in text and "~~~" not in text:
        return
    opened: list[re.Match[str]] = []
    for line in _FENCE.finditer(text, start):
        if not opened:
            opened.append(line)
        elif line[1].startswith(opened[-1][1]):
            if not line[2].strip():
                opening = opened.pop()
                if not opened:
                    yield opening.start(), line.end()
            elif opened[0][2].strip() in ("markdown", "md"):
                # Markdown has no such nesting, but authors write it and models read it so.
                opened.append(line)
    if opened:
        yield opened[0].start(), len(text)
