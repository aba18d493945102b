"""Passages that stand in several files, exactly or nearly, found without comparing all pairs."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from ledger.checks.analysis.differences import Difference
from ledger.checks.analysis.passages import (
    PART_WORDS,
    PASSAGE_WORDS,
    Occurrence,
    distinct_pages,
    places_by_key,
)
from ledger.checks.files import AgentFile
from ledger.engine.base.spans import Span
from ledger.model.package import is_markdown

_LEGAL = re.compile(r"(?:^|/)(?:licen[cs]e|notice|copying|changelog)[^/]*$", re.IGNORECASE)
#: Two paragraphs are compared if they share one of their few lowest-hashed phrases.
_ANCHORS = 8
#: A stock phrase anchors many paragraphs. Keeping the first few keeps the search linear.
_PER_ANCHOR = 3
#: The share of their phrases that makes two paragraphs versions of one.
_VERSIONS = 0.5
_PHRASE = 3

_T = TypeVar("_T")


class NearCopy(NamedTuple):
    """Two paragraphs that share many phrases, each with all of its places."""

    earlier: list[Occurrence]
    later: list[Occurrence]
    difference: Difference


class Copies:
    """The search over hand-written Markdown. It takes over what a `previous` one worked out."""

    def __init__(self, files: Iterable[AgentFile], previous: "Copies | None") -> None:
        by_path = {file.source.path: file for file in files if _is_compared(file)}
        self.pages = distinct_pages(by_path[path] for path in sorted(by_path))
        self.places = places_by_key(self.pages)
        # What this search does not ask for again is dropped with the next, so nothing piles up.
        self._earlier: dict[Hashable, Any] = previous._known if previous else {}
        self._known: dict[Hashable, Any] = {}

    def difference(self, here: Occurrence, there: Occurrence) -> Difference:
        return self._kept((here, there), lambda places: Difference(*places))

    @cached_property
    def near(self) -> list[NearCopy]:
        found = []
        for earlier, later in self._alike():
            here = self.places[earlier]
            # A file that holds both paragraphs means them to differ.
            there = [place for place in self.places[later] if earlier not in place.page.keys]
            if there and later not in here[0].page.keys:
                found.append(NearCopy(here, there, self.difference(here[0], there[0])))
        return found

    def _alike(self) -> Iterator[tuple[str, str]]:
        """Each paragraph with the earlier one that it shares most with, if that is enough."""
        anchored: dict[int, list[str]] = defaultdict(list)
        phrases_of = lru_cache(maxsize=1024)(_phrases)

        def anchors_of(key: str) -> list[int]:
            return sorted(phrases_of(key))[:_ANCHORS]

        def overlap(keys: tuple[str, str]) -> tuple[int, int]:
            ours, theirs = map(phrases_of, keys)
            return len(ours & theirs), max(len(ours), len(theirs))

        for key, places in self.places.items():
            if places[0].paragraph.words < PASSAGE_WORDS:
                continue
            anchors = [anchored[phrase] for phrase in self._kept(key, anchors_of)]
            if candidates := [other for others in anchors for other in others]:
                closest = max(dict.fromkeys(candidates), key=candidates.count)
                shared, most = self._kept((key, closest), overlap)
                is_version = shared >= _VERSIONS * most
                if is_version or shared > PART_WORDS - _PHRASE:
                    yield closest, key
                if is_version:
                    continue
            for others in anchors:
                if len(others) < _PER_ANCHOR:
                    others.append(key)

    def _kept(self, key: Hashable, compute: Callable[[Any], _T]) -> _T:
        known: _T = self._known.get(key) or self._earlier.get(key) or compute(key)
        self._known[key] = known
        return known


def _is_compared(file: AgentFile) -> bool:
    path = file.source.path
    return not (file.generated or file.source_map) and is_markdown(path) and not _LEGAL.search(path)


def spans_of(places: list[Occurrence], length: int = 1) -> list[Span]:
    return [span for place in places for span in place.spans(length)]


def _phrases(key: str) -> set[int]:
    # Python's hash of a string changes from run to run; that of numbers does not.
    words = list(map(crc32, key.encode().split()))
    return set(map(hash, zip(*(words[n:] for n in range(_PHRASE)), strict=False)))
