"""MyST's directives, between backticks or colons. Each rule is in the form of `dialects`."""

import re

from markdown_it import rules_block

from .state import State

_OPENING = re.compile(r"(```+|~~~+|:::+)[ \t]*\{([A-Za-z][\w:-]*)}[ \t]*(.*)")
_OPTION = re.compile(r":[\w-]+:(?:\s|$)")
#: Those whose argument is text, as their body is.
_TITLED = re.compile(
    "admonition|attention|caution|danger|error|hint|important|note|seealso|tip|todo|warning"
    "|card|dropdown|grid-item-card|tab-item|margin|sidebar|topic|rubric|table|list-table"
    "|exercise|prf:.*"
)
_UNTITLED = re.compile(
    "figure|epigraph|highlights|pull-quote|compound|container|div|only|toggle|grid|grid-item"
    "|tab-set|card-carousel|solution|version-?(?:added|changed|removed)|deprecated"
)
#: Any other directive holds code if it stands between backticks, and text between colons.
_DATA = re.compile(
    "toctree|.*code.*|.*include|math|mermaid|graphviz|raw|eval-rst|csv-table|bibliography|glossary"
    "|auto.*|doctest|index|meta"
)


def fenced(state: State, line: int, end_line: int, silent: bool) -> bool:
    """A fence such as that of `{note}`, which holds Markdown."""
    opening = _OPENING.match(state.src, state.first(line), state.eMarks[line])
    if not opening or not (_TITLED.fullmatch(opening[2]) or _UNTITLED.fullmatch(opening[2])):
        return False
    if not silent:
        rules_block.fence(state, line, end_line, False)
        after = max(state.line, line + 1)
        is_closed = after > line + 1 and _closes(state, after - 1, opening[1])
        last = after - 1 if is_closed else after
        state.enter("note")
        state.md.block.tokenize(state, _read_head(state, opening, line, last), last)
        state.containers.pop()
        state.line = after
    return True


def between_colons(state: State, line: int, end_line: int, silent: bool) -> bool:
    """The head of `:::{note}`, or the whole of `:::{toctree}`."""
    opening = _OPENING.match(state.src, state.first(line), state.eMarks[line])
    if opening and not silent:
        closer = _DATA.fullmatch(opening[2]) and state.markup.find(r"(?m):::[ \t]*$", opening.end())
        if not (closer and state.pass_code(line, closer.end(), end_line)):
            state.line = _read_head(state, opening, line, end_line)
    return bool(opening)


def _read_head(state: State, opening: re.Match[str], line: int, end_line: int) -> int:
    """Read a directive's title, and return the line after its options."""
    if _TITLED.fullmatch(opening[2]):
        state.add("html", opening.start(3), opening[3])
    line += 1
    if line < end_line and _closes(state, line, "---"):
        for last in range(line + 1, end_line):
            if _closes(state, last, "---"):
                return last + 1
    indent = None
    while line < end_line and not state.isEmpty(line):
        if _OPTION.match(state.src, state.first(line), state.eMarks[line]):
            indent = state.sCount[line]
        elif indent is None or state.sCount[line] <= indent:
            break
        line += 1
    return line


def _closes(state: State, line: int, marks: str) -> bool:
    text = state.src[state.first(line) : state.eMarks[line]].rstrip()
    return text.startswith(marks) and not text.strip(marks[0])
