"""Markdown cut into the units that a block may not split, and the sections that they form."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ledger.loader.outline import Outline, body_start

UnitKind = Literal["heading", "code", "list", "text", "divider"]

_LINE = re.compile(r"[^\n]+\n?|\n")
_HEADING = re.compile(r"(#{1,6}) +\S")
_ITEM = re.compile(r" {0,3}(?:[-*+]|(?P<number>\d{1,9})[.)])[ \t]")
_DIVIDER = re.compile(r"(?:[-*_]{3,}|</?[\w-]+>)\s*")


class Unit(NamedTuple):
    """Whole lines: a heading, a paragraph, or all of a table, a list or a code block."""

    start: int
    end: int
    kind: UnitKind
    #: Of a heading.
    level: int = 0


def units_of(text: str) -> list[Unit]:
    units: list[Unit] = []
    numbered = None
    for piece in _pieces(text):
        item = _ITEM.match(text, piece.start)
        if piece.kind == "heading":
            numbered = None
        elif numbered is not None and item and int(item["number"] or 0) > 1:
            # The count goes on, so whatever stood between the items is part of the list.
            units[numbered:] = [Unit(units[numbered].start, piece.end, "list")]
            continue
        if units and _continues(units[-1], piece, text):
            kind: UnitKind = "list" if "list" in (units[-1].kind, piece.kind) else "text"
            units[-1] = Unit(units[-1].start, piece.end, kind)
        else:
            units.append(piece)
        if item and item["number"]:
            numbered = len(units) - 1
    return units


def sections_of(units: Sequence[Unit]) -> Iterator[range]:
    """Each heading with all under it, less any divider at its end."""
    opened: list[int] = []
    for index, unit in enumerate([*units, Unit(0, 0, "heading")]):
        while unit.kind == "heading" and opened and units[opened[-1]].level >= unit.level:
            last = index
            while units[last - 1].kind == "divider":
                last -= 1
            yield range(opened.pop(), last)
        if unit.kind == "heading":
            opened.append(index)


def _pieces(text: str) -> Iterator[Unit]:
    """Each line that is not blank, but a fence or a comment as one."""
    outline = Outline(text, body_start(text))
    ends = {fence.start: fence.end for fence in outline.fences}
    comments = dict(outline.comments)
    position = outline.body_start
    while line := _LINE.match(text, position):
        start, position = line.span()
        if end := ends.get(start) or comments.get(start):
            position = text.find("\n", end - 1) + 1 or len(text)
        if _DIVIDER.fullmatch(line[0]):
            yield Unit(start, position, "divider")
        elif heading := _HEADING.match(line[0]):
            yield Unit(start, position, "heading", len(heading[1]))
        elif _ITEM.match(line[0]):
            yield Unit(start, position, "list")
        elif line[0].strip():
            yield Unit(start, position, "code" if start in ends else "text")


def _continues(unit: Unit, piece: Unit, text: str) -> bool:
    if "heading" in (unit.kind, piece.kind):
        return False
    in_list = unit.kind == "list" or text[unit.start] in " \t" or unit.end == piece.start
    if (in_list and text[piece.start] in " \t") or unit.kind == piece.kind == "list":
        return True
    # Dashes right under a line make it a heading.
    is_underline = unit.kind == "text" and text.startswith("---", piece.start)
    in_prose = unit.kind in ("text", "list") and piece.kind in ("text", "list")
    return unit.end == piece.start and (in_prose or is_underline)
