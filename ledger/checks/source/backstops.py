"""Whether something really catches what each judgment misses, for every role."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.checks.analysis.citations import has_card, has_rule_or_person, is_a_person
from ledger.checks.analysis.reach import Gap, Reach
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Span
from ledger.model.family import Family, Judgment, Role
from ledger.model.package import Package
from ledger.model.places import Citation

Packages = Sequence[Package] | None


@check("error")
def missing_l_backstop(family: Family, packages: Packages = None) -> Iterator[Finding]:
    """A row relies on a word list or a pattern, and no card catches what that misses.

    A list cannot see new words, so a reviewer must. This holds for every row but an H row that has
    a rule which sees only the terms, patterns or steps that it lists, whatever its kind. For each
    role that runs the rule, some tier must review that role's text with the card. For an `action`
    rule, any card that a review applies will do, and so will an H row. Where the list is complete,
    waive the check: the ledger's table then shows your reason, and a false backstop is worse than
    none.
    """
    reach = Reach(family, packages)
    for row in family.judgments:
        if row.sound and row.spec.owner != "H" and (finding := _blind_spot(row, reach)):
            yield finding


def _blind_spot(row: Judgment, reach: Reach) -> Finding | None:
    family, rules = reach.family, reach.family.declared["rule"]
    blind = [c for c in row.artifacts if c.id in rules and rules[c.id].kind.sees_only_listed]
    cards = [cited for cited in (*row.artifacts, *row.backstops) if has_card([cited], family)]
    people = [cited for cited in row.backstops if is_a_person(cited, family)]
    for cited in blind:
        is_action = rules[cited.id].kind.judges_steps
        nets = [*cards, *people] if is_action else cards
        missed, net = ("steps", "a card or an H row") if is_action else ("wording", "a card")
        message = f"nothing catches the {missed} that `{cited.id}` misses"
        waiver = "if the list is complete, say so: `# ledger: ignore[missing-l-backstop] reason`"
        if not nets:
            help = f"name {net} as the `backstop` of {row.id}; {waiver}"
            related = (Related(each.span, "sees only what it lists") for each in blind)
            return Finding(row.span, message, help, related=tuple(related))
        roles = [] if is_action else reach.roles_of([cited])
        answered = [role for role in roles if _answers_for(row, cited, role, family)]
        if finding := _hole(row.span, message, waiver, nets, answered if roles else [None], reach):
            return finding
    return None


def _answers_for(row: Judgment, cited: Citation, role: Role, family: Family) -> bool:
    """Whether a row answers for a rule in a role: the role is the row's, or is no other owner's."""
    owners = (other for other in family.judgments if cited.id in other.spec.artifacts)
    return row.spec.applies_to(role.id) or not any(o.spec.applies_to(role.id) for o in owners)


@check("error")
def missing_d_backstop(family: Family, packages: Packages = None) -> Iterator[Finding]:
    """A card, or an L row with no card, has neither a rule nor an H row behind it.

    A reviewer can overlook anything. Name the rule that would still catch the plain cases, or
    where no rule can help, the row in which a person looks. Another card will not do. Nor will a
    rule that is for other roles, or that needs an original which the role never has, nor, behind a
    card, one that only labels sections. One whose `files` cannot match the file that the role
    delivers gets a warning.
    """
    reach = Reach(family, packages)
    for card in family.cards:
        if not card.sound:
            continue
        nets = [cited for cited in card.backstops if has_rule_or_person([cited], family)]
        nets = [cited for cited in nets if not _only_labels(cited, family)]
        message = f"nothing catches what a reviewer of `{card.id}` overlooks"
        roles = [role for role in family.roles if not reach.gap_of(card, role)]
        waiver = _or_waive("<!-- ledger: ignore[missing-d-backstop] reason -->")
        if not nets:
            help = "give the card a `Backstop` field that names an H row, or a rule that can fail"
            yield Finding(card.span, message, help)
        elif finding := _hole(card.span, message, waiver, nets, roles, reach):
            yield finding
    for row in family.judgments:
        if not row.sound or row.spec.owner != "L" or has_card(row.artifacts, family):
            continue
        nets = [c for c in (*row.artifacts, *row.backstops) if has_rule_or_person([c], family)]
        message = f"nothing catches a model's mistake in `{row.id}`"
        waiver = _or_waive("# ledger: ignore[missing-d-backstop] reason")
        if not nets:
            yield Finding(row.span, message, "name a rule or an H row as its `backstop`")
        elif finding := _hole(row.span, message, waiver, nets, _roles_of(row, reach), reach):
            yield finding


@check("warning")
def false_backstop(family: Family, packages: Packages = None) -> Iterator[Finding]:
    """A row's backstop is not a rule, a card or an H row, or does not run where the row does.

    A file or another machine-made judgment catches nothing by being named, and nor does a rule or
    a card that never meets the role's text. The table would show a safety net that is not there.
    """
    reach = Reach(family, packages)
    errors = (missing_l_backstop, missing_d_backstop)
    told = {finding.span for error in errors for finding in error.run(family, packages)}
    for row in family.judgments:
        nets = []
        for cited in () if row.span in told else row.backstops:
            if cited.kind in ("rule", "card") or is_a_person(cited, family):
                nets.append(cited)
            elif family.defines(cited):
                yield Finding(
                    cited.span,
                    f"`{cited.id}` is not a rule, a card or an H row, so it catches nothing",
                    help="name the rule or the card that does the catching",
                )
        message, roles = f"no backstop of `{row.id}` runs", _roles_of(row, reach)
        waiver = _or_waive("# ledger: ignore[false-backstop] reason")
        if nets and row.sound and (hole := _hole(row.span, message, waiver, nets, roles, reach)):
            yield hole


def _only_labels(cited: Citation, family: Family) -> bool:
    rule = family.declared["rule"].get(cited.id)
    return bool(rule and rule.sound and rule.kind.classifier)


def _roles_of(row: Judgment, reach: Reach) -> list[Role]:
    """The roles with a gate for whose text the row's judgment is made."""
    rules = reach.family.declared["rule"]
    on_text = [c for c in row.artifacts if not (c.id in rules and rules[c.id].kind.judges_steps)]
    roles = reach.roles_of(on_text)
    return [role for role in roles if role.gated and row.spec.applies_to(role.id)]


def _hole(
    at: Span,
    message: str,
    waiver: str,
    nets: Sequence[Citation],
    roles: Iterable[Role | None],
    reach: Reach,
) -> Finding | None:
    """A finding for a role that none of the nets reaches. A certain gap comes first."""
    holes: list[tuple[Role | None, list[Gap]]] = []
    for role in roles:
        gaps = [gap for cited in nets if (gap := reach.gap_as_backstop(cited, role))]
        if len(gaps) == len(nets):
            holes.append((role, gaps))
    if not holes:
        return None
    role, gaps = max(holes, key=lambda hole: all(gap.certain for gap in hole[1]))
    related = (Related(cited.span, gap.cause) for cited, gap in zip(nets, gaps, strict=True))
    return Finding(
        at,
        f"{message}{f' in `{role.id}`' if role else ''}: {gaps[0].cause}",
        help=f"{gaps[0].remedy}, or name another backstop; {waiver}",
        related=tuple(related),
        level="error" if all(gap.certain for gap in gaps) else "warning",
    )


def _or_waive(comment: str) -> str:
    return f"if none is needed, say why: `{comment}`"
