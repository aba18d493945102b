"""From graded runs to a verdict on one arm against another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal, TypeVar

from ledger.engine.base.terminal import counted
from ledger.evals.comparison.arms import Arm
from ledger.evals.comparison.design import Design
from ledger.evals.comparison.grading import Graded
from ledger.evals.comparison.interval import CONFIDENCE, FEWEST_PAIRS, Estimate, estimate

Key = TypeVar("Key", bound=Hashable)
Pairs = Sequence[tuple[Graded, Graded]]
Word = Literal["better", "worse", "trade-off", "tie", "inconclusive"]


@dataclass(frozen=True)
class Slip:
    """An expectation of a guardrail that the later arm meets less often than the first."""

    model: str
    case: str
    expectation: str
    before: int
    after: int
    runs: int
    broken: bool


@dataclass(frozen=True)
class Standing:
    verdict: Word
    reason: str
    #: On target cases. None if no pair of runs has scores.
    estimate: Estimate | None
    slips: Sequence[Slip]

    def to_json(self) -> dict[str, Any]:
        found = self.estimate
        return {
            "verdict": self.verdict,
            "reason": self.reason,
            "delta": found and round(found.delta, 4),
            "interval": found and [round(found.low, 4), round(found.high, 4)],
            "confidence": CONFIDENCE,
            "pairs": found.pairs if found else 0,
        }


def grouped(runs: Iterable[Graded], key: Callable[[Graded], Key]) -> dict[Key, list[Graded]]:
    groups = defaultdict[Key, list[Graded]](list)
    for run in runs:
        groups[key(run)].append(run)
    return dict(groups)


def mean_score(runs: Iterable[Graded]) -> float | None:
    scores = [score for run in runs if (score := run.score) is not None]
    return round(fmean(scores), 4) if scores else None


def standing(design: Design, runs: Sequence[Graded], arm: Arm) -> Standing:
    """Of an arm against the first."""
    targets: list[Pairs] = []
    guardrails: list[Pairs] = []
    for cell in grouped(runs, lambda run: (run.trial.model, run.trial.case)).values():
        by_arm = grouped(cell, lambda run: run.trial.arm)
        pairs = zip(by_arm[design.arms[0]], by_arm[arm], strict=True)
        scored = [(old, new) for old, new in pairs if None not in (old.score, new.score)]
        (guardrails if cell[0].trial.case.guardrail else targets).append(scored)
    found = estimate([_differences(pairs) for pairs in targets])
    overall = estimate([_differences(pairs) for pairs in guardrails])
    losing = bool(overall and overall.sign < 0)
    slips = [slip for pairs in guardrails if pairs for slip in _slips(pairs, losing)]
    missing = sum(bool(run.error) for run in runs)
    return Standing(*_decide(found, slips, missing, design.margin), found, slips)


def _differences(pairs: Pairs) -> list[float]:
    return [round((new.score or 0) - (old.score or 0), 12) for old, new in pairs]


def _slips(pairs: Pairs, losing: bool) -> Iterator[Slip]:
    """A loss of half the runs breaks a guardrail. So does a smaller one beyond chance."""
    trial = pairs[0][0].trial
    for index, expectation in enumerate(trial.case.expectations):
        passes = [
            (bool(old.grades[index].passed), bool(new.grades[index].passed)) for old, new in pairs
        ]
        before, after = map(sum, zip(*passes, strict=True))
        if after < before:
            alone = estimate([[new - old for old, new in passes]])
            broken = losing or 2 * (before - after) >= len(pairs) or bool(alone and alone.sign)
            place = (str(trial.model), trial.case.id, str(expectation))
            yield Slip(*place, before, after, len(pairs), broken)


def _decide(
    found: Estimate | None, slips: Sequence[Slip], missing: int, margin: float
) -> tuple[Word, str]:
    if missing:
        return "inconclusive", f"no result for {counted(missing, 'run')}"
    if found and found.pairs < FEWEST_PAIRS:
        return (
            "inconclusive",
            f"too few runs: a verdict needs {FEWEST_PAIRS} of each arm on targets",
        )
    if found and found.sign < 0:
        return "worse", "it loses on the targets by more than chance"
    if broken := [slip for slip in slips if slip.broken]:
        return "trade-off", f"it breaks the guardrail `{broken[0].case}` ({broken[0].expectation})"
    if not found:
        return "inconclusive", "no target case has an expectation"
    if found.sign > 0:
        return "better", "it wins on the targets by more than chance, and breaks no guardrail"
    if found.level:
        return "tie", "every pair of runs on the targets has the same score"
    if -margin <= found.low and found.high <= margin:
        return "tie", f"any difference on the targets is within {margin:g}"
    return "inconclusive", "chance could explain the difference; add cases or repeats"
