from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.family import Family


@check("error")
def tier_changes_plane_d(family: Family) -> Iterator[Finding]:
    """A tier sets rules, levels or thresholds.

    A tier is a dose of review and nothing else. Rules cost no tokens, so a cheap tier has no
    reason to skip one, and a text must get the same mechanical verdict from every tier.
    """
    for tier in family.tiers:
        for key in tier.plane_d_keys:
            yield Finding(
                key.span,
                f"a tier cannot set `{key.id}`: the rules are the same at every tier",
                help="delete it; in rules.yaml, `roles`, `files` and `contexts` narrow a rule",
            )
