"""Which differences are more than chance, when thousands are looked at. The unit is the page."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple, TypeVar

FALSE_DISCOVERY_RATE = 0.05

Key = TypeVar("Key")
#: Under chance alone, the probability of each count or a higher one, from a count of 0 up.
Tails = tuple[float, ...]


class Significance(NamedTuple):
    """A count, and how likely chance alone is to give it."""

    observed: int
    tails: Tails

    @property
    def p(self) -> float:
        return self.tails[self.observed]


def paired(machine_only: int, human_only: int) -> Significance:
    """The sign test, on the pairs in which just one version shows the habit."""
    return Significance(machine_only, _coin_tails(machine_only + human_only))


def unpaired(machine: int, human: int, machine_pages: int, human_pages: int) -> Significance:
    """Fisher's exact test."""
    return Significance(machine, _urn_tails(machine + human, machine_pages, human_pages))


def discoveries(tests: Mapping[Key, Significance]) -> list[Key]:
    """Benjamini and Hochberg's rule, counting each test only for the p-values that it can reach.

    Most habits stand on too few pages ever to be significant, and so cost the others nothing.
    """
    shapes = Counter(test.tails for test in tests.values())
    ascending = [(sorted(tails), times) for tails, times in shapes.items()]
    observed = sorted(test.p for test in tests.values())

    def expected_by_chance(p: float) -> float:
        return sum(
            times * tails[n - 1] for tails, times in ascending if (n := bisect_right(tails, p))
        )

    levels = (p for p in set(observed) if p <= FALSE_DISCOVERY_RATE)
    passing = (
        p
        for p in levels
        if expected_by_chance(p) <= FALSE_DISCOVERY_RATE * bisect_right(observed, p)
    )
    cut = max(passing, default=-1.0)
    return [key for key, test in tests.items() if test.p <= cut]


@lru_cache(maxsize=1024)
def _coin_tails(tosses: int) -> Tails:
    return _tails([comb(tosses, heads) for heads in range(tosses + 1)])


@lru_cache(maxsize=1024)
def _urn_tails(drawn: int, ours: int, theirs: int) -> Tails:
    return _tails([comb(ours, k) * comb(theirs, drawn - k) for k in range(drawn + 1)])


def _tails(ways: list[int]) -> Tails:
    total = sum(ways)
    return tuple(tail / total for tail in accumulate(reversed(ways)))[::-1]
