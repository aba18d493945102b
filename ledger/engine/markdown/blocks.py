"""Cutting Markdown into leaves.

markdown-it decides what is a list, a quote, code, HTML or a definition. Paragraphs, headings and
tables have rules of our own, which take their offsets while the parser still knows them.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_block

from ..base.compact import Rows
from ..base.errors import Refusal
from . import dialects, directives
from .leaves import Contents, Fixture, Found, Leaf, Syntax
from .state import MAX_NESTING, State
from .tables import read_table, starts_table

_Rule = Callable[[State, int, int, bool], bool]

_HEADING = re.compile(r"(#{1,6})(?:[ \t]+|$)")
_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*")
_HEADING_ID = re.compile(r"\\?\{:? ?#[^{}]*}\Z")
_TASK = re.compile(r"\[[ xX]]\s+")
_ALERT = re.compile(r"\[![A-Za-z]+][+-]?\s*")
_PLAIN_FENCE = re.compile("```[^`]*")
_PLAIN_CLOSER = re.compile(r"\n``` *\n")
_VERBATIM = re.compile(r"<(?:!--|(pre|script|style)\b)")


def read_blocks(
    path: str, text: str, start: int, syntax: Syntax
) -> tuple[Iterator[Leaf], Contents]:
    """The leaves of a text whose lines end in LF, from the line after the offset `start`."""
    state = State(path, text, syntax, _parser())
    state.md.block.tokenize(state, state.line_at(start) + 1 if start else 0, state.lineMax)
    for label, definition in state.env.get("references", {}).items():
        state.contents.references[label] = definition["href"]
    return (leaf.with_text(text, syntax) for leaf in state.leaves), state.contents


class _Parser(MarkdownIt):
    """A parser that keeps every address as it was typed, since nothing is rendered."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("zero", {"html": True})
    # `_block` reads every block. The others are what markdown-it asks to see if one has ended.
    rules: dict[str, tuple[Any, list[str]]] = {
        "block": (_block, []),
        "interruption": (_interrupts, ["blockquote", "reference"]),
        "rule": (rules_block.hr, ["list"]),
    }
    for name, (rule, ends) in rules.items():
        parser.block.ruler.push(name, rule, {"alt": ends})
    parser.block.ruler.enableOnly(list(rules))
    return parser


def _block(state: State, line: int, end_line: int, _silent: bool) -> bool:
    if state.is_code_block(line):
        rules_block.code(state, line, end_line, False)
        _add_code(state, line, state.contents.code, state.token.content)
    elif starts_table(state, line, end_line):
        read_table(state, line, end_line, _marked)
    elif not _marked(state, line, end_line, False):
        _paragraph(state, line, end_line)
    return True


def _marked(state: State, line: int, end_line: int, silent: bool) -> bool:
    """Any block that its first character gives away."""
    rules = _RULES.get(state.src[state.first(line)])
    if rules and not state.is_code_block(line):
        for rule in rules:
            if rule(state, line, end_line, silent):
                return True
    return False


def _interrupts(state: State, line: int, end_line: int, _silent: bool) -> bool:
    """Whether a block starts on a line that a quote or a definition reads ahead to.

    They read to their end and may then use only a part of that, so the lines are counted.
    """
    state.lines_read_ahead += 1
    if state.lines_read_ahead > MAX_NESTING * len(state.bMarks):
        raise Refusal(f"{state.path}:{state.line + 1}: too many quotes with no blank line between")
    return _marked(state, line, end_line, True)


def _paragraph(state: State, first_line: int, end_line: int) -> None:
    line, level = _paragraph_end(state, first_line + 1, end_line)
    start = state.first(first_line)
    if state.containers and state.src[start] == "[":
        label = _ALERT if state.containers[-1] == "blockquote" else _TASK
        if match := label.match(state.src, start, state.eMarks[first_line] + 1):
            start = min(match.end(), state.eMarks[first_line])
    text = state.text_of(start, first_line, line).rstrip()
    if level:
        state.add("heading", start, _HEADING_ID.sub("", text), level)
    else:
        state.add("paragraph", start, text)
    state.line = line + bool(level)


