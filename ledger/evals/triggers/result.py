"""A whole measurement of triggers, and its JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import starmap, zip_longest
from statistics import fmean
from typing import Any

from ledger.evals.triggers.catalogue import Catalogue
from ledger.evals.triggers.choices import Choice
from ledger.evals.triggers.queries import Query
from ledger.evals.triggers.scoring import Scorer
from ledger.evals.triggers.sweep import (
    Labels,
    Loads,
    Rivalry,
    Scores,
    Step,
    rivalries,
    sweep,
    thresholds_for,
)

UNVERIFIED = "UNVERIFIED"


@dataclass(frozen=True)
class Turn:
    query: Query
    scores: Scores
    #: The model's, if one was asked.
    choice: Choice | None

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
class Triggers:
    catalogue: Catalogue
    #: The size of the model's context in tokens, of which hosts give descriptions a share.
    context: int
    model: str | None
    turns: Sequence[Turn]
    sweep: Sequence[Step]
    competing: Sequence[Rivalry]

    @cached_property
    def answered(self) -> list[Turn]:
        return [turn for turn in self.turns if not turn.error]

    @property
    def accuracy(self) -> float | None:
        """Of the queries that should fire a skill, the share for which it came first."""
        return _share([t.best == t.query.skill for t in self.answered if t.query.should_trigger])

    @property
    def agreement(self) -> float | None:
        return _share([turn.best == turn.keyword_best for turn in self.answered if turn.choice])

    @property
    def model_loads(self) -> Loads | None:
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
            "competing": [asdict(rivalry) for rivalry in self.competing],
            "budgets": [asdict(budget) for budget in self.catalogue.budgets(self.context)],
            "cut_short": self.catalogue.cut_short,
            "skipped": {path.as_posix(): why for path, why in self.catalogue.skipped.items()},
            "awaited": [files.to_json() for files in awaited if files],
            "queries": [turn.to_json() for turn in self.turns],
        }


def measure(
    catalogue: Catalogue,
    queries: Sequence[Query],
    *,
    context: int,
    thresholds: Sequence[float] = (),
    model: str | None = None,
    choices: Sequence[Choice] = (),
) -> Triggers:
    scorer = Scorer({name: offer.description for name, offer in catalogue.offers.items()})
    scores = [scorer.scores(query.text) for query in queries]
    steps = sweep(Labels(catalogue, queries), queries, scores, thresholds or thresholds_for(scores))
    turns = list(starmap(Turn, zip_longest(queries, scores, choices)))
    return Triggers(catalogue, context, model, turns, steps, rivalries(queries, scores))


def _share(outcomes: Sequence[bool]) -> float | None:
    return round(fmean(outcomes), 4) if outcomes else None
