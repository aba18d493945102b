"""A comparison's targets, arm by arm, with a sign test of the last arm on each rubric.

ledger eval compare PLAN ... --format json > result.json
python -m benchmarks.panel result.json

The seats' votes on a page are not independent, so the test counts pages and not votes.
"""

import argparse
import json
from collections import defaultdict
from math import comb
from pathlib import Path
from statistics import fmean

from benchmarks.measure import print_table


def sign_test(wins: int, losses: int) -> float:
    """The two-sided chance of a split as uneven as this."""
    tail = sum(comb(wins + losses, n) for n in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / 2 ** (wins + losses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("result", type=Path)
    result = json.loads(parser.parse_args().result.read_bytes())
    targets = [case["id"] for case in result["cases"] if case["kind"] == "target"]
    arms = [arm["name"] for arm in result["arms"]]
    marks = defaultdict(list)
    for vote in result["panel"]["votes"]:
        for rubric, scores in vote["scores"].items():
            for letter, arm in vote["letters"].items():
                marks[rubric, arm, vote["case"]].append(scores[letter])
    rows = []
    for rubric in result["panel"]["votes"][0]["scores"]:
        means = {arm: [fmean(marks[rubric, arm, case]) for case in targets] for arm in arms}
        for arm in arms:
            pairs = list(zip(means[arms[-1]], means[arm], strict=True))
            wins, losses = sum(a > b for a, b in pairs), sum(a < b for a, b in pairs)
            test = [f"{wins} to {losses}", f"{sign_test(wins, losses):.3f}"]
            mean = f"{fmean(means[arm]):.2f}"
            rows.append([rubric, arm, mean, *(test if arm != arms[-1] else ["", ""])])
    print_table(["Rubric", "Arm", "Mean", f"Pages, {arms[-1]} against it", "p"], rows)
    passes = defaultdict(lambda: dict.fromkeys(arms, 0))
    for run in result["runs"]:
        for grade in run["expectations"] if run["case"] in targets else ():
            passes[grade["text"][:50]][run["arm"]] += grade["passed"]
    print_table(
        [f"Passes of {len(targets)}", *arms],
        ([text, *map(str, counts.values())] for text, counts in passes.items()),
    )


if __name__ == "__main__":
    main()
