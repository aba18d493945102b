"""`ledger_table()`: the rows that a role sees, as Markdown."""

import re
from functools import cached_property

from ledger.engine.base.contract import Contract, Judgment

_HEAD = """\
Owners: D is code, L a reviewer, H a person. {cards}
`python3 scripts/gate.py show ID` explains any id.

| Id | Judgment | Owner | Artifact | Backstop |
|---|---|---|---|---|"""
# The second is no longer than the first, or the table would shrink as the dose grows.
_WITH_CARDS = "Reviewers apply each card that is named here."
_WITHOUT_CARDS = "A card that this tier does not apply is off."
_CITATION = re.compile(r"(?<![A-Za-z0-9])[A-Z][A-Z0-9]*-[0-9]+")


class LedgerTable:
    """Each row is written once, however many packages show it."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract

    def render(self, role: str, *, passes: int) -> str:
        lines = self._lines if passes else self._lines_without_cards
        rows = zip(self._contract.judgments, lines, strict=True)
        head = _HEAD.format(cards=_WITH_CARDS if passes else _WITHOUT_CARDS)
        return "\n".join([head, *(line for row, line in rows if row.applies_to(role))])

    @cached_property
    def _lines(self) -> list[str]:
        return [_line(row) for row in self._contract.judgments]

    @cached_property
    def _lines_without_cards(self) -> list[str]:
        off = {card.id: "off" for card in self._contract.cards}
        return [_CITATION.sub(lambda m: off.get(m[0], m[0]), line) for line in self._lines]


def _line(row: Judgment) -> str:
    backstops = [*row.backstops, *([f"none needed: {row.waiver}"] if row.waiver else [])]
    cells = (row.id, row.judgment, row.owner, ", ".join(row.artifacts), ", ".join(backstops))
    return "|" + "|".join(f" {_cell(cell)} " if cell else " " for cell in cells) + "|"


def _cell(text: str) -> str:
    return re.sub(r"\\*\|", lambda m: "\\" * len(m[0]) + m[0], " ".join(text.split()))
