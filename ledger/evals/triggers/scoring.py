"""How well a query matches each description, from 0 to 1."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ledger.evals.triggers.terms import terms

# "Do not use for X" names what must not fire the skill, so X is no evidence for it.
_EXCLUSION = re.compile(
    r"(?:\b(?:do not|don['’]t|never|not) (?:use|trigger|activate|invoke|for)\b"
    r"|不适用|不適用|不要用|不用于|不用於)"
    r".*?(?:[.;)](?=\s)|[。；）]|$)",
    re.IGNORECASE | re.MULTILINE,
)
_FRAGMENT = 4
_WEIGHT_OF_WORDS = 2 / 3
# The customary constants of BM25.
_K1, _B = 1.2, 0.75


class Scorer:
    """Keyword scores of queries against a fixed set of descriptions.

    Whole terms decide whether a skill matches at all. Their fragments help to rank it, since
    they see what a stemmer cannot: compounds, derived words and typos.
    A score depends on the query and the descriptions, never on the other queries.
    """

    def __init__(self, descriptions: Mapping[str, str]) -> None:
        words = {
            name: [*terms(name), *terms(_EXCLUSION.sub(" ", text))]
            for name, text in descriptions.items()
        }
        self._words = _Cosine({name: Counter(found) for name, found in words.items()})
        self._fragments = _BM25({name: Counter(_fragments(found)) for name, found in words.items()})

    def scores(self, query: str) -> dict[str, float]:
        """The skills that share a term with the query, best first."""
        words = list(terms(query))
        close = self._fragments.scores(_fragments(words))
        blended = {
            name: min(1.0, _WEIGHT_OF_WORDS * score + (1 - _WEIGHT_OF_WORDS) * close[name])
            for name, score in self._words.scores(words).items()
        }
        return dict(sorted(blended.items(), key=lambda item: (-item[1], item[0])))


def _fragments(words: Iterable[str]) -> Iterator[str]:
    for word in words:
        padded = f" {word} "
        yield from (padded[at : at + _FRAGMENT] for at in range(len(padded) - _FRAGMENT + 1))


class _Index:
    """For each term, the descriptions that hold it and its weight in each."""

    def __init__(self, documents: Mapping[str, Counter[str]]) -> None:
        self.size = len(documents)
        self.holders = Counter(term for counts in documents.values() for term in counts)
        self.postings: dict[str, list[tuple[str, float]]] = {}

    def add(self, name: str, weights: Mapping[str, float]) -> None:
        for term, weight in weights.items():
            self.postings.setdefault(term, []).append((name, weight))

    def dot(self, query: Mapping[str, float], scale: float) -> defaultdict[str, float]:
        totals = defaultdict[str, float](float)
        for term, weight in query.items():
            share = weight / scale
            for name, held in self.postings.get(term, ()):
                totals[name] += share * held
        return totals


class _Cosine(_Index):
    def __init__(self, documents: Mapping[str, Counter[str]]) -> None:
        super().__init__(documents)
        for name, counts in documents.items():
            weights = {term: (1 + math.log(n)) * self._rarity(term) for term, n in counts.items()}
            length = math.hypot(*weights.values())
            self.add(name, {term: weight / length for term, weight in weights.items()})

    def _rarity(self, term: str) -> float:
        return 1 + math.log((self.size + 1) / (self.holders[term] + 1))

    def scores(self, query: Iterable[str]) -> defaultdict[str, float]:
        weights = {term: self._rarity(term) for term in query}
        return self.dot(weights, math.hypot(*weights.values()))


class _BM25(_Index):
    """BM25, as a share of the most that the query could score."""

    def __init__(self, documents: Mapping[str, Counter[str]]) -> None:
        super().__init__(documents)
        usual = sum(counts.total() for counts in documents.values()) / self.size or 1
        for name, counts in documents.items():
            damping = _K1 * (1 - _B + _B * counts.total() / usual)
            self.add(name, {term: n / (n + damping) for term, n in counts.items()})

    def _rarity(self, term: str) -> float:
        return math.log((self.size + 1) / (self.holders[term] + 0.5))

    def scores(self, query: Iterable[str]) -> defaultdict[str, float]:
        weights = {term: self._rarity(term) for term in query}
        return self.dot(weights, sum(weights.values()))
