"""Wording that many messages share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

#: The ids of findings about input that could not be read. No setting or waiver silences one.
FAULT_IDS = frozenset({"unreadable", "syntax", "schema", "template", "duplicate-id"})


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was probably meant."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def did_you_mean(meant: str | None, otherwise: str | None = None) -> str | None:
    return f"did you mean `{meant}`?" if meant else otherwise


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    """Names in backticks, as in a sentence: `a`, `b` and `c`."""
    *rest, last = [f"`{name}`" for name in names]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def first_of(names: Sequence[str], most: int) -> str:
    """Names between commas, with `...` in place of any past the `most`."""
    return ", ".join(names if len(names) <= most else [*names[:most], "..."])
