"""What a round of calibration came to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from ledger.engine.base.terminal import counted
from ledger.evals.calibration.cases import count_cases
from ledger.evals.calibration.metrics import CardScore, Metric, Share, measure, score_card
from ledger.evals.calibration.plan import CalibrationPlan
from ledger.evals.calibration.scoring import CaseOutcome
from ledger.model.decisions import LoggedVerdict

_EXIT_CODES = {"passed": 0, "failed": 1, "incomplete": 3}


@dataclass(frozen=True)
class CalibrationRound:
    """One model's attempt at a plan: all that is known before any answer."""

    plan: CalibrationPlan
    model: str
    number: int

    def to_json(self) -> dict[str, Any]:
        return {
            "plan": self.plan.file.path.as_posix(),
            "plan_hash": self.plan.file.hash,
            "model": self.model,
            "round": self.number,
            "rounds": self.plan.rounds,
            "thresholds": dict(self.plan.thresholds),
            "cases": count_cases(self.plan.cases)._asdict(),
        }


@dataclass(frozen=True)
class CalibrationResult:
    round: CalibrationRound
    run: Path
    outcomes: list[CaseOutcome]
    #: The plan's verdicts so far, with this one.
    history: Sequence[LoggedVerdict] = ()
    #: How the plan differs from the one that was registered before it.
    changes: Sequence[str] = ()

    @cached_property
    def metrics(self) -> list[Metric]:
        return measure(self.outcomes, self.round.plan.thresholds)

    @cached_property
    def cards(self) -> list[CardScore]:
        return [score_card(card, self.outcomes) for card in self.round.plan.contract.cards]

    @property
    def missed(self) -> list[str]:
        """The cards whose faults the judge never found."""
        return [each.card.id for each in self.cards if not each.recall.hits]

    @property
    def gaps(self) -> int:
        return sum(outcome.has("protocol") for outcome in self.outcomes)

    @property
    def verdict(self) -> Literal["passed", "failed", "incomplete"]:
        if self.gaps:
            return "incomplete"
        return "passed" if all(metric.met for metric in self.metrics) else "failed"

    @property
    def exit_code(self) -> int:
        return _EXIT_CODES[self.verdict]

    @property
    def causes(self) -> dict[str, int]:
        """The number of cases that failed for each cause."""
        return dict(Counter(each.failures[0].cause for each in self.outcomes if each.failures))

    @property
    def usage(self) -> dict[str, float | None]:
        """What the scored answers took, where the runner says."""
        usage = {}
        for name in ("tokens", "cost", "seconds"):
            known = [n for each in self.outcomes if (n := getattr(each.reply, name)) is not None]
            usage[name] = round(sum(known), 6) if known else None
        return usage

    @property
    def summary(self) -> str:
        figures = [f"{m.label} {m.share.hits}/{m.share.total}" for m in self.metrics]
        return ", ".join([*figures, *([counted(self.gaps, "gap")] if self.gaps else [])])

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "ok": self.verdict == "passed",
            "verdict": self.verdict,
            "metrics": {metric.name: metric.share.value for metric in self.metrics},
            "shares": {metric.name: _share_to_json(metric.share) for metric in self.metrics},
            **self.round.to_json(),
            "plan_changes": list(self.changes),
            "run": self.run.as_posix(),
            "gaps": self.gaps,
            "usage": self.usage,
            "cards": {
                each.card.id: {**_share_to_json(each.recall), "false_hits": each.false_hits}
                for each in self.cards
            },
            "failures": [
                {"case": outcome.number, **asdict(failure), "text": outcome.case.text}
                for outcome in self.outcomes
                for failure in outcome.failures
            ],
        }


def _share_to_json(share: Share) -> dict[str, Any]:
    return {**asdict(share), "interval": [round(end, 4) for end in share.interval]}
