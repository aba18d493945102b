"""Tables as GitHub reads them, except that cells past the header's last are kept."""

import re
from collections.abc import Callable

from .leaves import Fixture
from .state import State
from .tags import TEMPLATE_TAG

_DIVIDER = re.compile(r"(?!-[ \t])\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*(?:\|[ \t]*)?")
_PIPE = re.compile(r"\|(?<!\\\|)")
#: A template's filter and a wiki link's text follow a pipe that ends no cell.
_HOLDS_PIPES = re.compile(rf"{TEMPLATE_TAG}|\[\[[^\[\]]*]]")


def starts_table(state: State, line: int, end_line: int) -> bool:
    below, text = line + 1, state.src
    if below >= end_line or text.find("|", state.first(line), state.eMarks[line]) < 0:
        return False
    divider = _DIVIDER.fullmatch(text, state.first(below), state.eMarks[below])
    if not divider or state.sCount[below] < state.blkIndent or state.is_code_block(below):
        return False
    header = text[state.first(line) : state.eMarks[line]].strip()
    cells = len(_PIPE.findall(header, 1, len(header) - 1)) + 1
    return divider[0].strip().strip("|").count("|") + 1 == cells


def read_table(
    state: State, line: int, end_line: int, starts_block: Callable[[State, int, int, bool], bool]
) -> None:
    state.contents.fixtures.append(Fixture(state.first(line), "table"))
    _read_row(state, line, header=True)
    line += 2
    while line < end_line and state.sCount[line] >= state.blkIndent and not state.isEmpty(line):
        if state.is_code_block(line) or starts_block(state, line, end_line, True):
            break
        _read_row(state, line)
        line += 1
    state.line = line


def _read_row(state: State, line: int, *, header: bool = False) -> None:
    start = state.first(line)
    row = state.src[start : state.eMarks[line]]
    if "{" in row or "[[" in row:
        row = _HOLDS_PIPES.sub(lambda held: held[0].replace("|", " "), row)
    for piece in _PIPE.split(row):
        cell = state.src[start : start + len(piece)]
        if text := cell.strip():
            state.add("cell", start + cell.index(text[0]), text, int(header))
        start += len(cell) + 1
