"""markdown-it's state for blocks, made to gather leaves in place of tokens."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import accumulate, repeat
from operator import add, sub
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from ..base.compact import Rows, in_pieces, offsets
from ..base.errors import Refusal
from .leaves import BlockKind, Contents, Fixture, Found, PendingLeaf, Syntax
from .tags import Markup

MAX_NESTING = 50
#: Nothing, or the label of a formula.
_REST_OF_LINE = re.compile(r" {0,80}(?:[({][^\s(){}]{1,80}[)}] {0,80})?(?:\n|\Z)")


class State(StateBlock):
    """The reading of one file's blocks, as far as it has come."""

    def __init__(self, path: str, text: str, syntax: Syntax, parser: MarkdownIt) -> None:
        super().__init__("", parser, {}, [])
        self._index_lines(text)
        self.path = path
        self.syntax = syntax
        self.markup = Markup(text)
        self.leaves = Rows(PendingLeaf, [], offsets(), offsets(), bytearray(), [])
        self.contents = Contents()
        #: The kinds of the quotes, lists and notes that are open, outermost first.
        self.containers: list[str] = []
        self.open_components = 0
        self.lines_read_ahead = 0
        self.token = Token("", "", 0)

    def _index_lines(self, text: str) -> None:
        """Fill in the tables of lines. The base class's way would be a third of all reading."""
        starts, ends, indents, widths = offsets([0]), offsets(), offsets(), offsets()
        for piece in in_pieces(text):
            lines = piece.split("\n")
            if not lines[-1].strip(" \t"):
                lines.pop()
            lengths = list(map(len, lines))
            marks = list(accumulate(map(add, lengths, repeat(1)), initial=starts.pop()))
            blanks = list(map(sub, lengths, map(len, map(str.lstrip, lines, repeat(" \t")))))
            starts.extend(marks)
            ends.extend(map(add, marks, lengths))
            indents.extend(blanks)
            widths.extend(map(_width, lines, blanks) if "\t" in piece else blanks)
        self.src, self.lineMax = text, len(ends)
        # markdown-it wants an empty line past the last, and only ever indexes these.
        starts[-1] = len(text)
        ends.append(len(text))
        indents.append(0)
        widths.append(0)
        tables: Any = starts, ends, indents, widths, offsets([0]) * len(starts)
        self.bMarks, self.eMarks, self.tShift, self.sCount, self.bsCount = tables

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        """Note a container that opens or closes. Rules write on the token, so one serves all."""
        if tag == "li":
            if nesting > 0:
                name = "ordered-list" if self.containers[-1] == "ol" else "list"
                self.contents.fixtures.append(Fixture(self.first(self.line), name))
        elif nesting > 0:
            self.enter(tag)
        elif nesting < 0:
            self.containers.pop()
        return self.token

    def enter(self, container: str) -> None:
        if len(self.containers) >= MAX_NESTING:
            raise Refusal(
                f"{self.path}:{self.line + 1}: quotes and lists nest more than {MAX_NESTING} deep"
            )
        self.containers.append(container)

    def is_code_block(self, line: int) -> bool:
        return self.sCount[line] - self.blkIndent >= 4 and self.has_indented_code

    @property
    def has_indented_code(self) -> bool:
        """Whether an indent makes code. In MDX, people indent what stands in a component."""
        return self.syntax != "mdx" and not self.open_components

    @cached_property
    def closed_components(self) -> set[str]:
        """The names that have a closing tag. A lone `<Name>` is a placeholder."""
        return set(re.findall(r"</([A-Z][\w.]*)", self.src))

    def first(self, line: int) -> int:
        """The offset of a line's first character, past its containers' marks and its indent."""
        return self.bMarks[line] + self.tShift[line]

    def line_at(self, offset: int) -> int:
        return bisect_left(self.eMarks, offset)

    def add(self, kind: BlockKind, start: int, text: str, level: int = 0) -> None:
        containers = self.containers
        if kind == "paragraph" and containers:
            level = containers.count("ul") + containers.count("ol")
            kind = "item" if level else kind
        quotation = text if "blockquote" in containers else None
        self.leaves.append(PendingLeaf(kind, start, start + len(text), level, quotation))

    def pass_code(self, line: int, end: int, end_line: int) -> bool:
        """Take the lines up to an offset for code, if they are in reach and nothing follows it."""
        last, start = self.line_at(end), self.first(line)
        if last >= end_line or not _REST_OF_LINE.match(self.src, end):
            return False
        self.contents.code.append(Found(self.text_of(start, line, last + 1).rstrip(), start, end))
        self.contents.fixtures.append(Fixture(start, "code"))
        self.line = last + 1
        return True

    def text_of(self, start: int, first_line: int, end_line: int) -> str:
        """The source from an offset to the end of a run of lines, without marks of quotes."""
        ends = self.eMarks
        if "blockquote" not in self.containers:
            return self.src[start : ends[end_line - 1]]
        lines = [self.src[start : ends[first_line]]]
        for line in range(first_line + 1, end_line):
            width = ends[line] - ends[line - 1] - 1
            lines.append(self.src[self.first(line) : ends[line]].rjust(width))
        return "\n".join(lines)


def _width(line: str, indent: int) -> int:
    return len(line[:indent].expandtabs(4))
