"""A whole measurement of triggers, and its JSON."""

from collections.abc import Mapping, Sequence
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

    def to_json(self) -> dict[str, Any]:
        query, keyword = self.query, self.keyword_best
        label = {"should_trigger": query.should_trigger, "skill": query.skill}
        data = {"query": query.text, **label, "best": self.best}
        if not self.choice:
            return {**data, "score": round(self.scores[keyword], 4) if keyword else 0.0}
        loaded = None if self.error else self.choice.skills
        return {**data, "loaded": loaded, "error": self.error, "keyword_best": keyword}


@dataclass(frozen=True)
class TriggerResult:
    catalogue: Catalogue
    #: The size of the model's context in tokens, of which hosts give descriptions a share.
    context: int
    model: str | None
    turns: Sequence[ScoredQuery]
    sweep: Sequence[SweepStep]
    competing: Sequence[CompetingPair]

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
        return 3 if len(self.answered) < len(self.turns) else 1 if self.ends_missed else 0

    def to_json(self) -> dict[str, Any]:
        loads = self.model_loads
        awaited = dict.fromkeys(turn.choice.awaited for turn in self.turns if turn.choice)
        return {
            "format": 1,
            "ok": not self.exit_code,
            "label": None if self.model else UNVERIFIED,
            "model": self.model,
            "accuracy": self.accuracy,
            "agreement": self.agreement,
            "model_loads": loads and asdict(loads),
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
) -> TriggerResult:
    scorer = Scorer({name: offer.description for name, offer in catalogue.offers.items()})
    scores = [scorer.scores(query.text) for query in queries]
    steps = sweep(Labels(catalogue, queries), queries, scores, thresholds)
    turns = [
        ScoredQuery(q, found, choices.get(q.text)) for q, found in zip(queries, scores, strict=True)
    ]
    name = str(model) if model else None
    return TriggerResult(catalogue, context, name, turns, steps, competing_pairs(queries, scores))


def _share(outcomes: Sequence[bool]) -> float | None:
    return round(fmean(outcomes), 4) if outcomes else None
