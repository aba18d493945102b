"""Shares and paired differences, and how far a sample lets us trust them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist, fmean

CONFIDENCE = 0.95
#: Two pairs of coin flips agree one time in eight.
FEWEST_PAIRS = 3
# A few cases often hold all the noise, so a pooled variance is less certain than it looks.
_MOST_FREEDOM = 15


def wilson(hits: float, total: int) -> tuple[float, float]:
    """The Wilson score interval of a share. With no trials it could be anything."""
    if not total:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (hits + z**2 / 2) / (total + z**2)
    reach = z * math.sqrt(hits * (total - hits) / total + z**2 / 4) / (total + z**2)
    return 0.0 if hits == 0 else centre - reach, 1.0 if hits == total else centre + reach


@dataclass(frozen=True)
class Estimate:
    """A mean difference between paired runs, with its interval."""

    delta: float
    low: float
    high: float
    pairs: int
    #: No pair of runs differed at all.
    identical: bool

    @property
    def sign(self) -> int:
        """1 or -1 where the interval leaves out zero, else 0."""
        return (self.low > 0) - (self.high < 0)


def estimate(cases: Sequence[Sequence[float]]) -> Estimate | None:
    """The mean of each case's differences between paired runs. Every case weighs the same."""
    cases = [case for case in cases if case]
    differences = [difference for case in cases for difference in case]
    if not differences:
        return None
    delta = round(fmean(map(fmean, cases)), 12)
    pairs, largest = len(differences), max(map(abs, differences))
    if pairs < FEWEST_PAIRS:
        return Estimate(delta, -1.0, 1.0, pairs, not largest)
    # Runs that all agree show no variance, yet this share of runs could still go unseen.
    unseen = 1 - ((1 - CONFIDENCE) / 2) ** (1 / pairs)
    # Scores come in steps. Without half a step of slack, small plans pass 5% of false verdicts.
    step = min((abs(difference) for difference in differences if difference), default=0)
    reach = max(_student_reach(cases) + step / pairs / 2, unseen * (largest or 1))
    return Estimate(delta, max(-1.0, delta - reach), min(1.0, delta + reach), pairs, not largest)


def _student_reach(cases: Sequence[Sequence[float]]) -> float:
    """Half the t interval, from the noise between repeats or, with none, between cases."""
    groups = cases if any(len(case) > 1 for case in cases) else [[case[0] for case in cases]]
    freedom = sum(len(group) - 1 for group in groups)
    squares = sum(map(_squared_deviations, groups))
    variance = squares / freedom * sum(1 / len(case) for case in cases) / len(cases) ** 2
    return critical_t(min(freedom, _MOST_FREEDOM)) * math.sqrt(variance)


def _squared_deviations(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values)


@cache
def critical_t(freedom: int) -> float:
    """Student's two-sided critical value. With t = √n·tan θ, the density is cos θ to the n - 1."""
    steps = 20_000
    step = math.pi / 2 / steps
    density = [math.cos((index + 0.5) * step) ** (freedom - 1) for index in range(steps)]
    left, index = CONFIDENCE * sum(density), 0
    while left > density[index]:
        left -= density[index]
        index += 1
    return math.sqrt(freedom) * math.tan((index + left / density[index]) * step)
