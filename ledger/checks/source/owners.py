"""Who owns what: rules and cards that no row accounts for, and rows whose owner does not fit."""

from collections.abc import Iterator

from ledger.checks.analysis.citations import claimed, is_guide, is_script, is_unidentified
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.model.family import Family, Judgment
from ledger.model.places import Citation

_MECHANICAL, _JUDGED = "a rule or a script", "a card or a guide"
_NEEDS = {"D": [_MECHANICAL], "L": [_JUDGED], "H": []}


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


@check("error")
def owner_mismatch(family: Family) -> Iterator[Finding]:
    """A row's artifacts do not fit its owner.

    D needs a rule or a script, and no card. L needs a card or a guide, and no rule. D->L and L->D
    need at least one of each sort. H may have nothing but `ask` rules. Backstops do not count.
    """
    for row in family.judgments:
        owner, at = row.spec.owner, row.place.at("owner").span
        if not row.sound:
            continue
        if misfits := [cited for cited in row.artifacts if _is_ruled_out(cited, owner, family)]:
            yield Finding(
                at,
                f"`{row.id}` belongs to {owner}, and cannot have the {misfits[0].kind} "
                f"`{misfits[0].id}` as an artifact",
                help="a person's row may list only rules whose level is `ask`"
                if owner == "H"
                else "make it the `backstop`, or if both planes decide, write D->L or L->D",
                related=tuple(Related(cited.span, "the artifact") for cited in misfits),
            )
        elif lacking := _lacking(row, family):
            yield Finding(
                at,
                f"`{row.id}` belongs to {owner}, so it needs {' and '.join(lacking)}",
                help="list it under `artifact`, or change the owner",
            )


def _is_ruled_out(cited: Citation, owner: str, family: Family) -> bool:
    if not family.defines(cited):
        return False
    if owner == "H":
        rule = family.declared["rule"].get(cited.id)
        return rule is None or (rule.sound and rule.spec.level != "ask")
    return (owner, cited.kind) in (("D", "card"), ("L", "rule"))


def _lacking(row: Judgment, family: Family) -> list[str]:
    if any(is_unidentified(cited, family) and cited.kind != "file" for cited in row.artifacts):
        return []
    present = {
        _MECHANICAL: any(cited.kind == "rule" or is_script(cited) for cited in row.artifacts),
        _JUDGED: any(cited.kind == "card" or is_guide(cited) for cited in row.artifacts),
    }
    return [sort for sort in _NEEDS.get(row.spec.owner, present) if not present[sort]]
