"""`ledger_table()`: the rows that a role sees, as Markdown."""

import re
from functools import cached_property

from ledger.engine.base.contract import Contract, Judgment

_HEAD = """\
Owners: D is code, L a reviewer, H a person.{cards}
`python3 scripts/gate.py show ID` explains any id.

| Id | Judgment | Owner | Artifact | Backstop |
|---|---|---|---|---|"""
_CITATION = re.compile(r"(?<![A-Za-z0-9])[A-Z][A-Z0-9]*-[0-9]+")


class LedgerTable:
    """A contract's table, with each row formatted once for all packages."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract

    def render(self, role: str, *, passes: int) -> str:
        lines = self._lines if passes else self._lines_without_cards
        rows = zip(self._contract.judgments, lines, strict=True)
        has_cards = any(card.applies_to(role) for card in self._contract.cards)
        cards = " Reviewers apply the cards." if passes else " Cards are off."
        head = _HEAD.format(cards=cards if has_cards else "")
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
