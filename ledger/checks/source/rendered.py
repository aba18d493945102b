"""Each built `SKILL.md` against its role and tier.

Its characters are the residence tax, paid in context on every use.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ledger.checks.analysis.reach import tells_to_run
from ledger.checks.registry import check
from ledger.diagnostics import listed
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.loader.names import bare_ids
from ledger.model.family import Family, Role
from ledger.model.package import Package


@check("error")
def residence_order(family: Family, packages: Sequence[Package]) -> Iterator[Finding]:
    """A role's `SKILL.md` has fewer characters than at the tier before.

    People choose a cheaper tier to spend less, so it may never cost more context than a dearer
    one. The whole file counts, its frontmatter too. A role with a gate is let off where the dearer
    tier's passes have no card to apply, or where that tier drops `falsify`.
    """
    # Imported here, so that plain skills do not wait for the compiler.
    from ledger.compiler.protocol import must_grow

    if family.unread & {"card", "judgment"}:
        return
    contract = family.contract
    for cheap, dear in pairwise(packages):
        tiers = cheap.tier, dear.tier
        # A dose out of order has its own finding, and the length only follows it.
        in_order = all(t.sound for t in tiers) and tiers[0].spec.passes <= tiers[1].spec.passes
        if dear.role.gated and not must_grow(contract, dear.role.spec, *(t.spec for t in tiers)):
            continue
        if cheap.role.id == dear.role.id and in_order and dear.residence_tax < cheap.residence_tax:
            yield Finding(
                _first_line_of(dear.role),
                f"`{dear.role.id}` has {cheap.residence_tax:,} characters at `{cheap.tier.id}`, "
                f"and only {dear.residence_tax:,} at the dearer `{dear.tier.id}`",
                help=_remedy(cheap, dear),
            )


def _remedy(cheap: Package, dear: Package) -> str:
    if cheap.residence_tax - dear.residence_tax <= len(cheap.name) - len(dear.name):
        return (
            f"only the name `{cheap.name}` is longer: call {{{{ protocol() }}}} in a SKILL.md.j2, "
            "since it grows with the dose, or use suffixes of rising length in tiers.yaml"
        )
    return f"shorten what only `{cheap.tier.id}` gets, here or in tiers.yaml"


@check("error")
def residence_budget(family: Family, packages: Sequence[Package]) -> Iterator[Finding]:
    """A `SKILL.md` has more characters than `budgets.skill_characters` allows.

    Whatever an agent needs only at times is cheaper in a guide or on a card, which it reads on
    demand.
    """
    budget = family.skill_characters
    over = (package for package in packages if budget and package.residence_tax > budget)
    for _, group in groupby(over, key=lambda package: package.role.id):
        heavy = list(group)
        sizes = ", ".join(f"{package.residence_tax:,} in `{package.name}`" for package in heavy)
        yield Finding(
            _first_line_of(heavy[0].role),
            f"`SKILL.md` is over the budget of {budget:,} characters: {sizes}",
            help="move detail to references/, or raise `budgets.skill_characters` in family.yaml",
        )


def _first_line_of(role: Role) -> Span:
    file = role.files.get(f"{SKILL_FILE}.j2") or role.files[SKILL_FILE]
    return file.as_text().line_span()


@check("warning")
def missing_protocol(family: Family, packages: Sequence[Package]) -> Iterator[Finding]:
    """A role has a `mode`, and its `SKILL.md` never says to run the gate, at some tier.

    The package ships the gate and passes its assertions, yet no agent is told to run it. A tier
    with a pass must name `gate.py review`; one without may name `gate.py check`.
    """
    for _, group in groupby(packages, key=lambda package: package.role.id):
        built = list(group)
        role, silent = built[0].role, [p.tier.id for p in built if not _starts_gate(p, family)]
        if not (role.spec.mode and silent):
            continue
        where = f" at {listed(silent)}" if len(silent) < len(built) else ""
        rename = "" if f"{SKILL_FILE}.j2" in role.files else "rename this file to SKILL.md.j2, and "
        yield Finding(
            _first_line_of(role),
            f"`{role.id}` has a mode, but nothing tells an agent to run its gate{where}",
            help=f"{rename}call {{{{ protocol() }}}} where the steps belong",
        )


def _starts_gate(package: Package, family: Family) -> bool:
    has_cards = any(card.spec.applies_to(package.role.id) for card in family.cards)
    reviews = has_cards and package.tier.spec.passes
    return tells_to_run(package, "review" if reviews else "check|review")


@check("error")
def card_at_zero_dose(family: Family, packages: Sequence[Package]) -> Iterator[Finding]:
    """The `SKILL.md` of a tier with no passes names a card.

    No reviewer runs at that tier, so the card's name promises a check that nobody makes.
    """
    for package in packages:
        if package.tier.spec.passes or not package.tier.sound:
            continue
        named = dict.fromkeys(id for id, _ in bare_ids(package.skill_text))
        for card in filter(family.declared["card"].__contains__, named):
            for span in _origins(card, package, family):
                yield Finding(
                    span,
                    f"`{card}` is named at `{package.tier.id}`, where no reviewer reads it",
                    help="put the mention inside `{% if tier.passes %}`, or reword it",
                )


def _origins(card: str, package: Package, family: Family) -> list[Span]:
    """Of the places that cite the card, those that the rendered text came from."""
    template = _first_line_of(package.role)
    blocks = (family.files.get(name) for name in package.blocks.get(SKILL_FILE, ()))
    paths = {template.path, *(block.path for block in blocks if block)}
    cited = [citation.span for citation in family.citations if citation.id == card]
    calls = {(c.span.path, c.span.line) for c in package.citations if c.id == card}
    lines = [line for line in package.skill_text.splitlines() if card in dict(bare_ids(line))]
    written = sorted(span for span in cited if span.path in paths)
    shown = [span for span in written if any(_could_give(span, line) for line in lines)]
    ran = [span for span in shown if "card(" not in span.before or (span.path, span.line) in calls]
    values = [s for s in cited if s.path.endswith(("family.yaml", "tiers.yaml"))]
    return ran or shown or sorted(values)[:1] or [template]


def _could_give(span: Span, rendered: str) -> bool:
    """Whether the fixed text on either side of a citation stands in a rendered line."""
    before = re.sub(r".*[}%]\}|\{[{%].*", "", span.before)
    in_code = re.search(r"\{[{%](?!.*[}%]\})", span.before)
    after = re.split(r"[}%]\}", span.after, maxsplit=1)[-1] if in_code else span.after
    after = re.split(r"\{[{%#]", after)[0]
    return before.strip() in rendered and after.strip() in rendered
