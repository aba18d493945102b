"""What a call used, as a server or a client reports it. A figure that is no figure is unknown."""

from typing import Any

_IMPLAUSIBLE = 10**12


def amount(value: Any) -> Any:
    """The value if it can be a count or a cost, else None."""
    return value if type(value) in (int, float) and 0 <= value < _IMPLAUSIBLE else None


def total(usage: object, *names: str) -> int | None:
    """The sum of those of these counts that are given."""
    given = [usage.get(name) for name in names] if isinstance(usage, dict) else []
    counts = [amount(count) for count in given if count is not None]
    return int(sum(counts)) if counts and None not in counts else None
