"""The decision log: plans as they were registered, and every verdict reached under them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ledger.engine.base.contract import Card
from ledger.engine.base.files import sha256
from ledger.engine.base.spans import Span

LOG_NAME = "decisions.jsonl"

CalibrationState = Literal["calibrated", "failed", "stale", "never"]


@dataclass(frozen=True, kw_only=True)
class Decision:
    """One line of the log."""

    span: Span
    #: The line's JSON, with any keys that a later release added.
    stored: Mapping[str, Any]
    hash: str
    #: The lines that it follows: none for the first, and several after a merge.
    previous: Sequence[str]
    time: str
    #: The plan's kind, its path from the log, and its hash.
    kind: str
    plan: str
    plan_hash: str


@dataclass(frozen=True, kw_only=True)
class Registration(Decision):
    """A plan's terms, logged before any result."""

    terms: Mapping[str, object]


@dataclass(frozen=True, kw_only=True)
class LoggedVerdict(Decision):
    """The outcome of a plan. The fields from `round` on are those of a calibration."""

    model: str
    verdict: str
    summary: str = ""
    round: int = 0
    resumed: bool = False
    calls: int = 0
    #: The hash of each card that was tested, by id.
    cards: Mapping[str, str] = field(default_factory=dict)
    missed: Sequence[str] = ()
    #: For each case, a hash of model, prompt and answer; None for a case without an answer.
    answers: Sequence[str | None] = ()


def spelled(term: object) -> str:
    """A term of a plan, as the plan's YAML would have it."""
    return term if isinstance(term, str) else json.dumps(term, ensure_ascii=False)


def digest(value: object) -> str:
    """The hash of what a JSON value says, however it is spelled."""
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode())


def card_hash(card: Card) -> str:
    """The hash of a card's words, however its lines are wrapped."""
    fields = [card.id, card.title, card.criterion, card.severity, card.lens, card.output]
    groups = [[*fields, card.unless or ""], card.backstops, card.roles]
    for examples in (card.bad, card.good):
        groups.append([text for each in examples for text in (each.original or "", each.text)])
    return digest([[" ".join(text.split()) for text in group] for group in groups])


def calibration_state(entries: Iterable[Decision], card: Card) -> CalibrationState:
    """Whether a calibration has passed on the card as it now reads.

    A pass counts unless the model missed the card every time. Another model's failure takes
    nothing from it.
    """
    vouched, failed = set(), set()
    for entry in entries:
        if isinstance(entry, LoggedVerdict) and (tested := entry.cards.get(card.id)):
            if entry.verdict == "passed" and card.id not in entry.missed:
                vouched.add(tested)
            elif entry.verdict != "incomplete":
                failed.add(tested)
    current = card_hash(card)
    if vouched:
        return "calibrated" if current in vouched else "stale"
    return "failed" if current in failed else "never"
