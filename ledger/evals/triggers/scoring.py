"""How well a query matches each description, from 0 to 1.

The terms of both are stems for spaced scripts, and pairs of characters for Chinese.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import snowballstemmer

from ledger.engine.rules.matching.words import SPACED, UNSPACED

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
_GRAMMAR = """
    a about above across after again against all almost along already also although always am among
    an and another any anybody anyone anything are around as at away back be because been before
    behind being below between beyond both but by can cannot could did do does doing done down
    during each eg either else enough etc even ever every everything few for from further had has
    have having he her here hers him his however i ie if in instead into is it its itself just least
    less like many may maybe me might mine more most much must my myself neither never no nor not
    now of off often on once one only onto or other others our ours out over own per perhaps quite
    rather really same shall she should since so some somebody someone something still such than
    that the their theirs them then there these they thing things this those though through
    throughout thus to too toward towards under unless until up upon us very via was we well were
    while will with within without would yes yet you your yours yourself
"""
_QUESTIONS = "how what whatever when whenever where wherever whether which who whom whose why"
# What every request and every description says, whatever its subject.
_FORMULAS = """
    able ask asked asking asks get gets getting give going got hello help helps hey hi kindly know
    let lets need needed needs ok okay please provide provides tell thank thanks try trying use used
    user users uses using want wanted wants way wish wondering
"""
_STOP_WORDS = frozenset(f"{_GRAMMAR} {_QUESTIONS} {_FORMULAS}".split())

# Only characters that seldom form part of a content word; the rest go as whole words.
_CHINESE_STOP_WORDS = re.compile(
    "为什么|為什麼|怎么样|怎麼樣|是不是|有没有|有沒有|能不能|可不可以|什么|什麼|怎么|怎麼|怎样|怎樣|如何"
    "|为何|為何|哪里|哪裡|哪些|哪个|哪個|多少|是否|能否|可以|请问|請問|帮我|幫我|帮忙|幫忙|给我|給我"
    "|我们|我們|你们|你們|他们|他們|我想|我要|想要|需要|应该|應該|一下|一个|一個|一些|这个|這個|那个|那個"
    "|这些|這些|那些|或者|以及|但是|如果|因为|因為|所以|使用|用于|用於|用户|用戶|时候|時候"
    "|[的了吗嗎呢吧啊呀我你您他她它这這那哪谁誰是在把和与與或也都就很]"
)
_TOKEN = re.compile(rf"({UNSPACED}+)|((?:(?!_){SPACED})+[+#]*)")
_CLITIC = re.compile(r"\b(?:can|won|shan)['’]t\b|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b", re.IGNORECASE)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")
_LONGEST_WORD = 64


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


def terms(text: str) -> Iterator[str]:
    plain = _CLITIC.sub("", unicodedata.normalize("NFKC", text))
    for unspaced, word in _TOKEN.findall(_CHINESE_STOP_WORDS.sub(" ", plain)):
        if unspaced:
            yield from (unspaced[at : at + 2] for at in range(max(1, len(unspaced) - 1)))
        else:
            yield from _stems(word[:_LONGEST_WORD])


@lru_cache(maxsize=2**16)
def _stems(word: str) -> tuple[str, ...]:
    """The stems of a word and of its parts, so that `weather` finds `WeatherMap`."""
    word = word[:-1] if _PLURAL_ACRONYM.fullmatch(word) else word
    forms = dict.fromkeys(form.casefold() for form in (word, *_HUMP.split(word)))
    kept = [form for form in forms if len(form) > 1 and form not in _STOP_WORDS]
    return tuple(snowballstemmer.stemmer("english").stemWords(kept))
