"""Columns of plain text for a terminal."""

from collections.abc import Iterable, Sequence

from ledger.engine.base.terminal import paint, printable, width

_LABEL_WIDTH = 13


def render_table(headings: Sequence[str], rows: Sequence[Sequence[object]], align: str = "") -> str:
    """A table. `align` has a `<` or a `>` for each column; those past its end go to the left."""
    cells = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    sides = align.ljust(len(widths), "<")

    def line(row: list[str]) -> str:
        padded = (
            " " * (size - width(cell)) + cell if side == ">" else cell + " " * (size - width(cell))
            for cell, size, side in zip(row, widths, sides, strict=True)
        )
        return "  ".join(padded).rstrip()

    return "\n".join([paint(line(cells[0]), "bold"), *map(line, cells[1:])])


def render_labelled(rows: Iterable[tuple[str, Sequence[str]]]) -> list[str]:
    """A line for each value, with its label beside the first. A label without values has none."""
    return [
        paint(("" if index else label).ljust(_LABEL_WIDTH), "bold") + printable(value)
        for label, values in rows
        for index, value in enumerate(values)
    ]
