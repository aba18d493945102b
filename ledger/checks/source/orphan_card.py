from collections.abc import Iterator

from ledger.checks.analysis.means import claimed
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.family import Family


@check("error")
def orphan_card(family: Family) -> Iterator[Finding]:
    """A card is no row's artifact or backstop.

    Reviewers spend tokens on it, yet the ledger does not show the judgment that they make.
    """
    if "judgment" in family.unread:
        return
    cited = (cited for row in family.judgments for cited in (*row.artifacts, *row.backstops))
    used = claimed(cited, family)
    for card in family.cards:
        if card.id not in used:
            yield Finding(
                card.span,
                f"no judgment uses `{card.id}`",
                help="list it as an artifact or a backstop in ledger.yaml, or delete it",
            )
