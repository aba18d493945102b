"""Which packages a family has, and what each is called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.engine.base.findings import Finding
from ledger.engine.base.placeholders import filled
from ledger.model.family import Family, Role, Tier

_ONE_FOLDER = re.compile(r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]{0,199}")


@dataclass(frozen=True)
class Variant:
    """One role at one tier: what a package is built from."""

    name: str
    role: Role
    tier: Tier


def variants_of(family: Family, role: Role) -> list[Variant]:
    """A role's packages, cheapest first."""
    if not role.spec.tiers:
        tier = family.tiers[-1]
        return [Variant(_name(family, role, tier, suffix=""), role, tier)]
    tiers = (tier for tier in family.tiers if tier.id in role.spec.tiers)
    return [Variant(_name(family, role, tier, tier.spec.suffix), role, tier) for tier in tiers]


def skills_by_role(family: Family) -> dict[str, list[str]]:
    """The names of each role's packages."""
    return {role.id: [v.name for v in variants_of(family, role)] for role in family.roles}


def first_bad_name(family: Family, variants: Sequence[Variant]) -> Finding | None:
    """The first unusable or repeated name, since one wrong pattern or suffix spoils many."""
    seen: dict[str, Variant] = {}
    for variant in variants:
        suffix = variant.tier.place.parts.get("suffix")
        pattern = family.place.parts.get("package_name")
        other = seen.setdefault(variant.name.casefold(), variant)
        if not _ONE_FOLDER.fullmatch(variant.name):
            culprit = pattern if _ONE_FOLDER.fullmatch(f"x{variant.tier.spec.suffix}") else suffix
            return Finding(
                culprit.span if culprit else variant.role.span,
                f"`{variant.name}` cannot be the name of a folder inside the output",
                help="use letters, digits and hyphens",
                id="schema",
            )
        if other is not variant:
            same_suffix = (
                other.role is variant.role and other.tier.spec.suffix == variant.tier.spec.suffix
            )
            culprit = suffix if same_suffix else pattern
            both = " and ".join(f"`{v.role.id}` at `{v.tier.id}`" for v in (other, variant))
            return Finding(
                culprit.span if culprit else variant.tier.span,
                f"{both} would both be called `{variant.name}`",
                help="give each tier its own suffix, and keep {role} and {suffix} in package_name",
                id="duplicate-id",
            )
    return None


def _name(family: Family, role: Role, tier: Tier, suffix: str) -> str:
    fields = {"family": family.name, "role": role.id, "tier": tier.id, "suffix": suffix}
    return filled(family.package_name, fields)
