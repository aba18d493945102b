from collections.abc import Iterator
from itertools import pairwise

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.model.family import Family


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
