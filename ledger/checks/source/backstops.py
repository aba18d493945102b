"""Whether something catches what each judgment misses."""

from collections.abc import Iterator

from ledger.checks.analysis.citations import has_card, has_rule_or_person, is_a_person
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.model.family import Family


@check("error")
def missing_l_backstop(family: Family) -> Iterator[Finding]:
    """A row relies on a word list or a pattern, and names no card.

    A list cannot see new words, so a reviewer must. This holds for every row but an H row that has
    a `wordlist`, `substitution`, `regex` or `action` artifact. For an `action` rule, an H row will
    do as well. Where the list is complete, waive the check: the ledger's table then shows your
    reason, and a false backstop is worse than none.
    """
    patterns = {rule.id for rule in family.rules if rule.kind.sees_only_listed}
    actions = {rule.id for rule in family.rules if rule.kind.judges_steps}
    for row in family.judgments:
        blind = [cited for cited in row.artifacts if cited.id in patterns]
        if any(is_a_person(cited, family) for cited in row.backstops):
            blind = [cited for cited in blind if cited.id not in actions]
        caught = has_card((*row.artifacts, *row.backstops), family)
        if row.sound and row.spec.owner != "H" and blind and not caught:
            is_action = blind[0].id in actions
            missed, net = ("steps", "a card or an H row") if is_action else ("wording", "a card")
            yield Finding(
                row.span,
                f"nothing catches the {missed} that `{blind[0].id}` misses",
                help=f"name {net} as the `backstop` of {row.id}; if the list is complete, say so: "
                "`# ledger: ignore[missing-l-backstop] reason`",
                related=tuple(Related(cited.span, "sees only what it lists") for cited in blind),
            )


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


@check("warning")
def false_backstop(family: Family) -> Iterator[Finding]:
    """A row's backstop is not a rule, a card or an H row.

    A file or another machine-made judgment catches nothing by being named, and the table would
    show a safety net that is not there.
    """
    told = {f.span for c in (missing_l_backstop, missing_d_backstop) for f in c.run(family)}
    for row in family.judgments:
        for cited in () if row.span in told else row.backstops:
            idle = cited.kind in ("file", "judgment") and not is_a_person(cited, family)
            if idle and family.defines(cited):
                yield Finding(
                    cited.span,
                    f"`{cited.id}` is not a rule, a card or an H row, so it catches nothing",
                    help="name the rule or the card that does the catching",
                )
