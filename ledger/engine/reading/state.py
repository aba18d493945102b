"""markdown-it's state for blocks, made to gather leaves in place of tokens."""

from bisect import bisect_left
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from ..errors import Refusal
from .document import BlockKind
from .leaves import Contents, Leaf, Syntax
from .tags import Markup

MAX_NESTING = 50


class State(StateBlock):
    def __init__(self, path: str, text: str, syntax: Syntax, parser: MarkdownIt) -> None:
        super().__init__(text, parser, {}, [])
        self.path = path
        self.syntax = syntax
        self.markup = Markup(text)
        self.leaves: list[Leaf] = []
        self.contents = Contents()
        #: The kinds of the quotes, lists and notes that are open, outermost first.
        self.containers: list[str] = []
        self.open_components = 0
        self.token = Token("", "", 0)

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        """markdown-it's rules write their results on the token, so one serves for all."""
        if tag == "li":
            if nesting > 0:
                name = "ordered-list" if self.containers[-1] == "ol" else "list"
                self.contents.fixtures.append((self.first(self.line), name))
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
        """MDX has no indented code: there, people indent what stands inside a component."""
        indented = self.sCount[line] - self.blkIndent >= 4
        return indented and self.syntax != "mdx" and not self.open_components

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
        self.leaves.append(Leaf(kind, start, text, self.syntax, level, "blockquote" in containers))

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
