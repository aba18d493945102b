"""Passages that stand in several files, exactly or nearly, found without comparing all pairs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple
from zlib import crc32

from ledger.checks.skills.passages import PASSAGE_WORDS, Paragraph, Text, distinct_texts
from ledger.engine.spans import SourceText, Span
from ledger.model.family import Family
from ledger.model.skill import Skill, is_markdown, written_texts

_LEGAL = re.compile(r"(?:^|/)(?:licen[cs]e|notice|copying|changelog)[^/]*$", re.IGNORECASE)
#: Two paragraphs are compared if they share one of their few lowest-hashed phrases.
_ANCHORS = 6
#: A stock phrase anchors many paragraphs. Keeping the first few keeps the search linear.
_PER_ANCHOR = 3


class Place(NamedTuple):
    text: Text
    position: int

    @property
    def paragraph(self) -> Paragraph:
        return self.text.paragraphs[self.position]

    def spans(self, length: int = 1) -> list[Span]:
        """That many paragraphs from here, in this file and in its twins."""
        last = self.position + length - 1
        return [text.span(self.position, last) for text in (self.text, *self.text.twins)]


class Passage(NamedTuple):
    spans: list[Span]
    words: int
    whole_file: bool = False


@dataclass(frozen=True)
class Copies:
    texts: list[Text]

    @cached_property
    def places(self) -> dict[str, list[Place]]:
        """For each paragraph, its first place in each file."""
        places: dict[str, list[Place]] = defaultdict(list)
        for text in self.texts:
            for position, paragraph in enumerate(text.paragraphs):
                known = places[paragraph.key]
                if not known or known[-1].text is not text:
                    known.append(Place(text, position))
        return places

    def exact(self) -> Iterator[Passage]:
        for text in self.texts:
            words = sum(paragraph.words for paragraph in text.paragraphs)
            if text.twins and words >= PASSAGE_WORDS:
                yield Passage(Place(text, 0).spans(len(text.paragraphs)), words, whole_file=True)
        reported: set[Place] = set()
        for places in self.places.values():
            if len(places) > 1 and not reported.issuperset(places):
                length = _common_length(places)
                text, start = places[0]
                words = sum(p.words for p in text.paragraphs[start : start + length])
                if words >= PASSAGE_WORDS:
                    reported.update(Place(t, at + n) for t, at in places for n in range(length))
                    yield Passage([span for place in places for span in place.spans(length)], words)

    @cached_property
    def alike(self) -> dict[str, list[str]]:
        """For a paragraph, the later ones that share most of its words."""
        alike: dict[str, list[str]] = defaultdict(list)
        anchored: dict[int, list[str]] = defaultdict(list)
        for key, places in self.places.items():
            if places[0].paragraph.words < PASSAGE_WORDS:
                continue
            anchors = _anchors(key)
            candidates = dict.fromkeys(other for anchor in anchors for other in anchored[anchor])
            if earlier := _closest(key, list(candidates)):
                alike[earlier].append(key)
                continue
            for anchor in anchors:
                if len(anchored[anchor]) < _PER_ANCHOR:
                    anchored[anchor].append(key)
        return alike


def copies_in(skills: tuple[Skill, ...], family: Family | None) -> Copies:
    texts = written_texts((skill for skill in skills if not skill.generated), family)
    return _copies(tuple(t for t in texts if is_markdown(t.path) and not _LEGAL.search(t.path)))


@lru_cache(maxsize=1)
def _copies(sources: tuple[SourceText, ...]) -> Copies:
    return Copies(distinct_texts(sources))


def _common_length(places: list[Place]) -> int:
    """For how many paragraphs the files go on saying the same."""
    most = min(len(text.paragraphs) - position for text, position in places)
    for length in range(1, most):
        if len({text.paragraphs[position + length].key for text, position in places}) > 1:
            return length
    return most


def _anchors(key: str) -> list[int]:
    # Python's hash of a string changes from run to run; that of numbers does not.
    words = list(map(crc32, key.encode().split()))
    phrases = zip(words, words[1:], words[2:], words[3:], strict=False)
    return sorted(set(map(hash, phrases)))[:_ANCHORS]


def _closest(key: str, candidates: list[str]) -> str | None:
    if not candidates:
        return None
    words = set(key.split())

    def overlap(other: str) -> float:
        theirs = set(other.split())
        return len(words & theirs) / len(words | theirs)

    share, best = max((overlap(other), other) for other in candidates)
    return best if share >= 0.65 else None
