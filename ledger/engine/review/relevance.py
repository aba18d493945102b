"""What a lens needs in its brief, and whether it has anything to judge.

Each answer is read off the cards and the ledger. Where they do not settle it, the lens gets more.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..base.contract import Card, Contract, Example
from .dose import Dose
from .language import Language, language_of
from .run import Entry, Run

_ORIGINAL = re.compile(r"\boriginal\b|原文|原稿", re.IGNORECASE)


def lenses_with_work(run: Run, dose: Dose) -> list[str]:
    """The lenses to brief: all but those that only compare, if there is nothing to compare with."""
    if run.original or run.context:
        return list(dose.lenses)
    able = {card.lens for card in dose.cards if not only_compares(card)}
    return [lens for lens in dose.lenses if lens in able]


def needs_original(cards: Sequence[Card], question: str, dose: Dose) -> bool:
    """Whether these cards use the original. All may, in a family whose examples never show one."""
    if not any(map(_shows_original, dose.cards)) or _ORIGINAL.search(question):
        return True
    return any(
        _shows_original(card)
        or not card.bad
        or _ORIGINAL.search(f"{card.title} {card.criterion} {card.unless} {card.output}")
        for card in cards
    )


def reads_samples(cards: Sequence[Card], dose: Dose) -> bool:
    """Whether these cards judge voice: by the lens of that name, or else by any that can."""
    if any(card.lens == "voice" for card in dose.cards):
        return all(card.lens == "voice" for card in cards)
    return not any(map(only_compares, cards))


def leads_for(cards: Sequence[Card], run: Run, dose: Dose, contract: Contract) -> list[Entry]:
    """What the rules behind these cards found, and any evidence that is meant for no one card."""
    ours, anyones = rules_behind(cards, contract), rules_behind(dose.cards, contract)
    counted = (entry for entry in run.standing if entry.rule and entry.level != "ask")
    return [
        *(entry for entry in run.evidence if entry.rule in ours or entry.rule not in anyones),
        *(entry for entry in counted if entry.rule in ours or not anyones),
    ]


def with_examples_in(languages: Collection[Language], card: Card, most: int | None = None) -> Card:
    """The card with its examples in these languages, or with all if none of a kind is.

    It keeps `most` bad ones at most, and as many good ones.
    """

    def chosen(examples: tuple[Example, ...]) -> tuple[Example, ...]:
        return tuple(e for e in examples if language_of(e.text) in languages) or examples

    return replace(card, bad=chosen(card.bad)[:most], good=chosen(card.good)[:most])


def _shows_original(card: Card) -> bool:
    return any(example.original is not None for example in (*card.bad, *card.good))


def only_compares(card: Card) -> bool:
    """Whether a card can judge nothing without an original or some context."""
    always_shown = bool(card.bad) and all(example.original is not None for example in card.bad)
    return always_shown and bool(_ORIGINAL.search(card.criterion))


def rules_behind(cards: Sequence[Card], contract: Contract) -> set[str]:
    """The ids that these cards name as backstops, or share a row of the ledger with."""
    ids = {card.id for card in cards}
    rows = ({*row.artifacts, *row.backstops} for row in contract.judgments)
    named = {backstop for card in cards for backstop in card.backstops}
    return named.union(*(row for row in rows if row & ids))
