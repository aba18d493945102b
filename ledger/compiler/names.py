"""Which packages a family has, and what each is called."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.engine.base.findings import Finding
from ledger.model.family import Family, Role, Tier

_ONE_FOLDER = re.compile(r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]{0,199}")


@dataclass(frozen=True)
class Slot:
    """One role at one tier."""

    name: str
    role: Role
    tier: Tier


def slots_of(family: Family, role: Role) -> list[Slot]:
    """A role's packages, cheapest first."""
    if not role.spec.tiers:
        tier = family.tiers[-1]
        return [Slot(_name(family, role, tier, suffix=""), role, tier)]
    tiers = (tier for tier in family.tiers if tier.id in role.spec.tiers)
    return [Slot(_name(family, role, tier, tier.spec.suffix), role, tier) for tier in tiers]


def first_bad_name(family: Family, slots: Sequence[Slot]) -> Iterator[Finding]:
    """The first unusable or repeated name, since one wrong pattern or suffix spoils many."""
    seen: dict[str, Slot] = {}
    for slot in slots:
        suffix = slot.tier.place.parts.get("suffix")
        pattern = family.place.parts.get("package_name")
        other = seen.setdefault(slot.name.casefold(), slot)
        if not _ONE_FOLDER.fullmatch(slot.name):
            culprit = pattern if _ONE_FOLDER.fullmatch(f"x{slot.tier.spec.suffix}") else suffix
            yield Finding(
                culprit.span if culprit else slot.role.span,
                f"`{slot.name}` cannot be the name of a folder inside the output",
                help="use letters, digits and hyphens",
                id="schema",
            )
            return
        if other is not slot:
            same_suffix = (
                other.role is slot.role and other.tier.spec.suffix == slot.tier.spec.suffix
            )
            culprit = suffix if same_suffix else pattern
            yield Finding(
                culprit.span if culprit else slot.tier.span,
                f"{_describe(other)} and {_describe(slot)} would both be called `{slot.name}`",
                help="give each tier its own suffix, and keep {role} and {suffix} in package_name",
                id="duplicate-id",
            )
            return


def _name(family: Family, role: Role, tier: Tier, suffix: str) -> str:
    fields = {"family": family.name, "role": role.id, "tier": tier.id, "suffix": suffix}
    return re.sub(r"\{(\w+)\}", lambda field: fields.get(field[1], field[0]), family.package_name)


def _describe(slot: Slot) -> str:
    return f"`{slot.role.id}` at `{slot.tier.id}`"
