"""Rules and cards that no row of the ledger accounts for."""

from collections.abc import Iterator

from ledger.checks.analysis.citations import claimed
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.family import Family


@check("error")
def orphan_rule(family: Family) -> Iterator[Finding]:
    """A rule is no row's artifact.

    It runs on every document, yet nobody has said what it decides or what catches the cases that
    it misses. Being a backstop, or being named in a comment or a note, gives it no owner.
    """
    if "judgment" in family.unread:
        return
    owned = claimed((cited for row in family.judgments for cited in row.artifacts), family)
    for rule in family.rules:
        if rule.id not in owned:
            yield Finding(
                rule.span,
                f"no judgment owns `{rule.id}`",
                help="list it as an artifact in ledger.yaml, or delete it",
            )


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
