"""Values that a rewrite moved to another cell of their table."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...markdown import Document
from ...markdown.document import Embed

_NEXT_CELL = re.compile(r"(?<!\\)\||<t[dh]\b", re.IGNORECASE)
_NEXT_TABLE = re.compile(r"<table\b|\A[^<]*\n[ \t\r]*\n", re.IGNORECASE)
_NEXT_ROW = re.compile(r"<tr\b|\A[^<]*\n", re.IGNORECASE)
#: Of the tables that share a row's label, how many on either side may be the same table.
_NEAR = 10

#: The cells of a row, by column.
Row = dict[int, Embed]


class Moved(NamedTuple):
    """A cell whose place now holds the value of another."""

    #: In the original.
    cell: Embed
    row: str
    #: What the draft has in its place.
    value: str


def moved_cells(original: Document, draft: Document) -> Iterator[Moved]:
    """Each cell whose place now holds the value of another. One that is reworded has not moved."""
    tables = [_Table(rows) for rows in _tables(draft)]
    holders = defaultdict(list)
    for index, table in enumerate(tables):
        for label in table.rows:
            holders[label].append(index)
    for position, rows in enumerate(_tables(original)):
        before = _Table(rows)
        votes = Counter(index for label in before.rows for index in _near(holders[label], position))
        if votes:
            best = max((n, -abs(index - position), index) for index, n in votes.items())[-1]
            yield from _moved(before, tables[best])


def _near(tables: list[int], position: int) -> list[int]:
    at = bisect_left(tables, position)
    return tables[max(0, at - _NEAR) : at + _NEAR]


class _Table:
    def __init__(self, rows: list[Row]) -> None:
        self.header = {column: _words(cell) for column, cell in rows[0].items()}
        labelled = [(_words(row[0]), row) for row in rows[1:] if 0 in row]
        uses = Counter(label for label, _ in labelled)
        self.rows = {label: row for label, row in labelled if uses[label] == 1}


def _moved(before: _Table, after: _Table) -> Iterator[Moved]:
    named = {name: column for column, name in after.header.items()}
    unique = len(named) == len(after.header)
    columns = {
        column: named.get(name, column) if unique else column
        for column, name in before.header.items()
        if column and (name in named or len(before.header) == len(after.header))
    }
    values = {_value(cell) for row in before.rows.values() for cell in row.values()}
    for label, row in before.rows.items():
        for column, cell in row.items():
            new = after.rows.get(label, {}).get(columns.get(column, -1))
            if new and _value(new) in values and not _value(new) <= _value(cell):
                yield Moved(cell, row[0].value, new.value)


def _tables(document: Document) -> list[list[Row]]:
    tables: list[list[Row]] = []
    text, position, column = document.source.text, 0, 0
    for block in document.blocks:
        if block.kind != "cell":
            continue
        start, end = document.extent(block.start, block.end)
        gap, position = text[position:start], end
        if is_first := not tables or bool(_NEXT_TABLE.search(gap)):
            tables.append([])
        if is_first or _NEXT_ROW.search(gap):
            tables[-1].append({})
            opening = re.split(r"(?i)<tr\b" if "<tr" in gap.lower() else "\n", gap)[-1]
            column = max(0, len(_NEXT_CELL.findall(opening)) - 1)
        else:
            column += len(_NEXT_CELL.findall(gap))
        tables[-1][-1].setdefault(column, Embed(text[start:end], start, end, document.source))
    return tables


def _words(cell: Embed) -> tuple[str, ...]:
    """A cell's words without their decoration, or its symbols if it has nothing else."""
    return tuple(re.findall(r"[^\W_]+(?:\.\d+)*", cell.value.casefold())) or (cell.value,)


def _value(cell: Embed) -> frozenset[str]:
    """What a cell states: its numbers if it has any, since the words around them may change."""
    return frozenset(re.findall(r"\d+(?:\.\d+)*", cell.value.replace(",", "")) or _words(cell))
