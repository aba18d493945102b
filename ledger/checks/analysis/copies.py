"""Passages that stand in several files, exactly or nearly, found without comparing all pairs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple
from zlib import crc32

from ledger.checks.analysis.differences import Difference
from ledger.checks.analysis.passages import PASSAGE_WORDS, Place, distinct_texts, places_by_key
from ledger.engine.base.spans import SourceText, Span
from ledger.model.family import Family
from ledger.model.skill import Skill, is_markdown, written_texts

_LEGAL = re.compile(r"(?:^|/)(?:licen[cs]e|notice|copying|changelog)[^/]*$", re.IGNORECASE)
#: Two paragraphs are compared if they share one of their few lowest-hashed phrases.
_ANCHORS = 8
#: A stock phrase anchors many paragraphs. Keeping the first few keeps the search linear.
_PER_ANCHOR = 3
#: The share of their phrases that makes two paragraphs versions of one.
_VERSIONS = 0.5
_PHRASE = 3
#: Part of a paragraph must be longer to count as a passage, because it may start anywhere.
PART_WORDS = 35


class NearCopy(NamedTuple):
    """Two paragraphs that share many phrases, each with all of its places."""

    earlier: list[Place]
    later: list[Place]
    difference: Difference


class Copies:
    def __init__(self, sources: tuple[SourceText, ...]) -> None:
        self.texts = distinct_texts(sources)
        self.places = places_by_key(self.texts)

    @cached_property
    def near(self) -> list[NearCopy]:
        found = []
        for earlier, later in self._alike():
            here = self.places[earlier]
            # A file that holds both paragraphs means them to differ.
            there = [place for place in self.places[later] if earlier not in place.text.keys]
            if there and later not in here[0].text.keys:
                found.append(NearCopy(here, there, Difference(here[0], there[0])))
        return found

    def _alike(self) -> Iterator[tuple[str, str]]:
        """Each paragraph with the earlier one that it shares most with, if that is enough."""
        anchored: dict[int, list[str]] = defaultdict(list)
        phrases_of = lru_cache(maxsize=1024)(_phrases)
        for key, places in self.places.items():
            if places[0].paragraph.words < PASSAGE_WORDS:
                continue
            phrases = phrases_of(key)
            anchors = [anchored[phrase] for phrase in sorted(phrases)[:_ANCHORS]]
            if candidates := [other for others in anchors for other in others]:
                closest = max(candidates, key=candidates.count)
                theirs = phrases_of(closest)
                shared = len(phrases & theirs)
                is_version = shared >= _VERSIONS * max(len(phrases), len(theirs))
                if is_version or shared > PART_WORDS - _PHRASE:
                    yield closest, key
                if is_version:
                    continue
            for others in anchors:
                if len(others) < _PER_ANCHOR:
                    others.append(key)


def copies_in(skills: tuple[Skill, ...], family: Family | None) -> Copies:
    """Both checks that need it get the same search."""
    texts = written_texts((skill for skill in skills if not skill.generated), family)
    return _copies(tuple(t for t in texts if is_markdown(t.path) and not _LEGAL.search(t.path)))


def spans_of(places: list[Place], length: int = 1) -> list[Span]:
    return [span for place in places for span in place.spans(length)]


_copies = lru_cache(maxsize=1)(Copies)


def _phrases(key: str) -> set[int]:
    # Python's hash of a string changes from run to run; that of numbers does not.
    words = list(map(crc32, key.encode().split()))
    return set(map(hash, zip(*(words[n:] for n in range(_PHRASE)), strict=False)))
