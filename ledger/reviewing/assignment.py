"""Which role of a source does the work, and at which tier."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.contract import Contract, Installation, Role, Tier
from ledger.engine.base.errors import UsageError
from ledger.engine.review.dose import Dose
from ledger.model.family import Family


@dataclass(frozen=True)
class Assignment:
    """A role of a family at one tier, with the review that it gets there."""

    family: Family
    contract: Contract
    #: None where the family has no checker. Every rule and card then applies.
    role: Role | None
    tier: Tier
    dose: Dose

    @property
    def role_name(self) -> str | None:
        return self.role.name if self.role else None


@dataclass(frozen=True)
class Unbuilt(Installation):
    """What the engine takes for a package, made from a source. Its home is its scripts' folder."""

    @property
    def scripts(self) -> Path:
        return self.home


def reviewer_of(family: Family, role: str | None, tier: str | None) -> Assignment:
    """A role that only reports, whatever its mode. By default it is the family's checker."""
    chosen = _role(family, role, "check")
    contract = family.contract
    level = _tier(contract.tiers, tier)
    name = chosen.name if chosen else None
    cards = tuple(card for card in contract.cards if card.applies_to(name))
    dose = Dose(cards, level.passes, writes=False, falsify=level.falsify)
    return Assignment(family, contract, chosen, level, dose)


def writer_of(family: Family, role: str | None, tier: str | None) -> Assignment:
    chosen = _role(family, role, "write")
    if not chosen or chosen.mode not in ("write", "compose"):
        writers = [each.id for each in family.roles if each.spec.mode in ("write", "compose")]
        fault = f"`{role}` does not write" if role else f"`{family.name}` has no role that rewrites"
        mend = "give a role `mode: write` in family.yaml"
        raise UsageError(fault, f"use --role {listed(writers, 'or')}" if writers else mend)
    contract = family.contract
    built = [each for each in contract.tiers if each.name in chosen.tiers] or contract.tiers[-1:]
    level = _tier(built, tier)
    return Assignment(family, contract, chosen, level, Dose.of(contract, chosen, level))


def _role(family: Family, name: str | None, mode: str) -> Role | None:
    roles = {role.id: role.spec for role in family.roles}
    if name is not None:
        if name not in roles:
            raise UsageError(f"`{family.name}` has no role `{name}`", _choices(name, [*roles]))
        return roles[name]
    able = [role for role in roles.values() if role.mode == mode]
    if len(able) > 1:
        names = listed((role.name for role in able), "or")
        raise UsageError(f"`{family.name}` has several roles that {mode}", f"use --role {names}")
    return able[0] if able else None


def _tier(tiers: Sequence[Tier], name: str | None) -> Tier:
    """The tier of this name, or else the cheapest with a review."""
    if name is None:
        return next((tier for tier in tiers if tier.passes), tiers[0])
    by_name = {tier.name: tier for tier in tiers}
    if name not in by_name:
        raise UsageError(f"there is no tier `{name}`", _choices(name, [*by_name]))
    return by_name[name]


def _choices(given: str, names: Sequence[str]) -> str | None:
    return did_you_mean(nearest(given, names), f"use {listed(names, 'or')}" if names else None)
