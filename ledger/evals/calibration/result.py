"""What a round of calibration came to."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from ledger.engine.base.contract import Contract
from ledger.engine.base.terminal import counted
from ledger.evals.calibration.cases import Case
from ledger.evals.calibration.metrics import CardScore, Metric, Share, measure, score_card
from ledger.evals.calibration.scoring import Outcome
from ledger.evals.plans import Plan
from ledger.model.decisions import Decision
from ledger.runners import Awaited

_EXIT_CODES = {"passed": 0, "failed": 1, "incomplete": 3}


@dataclass(frozen=True)
class Sitting:
    """One model before one plan's cases: all that is known before any answer."""

    plan: Plan
    contract: Contract
    model: str
    cases: list[Case]
    round: int
    rounds: int

    @property
    def census(self) -> dict[str, int]:
        faulty = [case for case in self.cases if case.card]
        return {
            "total": len(self.cases),
            "faulty": len(faulty),
            "clean": len(self.cases) - len(faulty),
            "distinct_faults": len({case.subject for case in faulty}),
            "distinct_documents": len({(case.text, case.original) for case in self.cases}),
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "plan": self.plan.path.as_posix(),
            "plan_hash": self.plan.hash,
            "model": self.model,
            "round": self.round,
            "rounds": self.rounds,
            "thresholds": dict(self.plan.data["thresholds"]),
            "cases": self.census,
        }


@dataclass(frozen=True)
class Rehearsal:
    """What a run would ask."""

    sitting: Sitting
    calls: int
    characters: int

    def to_json(self) -> dict[str, Any]:
        costs = {"calls": self.calls, "characters": self.characters}
        return {"format": 1, "dry_run": True, **self.sitting.to_json(), **costs}


@dataclass(frozen=True)
class Pending:
    """Nothing is scored until every answer is in, so that none is written knowing the score."""

    sitting: Sitting
    run: Path
    awaited: list[Awaited]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "ok": False,
            "verdict": "awaited",
            "metrics": {},
            "failures": [],
            **self.sitting.to_json(),
            "run": self.run.as_posix(),
            "awaited": [files.to_json() for files in self.awaited],
        }


@dataclass(frozen=True)
class Result:
    sitting: Sitting
    run: Path
    outcomes: list[Outcome]
    #: The plan's verdicts so far, with this one.
    history: tuple[Decision, ...] = ()
    #: How the plan differs from the one that was registered before it.
    changes: tuple[str, ...] = ()

    @cached_property
    def metrics(self) -> list[Metric]:
        return measure(self.outcomes, self.sitting.plan.data["thresholds"])

    @cached_property
    def cards(self) -> list[CardScore]:
        return [score_card(card, self.outcomes) for card in self.sitting.contract.cards]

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
            **self.sitting.to_json(),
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
