"""Whether the tiers are rising doses of review, and nothing else."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.checks.analysis.reach import Reach
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.model.family import Family
from ledger.model.package import Package


@check("error")
def dosage_order(family: Family) -> Iterator[Finding]:
    """`passes` falls from one tier to the next.

    Tiers are listed cheapest first, and the last one holds the contract. A dearer tier that
    reviews less would charge more for less.
    """
    for cheap, dear in pairwise(tier for tier in family.tiers if tier.sound):
        if dear.spec.passes < cheap.spec.passes:
            yield Finding(
                dear.place.at("passes").span,
                f"`passes` falls from {cheap.spec.passes} at `{cheap.id}` "
                f"to {dear.spec.passes} at `{dear.id}`",
                help="list the tiers cheapest first",
                related=(Related(cheap.place.at("passes").span, "the tier before"),),
            )


@check("warning")
def unapplied_cards(family: Family, packages: Sequence[Package] | None = None) -> Iterator[Finding]:
    """No reviewer ever applies a card: no tier has a pass, or none of the card's roles is reviewed.

    Each row that counts on the card has no safety net.
    """
    if family.cards and all(tier.sound and tier.spec.passes == 0 for tier in family.tiers):
        last = family.tiers[-1]
        yield Finding(
            last.place.at("passes").span,
            "every tier has 0 passes, so no reviewer ever applies a card",
            help=f"give `{last.id}` a pass",
        )
        return
    reach = Reach(family, packages)
    for card in family.cards:
        if gap := reach.gap_of(card, None):
            waiver = "`<!-- ledger: ignore[unapplied-cards] reason -->`"
            message = f"no reviewer ever applies `{card.id}`: {gap.cause}"
            yield Finding(card.span, message, f"{gap.remedy}, or say why not: {waiver}")


@check("error")
def tier_changes_plane_d(family: Family) -> Iterator[Finding]:
    """A tier sets rules, levels or thresholds.

    A tier is a dose of review and nothing else. Rules cost no tokens, so a cheap tier has no
    reason to skip one, and a text must get the same mechanical verdict from every tier.
    """
    for tier in family.tiers:
        for key in tier.plane_d_keys:
            yield Finding(
                key.span,
                f"a tier cannot set `{key.id}`: the rules are the same at every tier",
                help="delete it; in rules.yaml, `roles`, `files` and `contexts` narrow a rule",
            )
