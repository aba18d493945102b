"""The residence tax: the characters of a `SKILL.md`, paid in context on every use."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ledger.checks.registry import check
from ledger.compiler.home import contract_of
from ledger.compiler.protocol import must_grow
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.model.family import Family, Role
from ledger.model.package import Package


@check("error")
def residence_order(family: Family, packages: Sequence[Package]) -> Iterator[Finding]:
    """A role's `SKILL.md` has fewer characters than at the tier before.

    People choose a cheaper tier to spend less, so it may never cost more context than a dearer
    one. The whole file counts, its frontmatter too. A role with a gate is let off where the dearer
    tier's passes have no card to apply, or where that tier drops `falsify`.
    """
    if family.unread & {"card", "judgment"}:
        return
    contract = contract_of(family)
    for cheap, dear in pairwise(packages):
        tiers = cheap.tier, dear.tier
        # A dose out of order has its own finding, and the length only follows it.
        in_order = all(t.sound for t in tiers) and tiers[0].spec.passes <= tiers[1].spec.passes
        if dear.role.gated and not must_grow(contract, dear.role.spec, *(t.spec for t in tiers)):
            continue
        if cheap.role.id == dear.role.id and in_order and dear.residence_tax < cheap.residence_tax:
            yield Finding(
                first_line_of(dear.role),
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
            first_line_of(heavy[0].role),
            f"`SKILL.md` is over the budget of {budget:,} characters: {sizes}",
            help="move detail to references/, or raise `budgets.skill_characters` in family.yaml",
        )


def first_line_of(role: Role) -> Span:
    file = role.files.get(f"{SKILL_FILE}.j2") or role.files[SKILL_FILE]
    return SourceText(file.path, file.data.decode("utf-8-sig", errors="replace")).line_span()
