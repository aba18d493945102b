from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.family import Family


@check("warning")
def unapplied_cards(family: Family) -> Iterator[Finding]:
    """The family has cards, and no tier has a pass.

    No reviewer ever applies a card, so each row that counts on one has no safety net.
    """
    if family.cards and all(tier.sound and tier.spec.passes == 0 for tier in family.tiers):
        last = family.tiers[-1]
        yield Finding(
            last.place.at("passes").span,
            "every tier has 0 passes, so no reviewer ever applies a card",
            help=f"give `{last.id}` a pass",
        )
