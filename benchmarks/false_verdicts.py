"""How often identical arms are called better or worse, and how often a real gain is found.

python -m benchmarks.false_verdicts [TRIALS]
"""

import argparse
import random
from collections.abc import Callable, Sequence
from itertools import product

from benchmarks.measure import print_table
from ledger.evals.stats import estimate

#: Target cases and repeats.
PLANS = [(1, 3), (1, 5), (1, 10), (2, 2), (2, 3), (3, 1), (4, 2), (4, 3), (10, 1), (10, 3), (20, 5)]
EXPECTATIONS = [1, 2, 5]
#: The chance that an expectation passes, by the number of its case.
NOISES: list[Callable[[int], float]] = [
    lambda case: 0.5,
    lambda case: 0.8,
    lambda case: (0.5, 0.1, 0.9, 0.7)[case % 4],
    lambda case: 0.5 if case % 3 == 0 else 1.0,
]


def share_called(
    first: Sequence[float], last: Sequence[float], repeats: int, expectations: int, trials: int
) -> float:
    """The share of comparisons that name a winner, given each arm's chances on each case."""
    chance = random.Random(f"{first} {last} {repeats} {expectations}")

    def score(rate: float) -> float:
        return sum(chance.random() < rate for _ in range(expectations)) / expectations

    def called() -> bool:
        pairs = zip(first, last, strict=True)
        found = estimate([[score(b) - score(a) for _ in range(repeats)] for a, b in pairs])
        return bool(found and found.sign)

    return sum(called() for _ in range(trials)) / trials


def row(cases: int, repeats: int, trials: int) -> list[object]:
    false = []
    for noise, expectations in product(NOISES, EXPECTATIONS):
        rates = [noise(case) for case in range(cases)]
        false.append(share_called(rates, rates, repeats, expectations, trials))
    found = share_called([0.5] * cases, [0.9] * cases, repeats, 2, trials)
    return [cases, repeats, f"{max(false):.1%}", f"{found:.0%}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="?", type=int, default=10_000)
    trials = parser.parse_args().trials
    worst = f"Identical arms called apart, worst of {len(NOISES) * len(EXPECTATIONS)} settings"
    print_table(
        ["Target cases", "Repeats", worst, "A gain from 50% to 90% found"],
        (row(*plan, trials) for plan in PLANS),
    )
