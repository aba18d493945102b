"""From graded runs to a verdict on one arm against another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal, TypeVar

from ledger.engine.base.terminal import counted
from ledger.evals.comparison.arms import Arm
from ledger.evals.comparison.grading import Graded
from ledger.evals.comparison.plan import ComparisonPlan
from ledger.evals.stats import CONFIDENCE, FEWEST_PAIRS, Estimate, estimate

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)
_Pairs = Sequence[tuple[Graded, Graded]]
VerdictName = Literal["better", "worse", "trade-off", "tie", "inconclusive"]


@dataclass(frozen=True)
class GuardrailLoss:
    """An expectation of a guardrail that the later arm meets less often than the first."""

    model: str
    case: str
    expectation: str
    before: int
    after: int
    runs: int
    broken: bool


@dataclass(frozen=True)
class Conclusion:
    """The verdict on one arm against the first, with its grounds."""

    verdict: VerdictName
    reason: str
    #: On target cases. None if no pair of runs has scores.
    estimate: Estimate | None
    losses: Sequence[GuardrailLoss]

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


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups = defaultdict[_Key, list[_Item]](list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def mean_score(runs: Iterable[Graded]) -> float | None:
    scores = [score for run in runs if (score := run.score) is not None]
    return round(fmean(scores), 4) if scores else None


def conclude(plan: ComparisonPlan, runs: Sequence[Graded], arm: Arm) -> Conclusion:
    """The verdict on an arm, against the first."""
    targets: list[_Pairs] = []
    guardrails: list[_Pairs] = []
    for cell in grouped(runs, lambda run: (run.trial.model, run.trial.case)).values():
        by_arm = grouped(cell, lambda run: run.trial.arm)
        pairs = zip(by_arm[plan.arms[0]], by_arm[arm], strict=True)
        scored = [(old, new) for old, new in pairs if None not in (old.score, new.score)]
        (guardrails if cell[0].trial.case.guardrail else targets).append(scored)
    found = estimate([_differences(pairs) for pairs in targets])
    overall = estimate([_differences(pairs) for pairs in guardrails])
    losing = bool(overall and overall.sign < 0)
    losses = [loss for pairs in guardrails if pairs for loss in _losses(pairs, losing)]
    missing = sum(bool(run.error) for run in runs)
    return Conclusion(*_decide(found, losses, missing, plan.margin), found, losses)


def _differences(pairs: _Pairs) -> list[float]:
    return [round((new.score or 0) - (old.score or 0), 12) for old, new in pairs]


def _losses(pairs: _Pairs, losing: bool) -> Iterator[GuardrailLoss]:
    """The losses on one guardrail. It is broken by one of half the runs, or beyond chance."""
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
            yield GuardrailLoss(*place, before, after, len(pairs), broken)


def _decide(
    found: Estimate | None, losses: Sequence[GuardrailLoss], missing: int, margin: float
) -> tuple[VerdictName, str]:
    if missing:
        return "inconclusive", f"no result for {counted(missing, 'run')}"
    if found and found.pairs < FEWEST_PAIRS:
        return (
            "inconclusive",
            f"too few runs: a verdict needs {FEWEST_PAIRS} of each arm on targets",
        )
    if found and found.sign < 0:
        return "worse", "it loses on the targets by more than chance"
    if broken := [loss for loss in losses if loss.broken]:
        return "trade-off", f"it breaks the guardrail `{broken[0].case}` ({broken[0].expectation})"
    if not found:
        return "inconclusive", "no target case has an expectation"
    if found.sign > 0:
        return "better", "it wins on the targets by more than chance, and breaks no guardrail"
    if found.identical:
        return "tie", "every pair of runs on the targets has the same score"
    if -margin <= found.low and found.high <= margin:
        return "tie", f"any difference on the targets is within {margin:g}"
    return "inconclusive", "chance could explain the difference; add cases or repeats"
