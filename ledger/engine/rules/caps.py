"""`max_findings`, which caps what is shown.

Whatever takes findings away, as a baseline or a ruling does, must see all of them first.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..base.contract import Rule
from ..base.findings import Verdict

_KEY = "max_findings"


def caps_of(rules: Iterable[Rule]) -> dict[str, int]:
    return {rule.id: rule.options[_KEY] for rule in rules if _KEY in rule.options}


def uncapped(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(
        replace(rule, options={key: value for key, value in rule.options.items() if key != _KEY})
        for rule in rules
    )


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
