"""The decision log: plans as they were registered, and every verdict reached under them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ledger.engine.base.contract import Card
from ledger.engine.base.files import sha256
from ledger.engine.base.spans import Span

LOG_NAME = "decisions.jsonl"

CalibrationState = Literal["calibrated", "failed", "stale", "never"]


@dataclass(frozen=True)
class Decision:
    """One line of the log."""

    #: The line's JSON. Besides the keys below, it holds what its kind of plan has to say.
    data: Mapping[str, Any]
    span: Span

    @property
    def hash(self) -> str:
        return str(self.data["hash"])

    @property
    def previous(self) -> list[str]:
        """The lines that it follows: none for the first, and several after a merge."""
        return list(self.data["previous"])

    @property
    def is_verdict(self) -> bool:
        return bool(self.data["event"] == "verdict")

    @property
    def plan_hash(self) -> str:
        return str(self.data["plan_hash"])


def spelled(term: object) -> str:
    """A term of a plan, as the plan's YAML would have it."""
    return term if isinstance(term, str) else json.dumps(term, ensure_ascii=False)


def digest(value: object) -> str:
    """The hash of what a JSON value says, however it is spelled."""
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode())


def card_hash(card: Card) -> str:
    """Changes with any word of the card, but not with how its lines are wrapped."""
    fields = [card.id, card.title, card.criterion, card.severity, card.lens, card.output]
    groups = [[*fields, card.unless or ""], card.backstops, card.roles]
    for examples in (card.bad, card.good):
        groups.append([text for each in examples for text in (each.original or "", each.text)])
    return digest([[" ".join(text.split()) for text in group] for group in groups])


def calibration_state(entries: Iterable[Decision], card: Card) -> CalibrationState:
    """A pass vouches for a card as it then read, unless the model missed it every time.

    Another model's failure takes nothing from that pass.
    """
    vouched, failed = set(), set()
    for data in (entry.data for entry in entries if entry.is_verdict):
        if tested := data.get("cards", {}).get(card.id):
            if data["verdict"] == "passed" and card.id not in data.get("missed", ()):
                vouched.add(tested)
            elif data["verdict"] != "incomplete":
                failed.add(tested)
    current = card_hash(card)
    if vouched:
        return "calibrated" if current in vouched else "stale"
    return "failed" if current in failed else "never"
