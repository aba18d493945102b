"""`context`: labels each section with the class that its words and its shape point to."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from ..contract import Rule
from ..matching.terms import Terms
from ..matching.words import Text
from ..reading import Document, Section
from .subject import UNKNOWN, Hit, Run, Subject

# What a sign is worth, by where it stands. Signs of one sort add up as a square root does, so
# that a long section cannot outvote its heading by length alone.
_HEADING, _CUE_IN_HEADING, _ABOVE, _BODY = 3.5, 2.0, 1.75, 1.25
_STRUCTURE = {
    "links": 4.5,
    "table": 3.5,
    "steps": 2.0,
    "code": 2.5,
    "prose": 1.5,
    "list": 0.5,
    "image": 0.5,
}
#: The score of "none of these", which a class has to beat.
_DOUBT = 0.5
#: The least lead over the next class, as a share of the winner's score.
_LEAD = 0.1


class Label(NamedTuple):
    section: Section
    name: str
    #: What spoke for the class; for an unknown section, for the two that came closest.
    cues: tuple[str, ...]
    #: The best class's share of the scores, from 0 to 1.
    confidence: float


def prepare(rule: Rule) -> Run:
    def run(subject: Subject) -> Iterator[Hit]:
        draft = subject.draft
        for section, name, cues, confidence in label(rule, draft):
            first = section.heading or next((b for b in section.blocks if b.kind != "meta"), None)
            if first:
                shown = ", ".join(cues) or "none"
                yield Hit(
                    draft.span(first.start, first.end),
                    name,
                    help=f"class {name}, confidence {confidence:.2f}; cues: {shown}",
                    values={"cues": shown, "confidence": f"{confidence:.2f}"},
                )

    return run


def label(rule: Rule, document: Document) -> list[Label]:
    return _labels(json.dumps(rule.options["classes"]), document)


@lru_cache(maxsize=1)
def _labels(classes: str, document: Document) -> list[Label]:
    """Routing and evidence ask about the same document, one after the other."""
    return list(_classifier(classes).label(document))


@lru_cache(maxsize=16)
def _classifier(classes: str) -> _Classifier:
    return _Classifier(json.loads(classes))


class _Signs:
    """The terms under one key of all classes. The longest wins: "how to" hides "how"."""

    def __init__(self, classes: Mapping[str, Mapping[str, Sequence[str]]], key: str) -> None:
        self._owners: dict[str, list[str]] = {}
        for name, marks in classes.items():
            for term in marks.get(key, ()):
                self._owners.setdefault(term, []).append(name)
        self._listed = list(self._owners)
        self._terms = Terms(self._listed)

    def find(self, text: str) -> list[tuple[int, str]]:
        return [(match.start, self._listed[match.which]) for match in self._terms.find(Text(text))]

    def weigh(self, found: Iterable[tuple[int, str]], weight: float) -> Iterator[_Vote]:
        terms: dict[str, list[str]] = {}
        for term in dict.fromkeys(term for _, term in found):
            for name in self._owners[term]:
                terms.setdefault(name, []).append(term)
        return (_Vote(name, weight * sqrt(len(cues)), cues) for name, cues in terms.items())


class _Vote(NamedTuple):
    name: str
    weight: float
    cues: list[str]


class _Classifier:
    def __init__(self, classes: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        self._cues = _Signs(classes, "cues")
        self._headings = _Signs(classes, "headings")
        self._structures = {name: marks.get("structure", ()) for name, marks in classes.items()}

    def label(self, document: Document) -> Iterator[Label]:
        prose = document.prose
        cues = self._cues.find(prose)
        title = next((prose[b.start : b.end] for b in document.blocks[:1] if b.kind == "meta"), "")
        # The signs in each heading that is still open, by level. The page's title is level 0.
        above = {0: self._headings.find(title)}
        for section in document.sections:
            heading = section.heading
            level, body = (heading.level, heading.end) if heading else (1, section.start)
            own = self._headings.find(prose[section.start : body])
            above = {n: signs for n, signs in above.items() if n < level}
            nearest = next((signs for signs in reversed(above.values()) if signs), [])
            above[level] = own
            shapes = _shapes(section)
            votes = [
                *self._headings.weigh(own, _HEADING),
                *self._cues.weigh(_between(cues, section.start, body), _CUE_IN_HEADING),
                *(
                    _Vote(name, _STRUCTURE[shape], [f"<{shape}>"])
                    for name, wanted in self._structures.items()
                    for shape in wanted
                    if shape in shapes
                ),
                *self._cues.weigh(_between(cues, body, section.end), _BODY),
                *self._headings.weigh(nearest, _ABOVE),
            ]
            yield _elect(section, votes)


def _between(found: list[tuple[int, str]], start: int, end: int) -> list[tuple[int, str]]:
    return found[bisect_left(found, (start, "")) : bisect_left(found, (end, ""))]


def _shapes(section: Section) -> set[str]:
    """A table or links count only where they are most of the section."""
    holds = section.holds
    size = sum(block.end - block.start for block in section.blocks)
    in_cells = sum(block.end - block.start for block in section.blocks if block.kind == "cell")
    present = {
        "code": holds["code"],
        "steps": holds["ordered-list"] > 1,
        "prose": size > 100 and not (holds["code"] or in_cells or holds["ordered-list"]),
        "list": holds["list"] > 1,
        "image": holds["image"],
        "table": in_cells > size / 3,
        "links": not (holds["code"] or in_cells)
        and holds["link"] >= holds["list"] > len(section.blocks) / 2
        and size < 100 * holds["link"],
    }
    return {shape for shape, held in present.items() if held}


def _elect(section: Section, votes: list[_Vote]) -> Label:
    scores: dict[str, float] = {}
    for vote in votes:
        scores[vote.name] = scores.get(vote.name, 0) + vote.weight
    leaders = sorted(scores, key=lambda name: -scores[name])[:2]
    best, second, *_ = (*(scores[name] for name in leaders), 0, 0)
    sure = best > _DOUBT and best - second >= _LEAD * best
    shown = leaders[:1] if sure else leaders
    cues = dict.fromkeys(cue for vote in votes if vote.name in shown for cue in vote.cues)
    confidence = round(best / (best + second + _DOUBT), 2)
    return Label(section, leaders[0] if sure else UNKNOWN, tuple(cues)[:6], confidence)
