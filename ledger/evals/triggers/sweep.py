"""What each threshold would load, what that costs, and how much of it is right."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, starmap

from ledger.evals.tokens import estimate_tokens
from ledger.evals.triggers.catalogue import Catalogue
from ledger.evals.triggers.queries import Query

#: A query's scores above zero, best first.
Scores = Mapping[str, float]

_STEPS = 20
#: A skill competes for a query if it scores this share of the best.
_CLOSE = 2 / 3


@dataclass(frozen=True)
class LoadStats:
    per_query: float
    silent: int
    tokens: int
    #: Against loading every skill for every query.
    saved: float
    right: int
    missed: int
    wrong: int


@dataclass(frozen=True)
class SweepStep:
    threshold: float
    #: Queries that load every skill they match, so that no lower threshold would add one.
    saturated: int
    loads: LoadStats
    #: Queries that load what their labels say.
    passed: int


@dataclass(frozen=True)
class CompetingPair:
    skills: tuple[str, ...]
    queries: int
    example: str


class Labels:
    """What the queries say should load. One text may stand in several, once for each skill."""

    def __init__(self, catalogue: Catalogue, queries: Sequence[Query]) -> None:
        self._tokens = {name: estimate_tokens(o.text) for name, o in catalogue.offers.items()}
        self._wanted = defaultdict[str, set[str | None]](set)
        for query in queries:
            if query.should_trigger:
                self._wanted[query.text].add(query.skill)

    def judge(self, turns: Sequence[tuple[Query, Collection[str]]]) -> LoadStats:
        tokens = sum(self._tokens[name] for _, loaded in turns for name in loaded)
        hits = [query.skill in loaded for query, loaded in turns if query.should_trigger]
        return LoadStats(
            per_query=round(sum(len(loaded) for _, loaded in turns) / len(turns), 4),
            silent=sum(not loaded for _, loaded in turns),
            tokens=tokens,
            saved=round(1 - tokens / (len(turns) * sum(self._tokens.values())), 4),
            right=sum(hits),
            missed=len(hits) - sum(hits),
            wrong=sum(self._wrong(query, loaded) for query, loaded in turns),
        )

    def is_right(self, query: Query, loaded: Collection[str]) -> bool:
        """Whether all that the label asks for is loaded, and nothing that it rules out."""
        return (query.skill in loaded or not query.should_trigger) and not self._wrong(
            query, loaded
        )

    def _wrong(self, query: Query, loaded: Collection[str]) -> int:
        if query.skill and not query.should_trigger:
            # The label says nothing of other skills, which may well be right.
            return query.skill in loaded
        return len(loaded) - sum(name in loaded for name in self._wanted[query.text])


def _even_steps(scores: Sequence[Scores]) -> list[float]:
    """Even steps from zero to the first at which nothing fires."""
    top = max((score for found in scores for score in found.values()), default=0)
    last = next(step for step in range(1, _STEPS + 1) if step / _STEPS >= top)
    return [step / _STEPS for step in range(last + 1)]


def sweep(
    labels: Labels, queries: Sequence[Query], scores: Sequence[Scores], thresholds: Iterable[float]
) -> list[SweepStep]:
    steps, loaded = [], scores
    for threshold in sorted(set(thresholds) or _even_steps(scores)):
        loaded = [{name: s for name, s in found.items() if s > threshold} for found in loaded]
        saturated = sum(0 < len(now) == len(most) for now, most in zip(loaded, scores, strict=True))
        turns = [*zip(queries, loaded, strict=True)]
        passed = sum(starmap(labels.is_right, turns))
        steps.append(SweepStep(threshold, saturated, labels.judge(turns), passed))
    return steps


def best_threshold(*sweeps: Sequence[SweepStep]) -> float:
    """The lowest threshold at which most queries are right, over all of these sweeps."""
    longest = max(sweeps, key=len)
    # A sweep that ends sooner has fallen silent, and would stay so.
    passed = [
        sum(steps[min(at, len(steps) - 1)].passed for steps in sweeps) for at in range(len(longest))
    ]
    return longest[passed.index(max(passed))].threshold


def competing_pairs(queries: Sequence[Query], scores: Sequence[Scores]) -> list[CompetingPair]:
    """Pairs of skills that come close for the same queries, the most contested first."""
    contested = defaultdict[tuple[str, ...], dict[str, None]](dict)
    for query, found in zip(queries, scores, strict=True):
        leaders = list(islice(found, 4))
        for other in leaders[1:]:
            if found[other] >= _CLOSE * found[leaders[0]]:
                contested[tuple(sorted((leaders[0], other)))][query.text] = None
    pairs = (
        CompetingPair(pair, len(texts), next(iter(texts))) for pair, texts in contested.items()
    )
    return sorted(pairs, key=lambda pair: (-pair.queries, pair.skills))
