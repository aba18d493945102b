"""One cause, one finding."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from ledger.engine.base.findings import Finding, Related

#: Up to this many are easier to read one by one.
MOST_APART = 4


def as_one(findings: Sequence[Finding]) -> Sequence[Finding]:
    """Many findings with one remedy as the first of them, which lists the places of the rest."""
    if len(findings) <= MOST_APART:
        return findings
    first, *others = findings
    related = tuple(Related(other.span, other.message) for other in others)
    message = f"{first.message} (and {len(others):,} more like it)"
    return [replace(first, message=message, related=related)]


def by_cause(findings: Iterable[Finding], cause: Callable[[Finding], Hashable]) -> list[Finding]:
    """The findings, with many that have the same cause as one."""
    groups: dict[Hashable, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[cause(finding)].append(finding)
    return [finding for group in groups.values() for finding in as_one(group)]
