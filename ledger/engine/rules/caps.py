"""`max_findings`, which caps what is shown.

Whatever takes findings away, as a baseline or a ruling does, must see all of them first.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..base.contract import Rule
from ..base.findings import Verdict
from .kinds import kind_of


def caps_of(rules: Iterable[Rule]) -> dict[str, int]:
    return {rule.id: cap for rule in rules if (cap := kind_of(rule).max_findings)}


def uncapped(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    kinds = map(kind_of, rules)
    return tuple(k.setting("max_findings", None) if k.max_findings else k.rule for k in kinds)


def capped(verdict: Verdict, caps: Mapping[str, int]) -> Verdict:
    """The verdict on one text, with no more findings of a rule than its cap."""
    if not caps:
        return verdict
    seen: Counter[str] = Counter()
    kept = []
    for finding in verdict.findings:
        seen[finding.id] += 1
        if finding.id not in caps or seen[finding.id] <= caps[finding.id]:
            kept.append(finding)
    return replace(verdict, findings=tuple(kept))
