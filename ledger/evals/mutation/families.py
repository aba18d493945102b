"""Ways to weaken a ledger or a dose by one step."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from ledger.evals.mutation.mutants import BrokenFamily, Mutant
from ledger.model.family import Card, Family, Judgment, Tier

Backed = TypeVar("Backed", Card, Judgment)
Item = TypeVar("Item")

_SPARE = "keep this backstop if it is true: no check requires it, so none would miss it"
_DOSE = "no example can show a dose; commit the built SKILL.md files, and run `build --check`"


def broken_families(family: Family) -> Iterator[BrokenFamily]:
    for row in family.judgments:
        for mutant, bare_row in _remove_backstops(row):
            yield BrokenFamily(
                mutant, replace(family, judgments=_swap(family.judgments, row, bare_row))
            )
    for card in family.cards:
        for mutant, bare_card in _remove_backstops(card):
            yield BrokenFamily(mutant, replace(family, cards=_swap(family.cards, card, bare_card)))
    # With no card, or no tier of the author's, every dose is the same.
    for tier in family.tiers if family.cards and "tiers.yaml" in family.files else ():
        for mutant, other in _change_doses(tier):
            yield BrokenFamily(mutant, replace(family, tiers=_swap(family.tiers, tier, other)))


def _remove_backstops(owner: Backed) -> Iterator[tuple[Mutant, Backed]]:
    for backstop in owner.backstops:
        kept = tuple(other for other in owner.backstops if other.id != backstop.id)
        spec = replace(owner.spec, backstops=tuple(other.id for other in kept))
        change = f"remove the backstop `{backstop.id}`"
        mutant = Mutant("remove-backstop", owner.id, backstop.span, change, _SPARE)
        yield mutant, replace(owner, spec=spec, backstops=kept)


def _change_doses(tier: Tier) -> Iterator[tuple[Mutant, Tier]]:
    spec, at = tier.spec, tier.place.at
    for passes in (spec.passes - 1, spec.passes + 1):
        if passes >= 0:
            change = f"change passes from {spec.passes} to {passes}"
            mutant = Mutant("change-dose", tier.id, at("passes").span, change, _DOSE)
            yield mutant, replace(tier, spec=replace(spec, passes=passes))
    if spec.falsify:
        mutant = Mutant("change-dose", tier.id, at("falsify").span, "turn falsify off", _DOSE)
        yield mutant, replace(tier, spec=replace(spec, falsify=False))


def _swap(items: tuple[Item, ...], old: Item, new: Item) -> tuple[Item, ...]:
    return tuple(new if item is old else item for item in items)