def _paragraph_end(state: State, line: int, end_line: int) -> tuple[int, int]:
    """The line after a paragraph's last, and the level of heading if that line underlines it."""
    outer, state.parentType = state.parentType, "paragraph"
    level = 0
    while line < end_line and (first := state.first(line)) < state.eMarks[line]:
        indent = state.sCount[line]
        # A quote marks with a negative indent the lines that it has found to be lazy.
        if indent >= 0 and not state.is_code_block(line):
            if indent >= state.blkIndent and _UNDERLINE.fullmatch(
                state.src, first, state.eMarks[line]
            ):
                level = 1 if state.src[first] == "=" else 2
                break
            if _marked(state, line, end_line, True) or starts_table(state, line, end_line):
                break
        line += 1
    state.parentType = outer
    return line, level


def _heading(state: State, line: int, _end: int, silent: bool) -> bool:
    match = _HEADING.match(state.src, state.first(line), state.eMarks[line])
    if match and not silent:
        text = state.src[match.end() : state.eMarks[line]].rstrip()
        if (bare := text.rstrip("#"))[-1:] in " \t":
            text = bare.rstrip()
        state.add("heading", match.end(), _HEADING_ID.sub("", text), len(match[1]))
        state.line = line + 1
    return bool(match)


def _fence(state: State, line: int, end_line: int, silent: bool) -> bool:
    if not silent and not state.containers and _plain_fence(state, line):
        return True
    found = rules_block.fence(state, line, end_line, silent)
    if found and not silent:
        _add_code(state, line, state.contents.code, state.token.content)
    return found


def _plain_fence(state: State, line: int) -> bool:
    """The usual fence, three backticks at the margin, without a step for each of its lines."""
    text, body = state.src, state.eMarks[line] + 1
    if not _PLAIN_FENCE.fullmatch(text, state.bMarks[line], body - 1):
        return False
    closer = text.find("```", body)
    if closer < 0 or not _PLAIN_CLOSER.match(text, closer - 1):
        return False
    state.line = state.line_at(closer) + 1
    _add_code(state, line, state.contents.fences, "")
    return True


def _add_code(state: State, line: int, among: Rows[Found], text: str) -> None:
    start, end = state.first(line), state.eMarks[state.line - 1]
    among.append(Found(text.rstrip(), start, end))
    state.contents.fixtures.append(Fixture(start, "code"))


def _html(state: State, line: int, end_line: int, silent: bool) -> bool:
    start = state.first(line)
    if state.syntax == "mdx" and not _VERBATIM.match(state.src, start):
        return False
    found = rules_block.html_block(state, line, end_line, silent)
    if found and not silent:
        _take_in_verbatim(state, start, end_line)
        state.add("html", start, state.text_of(start, line, state.line))
    return found


def _take_in_verbatim(state: State, start: int, end_line: int) -> None:
    """Extend a block of HTML to the end of a `pre` or a comment, which no blank line ends."""
    while opener := _VERBATIM.search(state.src, start, state.eMarks[state.line - 1]):
        closer = state.markup.find(f"</{opener[1]}>" if opener[1] else "-->", opener.end())
        if not closer or state.line_at(closer.start()) >= end_line:
            return
        start = closer.end()
        state.line = max(state.line, state.line_at(start) + 1)


def _list(state: State, line: int, end_line: int, silent: bool) -> bool:
    if not state.has_indented_code:
        # markdown-it takes a marker four spaces deeper than its list for text, since it could
        # not start a list there.
        state.listIndent = -1
    return rules_block.list_block(state, line, end_line, silent)


def _definition(state: State, line: int, end_line: int, silent: bool) -> bool:
    return not silent and rules_block.reference(state, line, end_line, silent)


_RULES: dict[str, tuple[_Rule, ...]] = {
    **dict.fromkeys("`~", (directives.fenced, _fence)),
    **dict.fromkeys("$\\", (dialects.formula,)),
    **dict.fromkeys("+0123456789", (_list,)),
    **dict.fromkeys("!?=", (dialects.admonition,)),
    **dict.fromkeys("ie", (dialects.script,)),
    "-": (rules_block.hr, _list, dialects.snippet),
    "*": (rules_block.hr, _list),
    "_": (rules_block.hr,),
    ">": (rules_block.blockquote,),
    "#": (_heading,),
    "<": (dialects.components, _html),
    "{": (dialects.components, dialects.template),
    "(": (dialects.target,),
    "/": (dialects.directive,),
    "[": (dialects.footnote, _definition),
    ":": (directives.between_colons, dialects.directive),
}
