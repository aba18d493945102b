"""A whole measurement of triggers, and its JSON."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from ledger.evals.triggers.catalogue import Catalogue
from ledger.evals.triggers.choices import SkillChoice
from ledger.evals.triggers.queries import Query
from ledger.evals.triggers.scoring import Scorer
from ledger.evals.triggers.sweep import (
    CompetingPair,
    Labels,
    LoadStats,
    Scores,
    SweepStep,
    best_threshold,
    competing_pairs,
    sweep,
)
from ledger.runners import Model

UNVERIFIED = "UNVERIFIED"


@dataclass(frozen=True)
class ScoredQuery:
    query: Query
    scores: Scores
    #: The model's, if one was asked.
    choice: SkillChoice | None

    @property
    def keyword_best(self) -> str | None:
        return next(iter(self.scores), None)

    @property
    def best(self) -> str | None:
        return next(iter(self.choice.skills), None) if self.choice else self.keyword_best

    @property
    def error(self) -> str | None:
        return self.choice.error if self.choice else None

    def loaded(self, threshold: float) -> tuple[str, ...]:
        if self.choice:
            return self.choice.skills
        return tuple(name for name, score in self.scores.items() if score > threshold)

    def to_json(self) -> dict[str, Any]:
        query, keyword = self.query, self.keyword_best
        label = {"should_trigger": query.should_trigger, "skill": query.skill}
        data = {"query": query.text, **label, "best": self.best}
        if not self.choice:
            return {**data, "score": round(self.scores[keyword], 4) if keyword else 0.0}
        loaded = None if self.error else self.choice.skills
        return {**data, "loaded": loaded, "error": self.error, "keyword_best": keyword}


@dataclass(frozen=True)
class QueryOutcome:
    """What loads for a query, the best first, and whether its label agrees."""

    query: Query
    loaded: tuple[str, ...]
    is_right: bool

    def to_json(self) -> dict[str, Any]:
        label = {"should_trigger": self.query.should_trigger, "skill": self.query.skill}
        return {"query": self.query.text, **label, "loaded": self.loaded}


@dataclass(frozen=True)
class TriggerResult:
    catalogue: Catalogue
    #: The size of the model's context in tokens, of which hosts give descriptions a share.
    context: int
    model: str | None
    turns: Sequence[ScoredQuery]
    sweep: Sequence[SweepStep]
    competing: Sequence[CompetingPair]
    #: These are only ever counted, and have no part in any other figure.
    held_out: Sequence[ScoredQuery]
    #: The one at which outcomes are judged. A model needs none.
    threshold: float | None

    @property
    def unanswered(self) -> list[ScoredQuery]:
        return [turn for turn in (*self.turns, *self.held_out) if turn.error]

    @cached_property
    def outcomes(self) -> list[QueryOutcome]:
        return self._outcomes(self.turns)

    @cached_property
    def held_outcomes(self) -> list[QueryOutcome]:
        return self._outcomes(self.held_out)

    @property
    def misses(self) -> list[QueryOutcome]:
        return [outcome for outcome in self.outcomes if not outcome.is_right]

    def _outcomes(self, turns: Sequence[ScoredQuery]) -> list[QueryOutcome]:
        labels = Labels(self.catalogue, [turn.query for turn in turns])
        loads = ((turn.query, turn.loaded(self.threshold or 0)) for turn in turns if not turn.error)
        return [
            QueryOutcome(query, loaded, labels.is_right(query, loaded)) for query, loaded in loads
        ]

    @cached_property
    def answered(self) -> list[ScoredQuery]:
        return [turn for turn in self.turns if not turn.error]

    @property
    def accuracy(self) -> float | None:
        """Of the queries that should fire a skill, the share for which it came first."""
        return _share([t.best == t.query.skill for t in self.answered if t.query.should_trigger])

    @property
    def agreement(self) -> float | None:
        return _share([turn.best == turn.keyword_best for turn in self.answered if turn.choice])

    @property
    def model_loads(self) -> LoadStats | None:
        chosen = [(turn.query, turn.choice.skills) for turn in self.answered if turn.choice]
        labels = Labels(self.catalogue, [turn.query for turn in self.turns])
        return labels.judge(chosen) if chosen else None

    @property
    def ends_missed(self) -> list[str]:
        ends = {
            "saturated": self.sweep[0].saturated > 0,
            "silent": self.sweep[-1].loads.silent == len(self.turns),
        }
        return [end for end, reached in ends.items() if not reached]

    @property
    def exit_code(self) -> int:
        return 3 if self.unanswered else 1 if self.ends_missed else 0

    def to_json(self) -> dict[str, Any]:
        loads = self.model_loads
        awaited = dict.fromkeys(turn.choice.awaited for turn in self.unanswered if turn.choice)
        held = {
            "queries": len(self.held_outcomes),
            "right": sum(outcome.is_right for outcome in self.held_outcomes),
        }
        return {
            "format": 1,
            "ok": not self.exit_code,
            "label": None if self.model else UNVERIFIED,
            "model": self.model,
            "accuracy": self.accuracy,
            "agreement": self.agreement,
            "model_loads": loads and asdict(loads),
            "threshold": self.threshold,
            "misses": [outcome.to_json() for outcome in self.misses],
            "held_out": held if self.held_out else None,
            "ends_missed": self.ends_missed,
            "sweep": [
                {"threshold": step.threshold, "saturated": step.saturated, **asdict(step.loads)}
                for step in self.sweep
            ],
            "competing": [asdict(pair) for pair in self.competing],
            "budgets": [asdict(budget) for budget in self.catalogue.budgets(self.context)],
            "cut_short": self.catalogue.cut_short,
            "skipped": {path.as_posix(): why for path, why in self.catalogue.skipped.items()},
            "awaited": [files.to_json() for files in awaited if files],
            "queries": [turn.to_json() for turn in self.turns],
        }


def measure_triggers(
    catalogue: Catalogue,
    queries: Sequence[Query],
    context: int,
    thresholds: Sequence[float],
    model: Model | None,
    choices: Mapping[str, SkillChoice],
    held_out: Collection[str],
) -> TriggerResult:
    scorer = Scorer({name: offer.description for name, offer in catalogue.offers.items()})
    every = [ScoredQuery(q, scorer.scores(q.text), choices.get(q.text)) for q in queries]
    held = [turn for turn in every if turn.query.text in held_out]
    turns = [turn for turn in every if turn.query.text not in held_out]
    shown, scores = [turn.query for turn in turns], [turn.scores for turn in turns]
    steps = sweep(Labels(catalogue, shown), shown, scores, thresholds)
    name, threshold = (str(model), None) if model else (None, best_threshold(steps))
    competing = competing_pairs(shown, scores)
    return TriggerResult(catalogue, context, name, turns, steps, competing, held, threshold)


def _share(outcomes: Sequence[bool]) -> float | None:
    return round(fmean(outcomes), 4) if outcomes else None
