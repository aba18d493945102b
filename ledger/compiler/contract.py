"""A family's contract: what the engine runs, without positions in the source."""

from ledger.engine.base.contract import Contract
from ledger.model.family import Family


def contract_of(family: Family) -> Contract:
    return Contract(
        family.name,
        family.version,
        rules=tuple(rule.spec for rule in family.rules),
        cards=tuple(card.spec for card in family.cards),
        judgments=tuple(row.spec for row in family.judgments),
        tiers=tuple(tier.spec for tier in family.tiers),
        roles=tuple(role.spec for role in family.roles if role.gated),
        lenses=dict(family.lenses),
        voice=family.voice,
        rubric=family.rubric,
    )
