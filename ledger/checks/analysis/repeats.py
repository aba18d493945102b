"""One cause, one finding."""

from collections.abc import Sequence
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
