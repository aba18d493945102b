"""A finished comparison, and its JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

from ledger.evals.comparison.arms import Arm
from ledger.evals.comparison.cases import Case
from ledger.evals.comparison.grading import Graded
from ledger.evals.comparison.notes import Note, notes_on_losses, notes_on_plan, notes_on_runs
from ledger.evals.comparison.panel import Panel
from ledger.evals.comparison.plan import ComparisonPlan
from ledger.evals.comparison.verdict import Conclusion, conclude, grouped, mean_score
from ledger.evals.tokens import estimate_tokens
from ledger.runners import Model


@dataclass(frozen=True)
class Cost:
    """The mean of one run. None is what the runner does not report."""

    prompt_characters: float | None
    output_characters: float | None
    tokens: float | None
    #: Where the runner reports no tokens, they are estimated from the prompt and the output.
    tokens_estimated: bool
    seconds: float | None
    dollars: float | None


@dataclass(frozen=True)
class ComparisonResult:
    plan: ComparisonPlan
    run: Path
    runs: Sequence[Graded]
    panel: Panel | None

    @cached_property
    def conclusions(self) -> dict[Arm, Conclusion]:
        return {arm: conclude(self.plan, self.runs, arm) for arm in self.plan.arms[1:]}

    @property
    def conclusion(self) -> Conclusion:
        return self.conclusions[self.plan.arms[-1]]

    @cached_property
    def matrix(self) -> dict[Model, Conclusion]:
        by_model = grouped(self.runs, lambda run: run.trial.model).items()
        return {model: conclude(self.plan, own, self.plan.arms[-1]) for model, own in by_model}

    @cached_property
    def notes(self) -> list[Note]:
        notes = [*notes_on_losses(self.conclusion.losses, name_model=len(self.matrix) > 1)]
        if len({found.verdict for found in self.matrix.values()}) > 1:
            notes.append(Note("models-disagree", "The verdict is not the same on every model."))
        return [*notes, *notes_on_plan(self.plan), *notes_on_runs(self.plan, self.runs)]

    @property
    def errors(self) -> list[str]:
        return [f"{run.trial}: {run.error}" for run in self.runs if run.error]

    @property
    def exit_code(self) -> int:
        return 3 if self.errors else 1 if self.conclusion.verdict in ("worse", "trade-off") else 0

    @cached_property
    def axes(self) -> dict[str, dict[str, float | None]]:
        """The mean number of findings in one output, by axis and arm."""
        names = sorted({axis for run in self.runs for axis in run.axes})
        by_arm = grouped((run for run in self.runs if run.grades), lambda run: run.trial.arm)
        return {
            axis: {
                arm.name: _mean(run.axes.get(axis, 0) for run in by_arm.get(arm, ()))
                for arm in self.plan.arms
            }
            for axis in names
        }

    def of(self, arm: Arm, case: Case | None = None, model: Model | None = None) -> list[Graded]:
        runs = self._cells[arm, case] if case else [r for r in self.runs if r.trial.arm is arm]
        return [run for run in runs if model in (None, run.trial.model)]

    def score(self, arm: Arm, kind: str, model: Model | None = None) -> float | None:
        return mean_score(run for run in self.of(arm, None, model) if run.trial.case.kind == kind)

    def cost(self, arm: Arm, case: Case | None = None) -> Cost:
        outputs = [run.output for run in self.of(arm, case) if not run.output.error]
        return Cost(
            _mean(len(output.prompt) for output in outputs),
            _mean(len(output.text) for output in outputs),
            _mean(o.reply.tokens or estimate_tokens(o.prompt + o.text) for o in outputs),
            not all(output.reply.tokens for output in outputs),
            _mean(output.reply.seconds for output in outputs),
            _mean(output.reply.cost for output in outputs),
        )

    @cached_property
    def _cells(self) -> dict[tuple[Arm, Case], list[Graded]]:
        return grouped(self.runs, lambda run: (run.trial.arm, run.trial.case))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "ok": not self.exit_code,
            **self.conclusion.to_json(),
            "exploratory": self.plan.exploratory,
            "run": self.run.as_posix(),
            "awaited": [],
            "errors": self.errors,
            "warnings": [note.to_json() for note in self.notes if note.warns],
            "notes": [note.to_json() for note in self.notes if not note.warns],
            "guardrail_losses": [asdict(loss) for loss in self.conclusion.losses],
            "arms": [self._arm_json(arm) for arm in self.plan.arms],
            "models": [{"model": str(m), **found.to_json()} for m, found in self.matrix.items()],
            "cases": [self._case_json(case) for case in self.plan.cases],
            "axes": self.axes,
            "panel": self.panel and self.panel.to_json(),
            "runs": [_run_json(run) for run in self.runs],
        }

    def _arm_json(self, arm: Arm) -> dict[str, Any]:
        return {
            "name": arm.name,
            "commit": arm.commit,
            "skill_characters": len(arm.text),
            "target_score": self.score(arm, "target"),
            "guardrail_score": self.score(arm, "guardrail"),
            "cost": asdict(self.cost(arm)),
            "against_first": self.conclusions[arm].to_json() if arm in self.conclusions else None,
        }

    def _case_json(self, case: Case) -> dict[str, Any]:
        arms = {
            arm.name: {
                "score": mean_score(self.of(arm, case)),
                "cost": asdict(self.cost(arm, case)),
            }
            for arm in self.plan.arms
        }
        return {"id": case.id, "kind": case.kind, "arms": arms}


def grades_json(run: Graded) -> list[dict[str, Any]]:
    graded = zip(run.trial.case.expectations, run.grades, strict=False)
    return [
        {"text": str(e), "passed": grade.passed, "evidence": grade.evidence} for e, grade in graded
    ]


def _run_json(run: Graded) -> dict[str, Any]:
    trial = run.trial
    return {
        "model": str(trial.model),
        "case": trial.case.id,
        "arm": trial.arm.name,
        "repeat": trial.repeat,
        "score": run.score,
        "error": run.error,
        "expectations": grades_json(run),
        "output": None if run.output.error else run.output.text,
    }


def _mean(values: Iterable[float | None]) -> float | None:
    """The mean, or None unless all are known: a mean of some would pass for a mean of all."""
    given = list(values)
    known = [value for value in given if value is not None]
    return round(fmean(known), 6) if known and len(known) == len(given) else None
