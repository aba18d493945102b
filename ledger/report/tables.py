"""Columns of plain text for a terminal."""

from collections.abc import Sequence

from ledger.engine.base.terminal import paint, printable, width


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
