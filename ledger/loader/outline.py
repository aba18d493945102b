"""The one scanner of Markdown's structure outside the engine: frontmatter, code and comments.

A few patterns find these many times faster than the engine's parser does, and read templates too.
They depart from it only to read a slip as its author meant it: a fence may have any indent and
outlast its list item, fences nest in a `markdown` fence, and an unclosed comment hides nothing.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ledger.engine.base.line_endings import with_line_feeds
from ledger.engine.base.spans import Extent

FRONTMATTER_OPENING = re.compile(r"(\s*)---([ \t]*)(?P<newline>\r\n|\r|\n)")
FRONTMATTER_CLOSING = re.compile(r"---(?<![^\r\n]---)[ \t]*(?:\r\n|\r|\n|\Z)")

_BULLET = r"(?:[-*+]|\d++[.)])[ \t]"
_BLOCK = re.compile(
    rf"^(?P<margin>[ \t>]*+(?>(?:{_BULLET}[ \t>]*+)*))"
    r"(?:(?P<mark>`{3,}+(?!.*`)|~{3,}+)(?P<info>.*)|(?P<comment><!--(?>(?s:(?!<!--|-->).)*)-->))",
    re.MULTILINE,
)
_FENCE_LINE = re.compile(r"\n(?P<margin>[ \t>]*+)(?P<mark>`{3,}+(?!.*`)|~{3,}+)(?P<info>.*)")
_WRAP = rf"\n(?![ \t>]*+(?:\n|#{{1,6}} |{_BULLET}))"
_INLINE = re.compile(
    rf"`(?<![`\\]`)(`{{0,9}}+)(?P<code>(?>(?:[^`\n]++|{_WRAP}|(?!`\1(?!`))`++){{1,200}}))`\1(?!`)"
    r"|<!--(?>(?:(?!<!--|-->|\n[ \t>]*\n)(?s:.))*)-->"
)


class Fence(NamedTuple):
    """A fenced block, from the start of its first line to the end of its last."""

    start: int
    end: int
    #: The backticks or tildes that open it.
    mark: Extent
    content: Extent
    closed: bool


class Outline:
    """Where the code and comments of a text stand, from the offset of its body on."""

    def __init__(self, text: str, body_start: int = 0) -> None:
        #: The text at the same offsets, with each line ending in `\n` alone.
        self.text = with_line_feeds(text)
        self.body_start = body_start
        self.fences: list[Fence] = []
        self._block_comments: list[Extent] = []
        position = body_start
        for line in _lines_with_a_sign(self.text):
            if line < position or not (block := _BLOCK.match(self.text, line)):
                continue
            if block["comment"]:
                self._block_comments.append(block.span("comment"))
                position = block.end()
            else:
                self.fences.append(_fence(block))
                position = self.fences[-1].end

    @cached_property
    def body(self) -> str:
        """The text with its frontmatter and fenced code blanked out."""
        return blanked(self.text, [(0, self.body_start), *(fence[:2] for fence in self.fences)])

    @cached_property
    def code_spans(self) -> list[re.Match[str]]:
        """Inline code. The group `code` is what stands between the backticks."""
        return [match for match in self._inline if match["code"]]

    @cached_property
    def comments(self) -> list[Extent]:
        inline = (match.span() for match in self._inline if not match["code"])
        return sorted([*self._block_comments, *inline])

    @cached_property
    def prose(self) -> str:
        """The body with inline code and comments blanked out too."""
        return blanked(self.body, sorted([*self.comments, *map(re.Match.span, self.code_spans)]))

    def in_code_span(self, offset: int) -> bool:
        before = bisect_right(self.code_spans, offset, key=re.Match.start)
        return bool(before) and offset < self.code_spans[before - 1].end()

    def in_fence(self, offset: int) -> bool:
        return offset >= self.body_start and self.text[offset] != self.body[offset]

    def language_at(self, offset: int) -> str | None:
        """The language of the fence around an offset: empty if it names none, None outside any."""
        before = bisect_right(self.fences, offset, key=lambda fence: fence.start)
        if not before or offset >= (fence := self.fences[before - 1]).end:
            return None
        return self.text[fence.mark[1] : fence.content[0]].strip().partition(" ")[0].lower()

    def line_around(self, start: int, end: int, reach: int = 200) -> tuple[str, str]:
        """What stands before and after a stretch, on its line."""
        before = self.text[max(0, start - reach) : start].rpartition("\n")[2]
        return before, self.text[end : end + reach].partition("\n")[0]

    @cached_property
    def _inline(self) -> list[re.Match[str]]:
        return list(_INLINE.finditer(blanked(self.body, self._block_comments)))


def body_start(text: str) -> int:
    """The offset of what follows the frontmatter."""
    opening = FRONTMATTER_OPENING.match(text)
    closing = opening and FRONTMATTER_CLOSING.search(text, opening.end())
    return closing.end() if closing else 0


def without_comments(text: str) -> str:
    return blanked(text, Outline(text).comments)


def without_code_spans(text: str) -> str:
    return blanked(text, map(re.Match.span, Outline(text).code_spans))


def blanked(text: str, extents: Iterable[Extent]) -> str:
    """The text with spaces in place of some stretches, which must be in order and apart."""
    pieces, done = [], 0
    for start, end in extents:
        part = text[start:end]
        lines = (" " * len(line) for line in part.split("\n")) if "\n" in part else None
        pieces += [text[done:start], "\n".join(lines) if lines else " " * len(part)]
        done = end
    return "".join([*pieces, text[done:]])


def _lines_with_a_sign(text: str) -> list[int]:
    """The starts of the lines that may open a block, which are far quicker to find than blocks."""
    starts = set()
    for sign in ("```", "~~~", "<!--"):
        end = 0
        while (found := text.find(sign, end)) >= 0:
            starts.add(text.rfind("\n", 0, found) + 1)
            end = text.find("\n", found) + 1 or len(text)
    return sorted(starts)


def _fence(opening: re.Match[str]) -> Fence:
    text, start, first = opening.string, opening.start(), opening.end()
    quotes, deepest = opening["margin"].count(">"), len(opening["margin"].expandtabs(4)) + 3
    unquoted = re.compile(rf"\n(?!(?:[ \t]*+>){{{quotes}}})") if quotes else None
    marks, position = [opening["mark"]], first
    while True:
        line = _FENCE_LINE.search(text, position)
        end = line.end() if line else len(text)
        if unquoted and (outside := unquoted.search(text, position, end)):
            line, end = None, outside.start()
        if not line:
            return Fence(start, end, opening.span("mark"), (first, end), closed=end < len(text))
        position = end
        if line["mark"].startswith(marks[-1]) and line["margin"].count(">") == quotes:
            if line["info"].strip():
                if opening["info"].strip() in ("markdown", "md"):
                    marks.append(line["mark"])
            elif len(marks) > 1:
                marks.pop()
            elif len(line["margin"].expandtabs(4)) <= deepest:
                return Fence(start, end, opening.span("mark"), (first, line.start()), closed=True)
