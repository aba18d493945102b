"""Literal terms, found at a cost that hardly depends on how many there are.

Each term is filed under one of its tokens. A text is searched only for the terms whose every token
it has, so a long list needs neither a giant pattern nor the time to compile one.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ...markdown import normalise
from .matches import Match, leftmost_longest
from .region import Region
from .words import Text, fold, is_edge, plain_apostrophes, tokens_of


@dataclass
class _Term:
    which: int
    spelling: str
    tokens: set[str]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(" +".join(map(re.escape, self.spelling.split())))


class Terms:
    """A list of literal terms, filed for searching."""

    def __init__(self, terms: Iterable[str], *, ignore_case: bool = True, whole_words: bool = True):
        self._ignore_case = ignore_case
        self._whole_words = whole_words
        self._filed: dict[str, list[_Term]] = {}
        self._unfiled: list[_Term] = []
        for which, term in enumerate(terms):
            text = normalise(term).strip()
            # Upper case can be longer: STRASSE is straße.
            forms = {fold(text), fold(text.upper())} if ignore_case else {plain_apostrophes(text)}
            for spelling in forms - {""}:
                self._file(which, spelling)

    def search(self, region: Region) -> Iterator[Match]:
        inside = (m for m in self._occurrences(region.text) if region.units.covers(m.start, m.end))
        return leftmost_longest(inside)

    def find(self, text: Text) -> Iterator[Match]:
        return leftmost_longest(self._occurrences(text))

    def _file(self, which: int, spelling: str) -> None:
        term = _Term(which, spelling, tokens_of(fold(spelling)) if self._whole_words else set())
        if term.tokens:
            self._filed.setdefault(max(term.tokens, key=len), []).append(term)
        else:
            self._unfiled.append(term)

    def _candidates(self, text: Text) -> Iterator[_Term]:
        yield from self._unfiled
        if self._filed:
            tokens = text.tokens
            for token in self._filed.keys() & tokens:
                yield from (term for term in self._filed[token] if term.tokens <= tokens)

    def _occurrences(self, text: Text) -> Iterator[Match]:
        for term in self._candidates(text):
            searched = text.folded if self._ignore_case else text.cased
            start = -1
            while found := term.pattern.search(searched, start + 1):
                start, end = found.span()
                if not self._whole_words or (is_edge(searched, start) and is_edge(searched, end)):
                    yield Match(start, end, term.which)
