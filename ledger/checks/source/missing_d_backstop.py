from collections.abc import Iterator

from ledger.checks.analysis.means import has_card, has_rule_or_person
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.family import Family


@check("error")
def missing_d_backstop(family: Family) -> Iterator[Finding]:
    """A card, or an L row with no card, names neither a rule nor an H row.

    A reviewer can overlook anything. Name the rule that would still catch the plain cases, or
    where no rule can help, the row in which a person looks. Another card will not do.
    """
    for card in family.cards:
        if card.sound and not has_rule_or_person(card.backstops, family):
            yield Finding(
                card.span,
                f"nothing catches what a reviewer of `{card.id}` overlooks",
                help="give the card a `Backstop` field that names a rule or an H row",
            )
    for row in family.judgments:
        unaided = row.sound and row.spec.owner == "L" and not has_card(row.artifacts, family)
        if unaided and not has_rule_or_person((*row.artifacts, *row.backstops), family):
            yield Finding(
                row.span,
                f"nothing catches a model's mistake in `{row.id}`",
                help="name a rule or an H row as its `backstop`",
            )
