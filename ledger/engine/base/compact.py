"""Holding a long text's parts without an object for each, which would dwarf the text itself."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from functools import lru_cache, partial
from itertools import compress
from typing import Any, TypeVar, overload

Row = TypeVar("Row", bound=tuple[Any, ...])

_PIECE = 2**16


def offsets(values: Iterable[int] = ()) -> array[int]:
    """A compact list of offsets: four bytes for each, where a list takes forty."""
    return array("i", values)


@lru_cache(2**12)
def shared(text: str) -> str:
    """One copy of a short text that comes up again and again. `sys.intern` may never free it."""
    return text


def in_pieces(text: str) -> Iterator[str]:
    """The text in runs of whole lines, each short enough to split or copy at little cost."""
    start = 0
    while end := text.find("\n", start + _PIECE) + 1:
        yield text[start:end]
        start = end
    yield text[start:]


class Rows(Sequence[Row]):
    """Named tuples, kept as one column for each field."""

    def __init__(self, row: type[Row], *columns: MutableSequence[Any]) -> None:
        self._row = row
        self._fields: tuple[str, ...] = vars(row)["_fields"]
        self._columns = columns

    def column(self, field: str) -> Sequence[Any]:
        return self._columns[self._fields.index(field)]

    def append(self, row: Row) -> None:
        for column, value in zip(self._columns, row, strict=True):
            column.append(value)

    def where(self, test: Callable[[Row], bool]) -> Rows[Row]:
        passed = bytes(map(test, self))
        columns = [column[:0] for column in self._columns]
        for kept, column in zip(columns, self._columns, strict=True):
            kept.extend(compress(column, passed))
        return Rows(self._row, *columns)

    def __len__(self) -> int:
        return len(self._columns[0])

    def __iter__(self) -> Iterator[Row]:
        # Unlike the row's own constructor, this one runs no Python.
        return map(partial(tuple.__new__, self._row), zip(*self._columns, strict=True))

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> Rows[Row]: ...
    def __getitem__(self, at: Any) -> Row | Rows[Row]:
        values = [column[at] for column in self._columns]
        return Rows(self._row, *values) if isinstance(at, slice) else self._row(*values)
