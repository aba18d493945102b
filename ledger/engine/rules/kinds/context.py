"""`context`: each section gets a label, which other rules go by."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from ...base.contract import UNKNOWN, Needs
from ...markdown import Document, Section
from ..matching.terms import Terms
from ..matching.words import Text, fold
from .kind import RuleKind
from .shapes import WEIGHTS, body_shapes, heading_shape, size_of
from .subject import Hit, Subject

#: What a term is worth in a section's own heading, by the key that lists it.
_IN_HEADING = {"chapters": 4.0, "headings": 3.5, "openers": 3.0, "cues": 2.0}
#: The share of that which reaches the sections under the heading.
_INHERITED = 0.35
#: What a chapter is worth in each section under it.
_IN_CHAPTER = 5.0
#: The size of body up to which each term in it is worth 1.
_SHORT = 250
#: The score of "none of these", which a class has to beat.
_DOUBT = 0.25
#: The least lead over the next class, as a share of the winner's score.
_LEAD = 0.1

_CLAUSE_START = re.compile(r"^|(?<=[\n。！？；：，、])|(?<=[.!?:,)\d] )")

Classes = Mapping[str, Mapping[str, Sequence[str]]]


class Context(RuleKind):
    classes: Classes = field(default_factory=dict)

    needs = Needs.NOTHING

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self.classes)

    def hits(self, subject: Subject) -> Iterator[Hit]:
        for section, name, cues, confidence in subject.labels(self.classifier):
            first = section.heading or next((b for b in section.blocks if b.kind != "meta"), None)
            if first:
                shown = ", ".join(cues) or "none"
                yield Hit(
                    subject.draft.span(first.start, first.end),
                    name,
                    help=f"class {name}, confidence {confidence:.2f}; cues: {shown}",
                    values={"cues": shown, "confidence": f"{confidence:.2f}"},
                )


class Label(NamedTuple):
    section: Section
    name: str
    #: What spoke for the class; for an unknown section, for the two that came closest.
    cues: tuple[str, ...]
    #: The best class's share of the scores, from 0 to 1.
    confidence: float


class _Sign(NamedTuple):
    """A term in a text, with a class that lists it and the key that it is listed under."""

    start: int
    term: str
    name: str
    key: str


class _Vote(NamedTuple):
    name: str
    weight: float
    cues: Sequence[str]


class _Heading(NamedTuple):
    votes: list[_Vote]
    #: What it says of every section under it, if it opens a chapter.
    chapter: list[_Vote]
    is_question: bool


class _Lexicon:
    """The terms under some keys of all classes. The longest wins: "how to" hides "how"."""

    def __init__(self, classes: Classes, keys: Iterable[str]) -> None:
        listed: dict[str, list[tuple[str, str, str]]] = {}
        for key in keys:
            for name, marks in classes.items():
                for term in marks.get(key, ()):
                    listed.setdefault(fold(term), []).append((term, name, key))
        self._terms = Terms(listed)
        self._listings = list(listed.values())

    def find(self, text: str) -> list[_Sign]:
        return [
            _Sign(match.start, term, name, key)
            for match in self._terms.find(Text(text))
            for term, name, key in self._listings[match.which]
            if key != "openers" or _CLAUSE_START.match(text, match.start)
        ]


class Classifier:
    """Labels each section with the class that its words and its shape point to."""

    def __init__(self, classes: Classes) -> None:
        self.classes = classes

    @cached_property
    def _in_headings(self) -> _Lexicon:
        return _Lexicon(self.classes, _IN_HEADING)

    @cached_property
    def _in_bodies(self) -> _Lexicon:
        return _Lexicon(self.classes, ("cues", "openers"))

    def label(self, document: Document) -> Iterator[Label]:
        prose = document.prose
        signs = self._in_bodies.find(prose)
        starts = [sign.start for sign in signs]
        title = next((prose[b.start : b.end] for b in document.blocks[:1] if b.kind == "meta"), "")
        # The headings that are still open, by level. The page's title is level 0.
        above = {0: self._weigh_heading(title, [])}
        for section in document.sections:
            heading = section.heading
            level, body = (heading.level, heading.end) if heading else (1, section.start)
            above = {n: parent for n, parent in above.items() if n < level}
            # The outermost chapter speaks, so that "Features" in a changelog are changes.
            chapter = next((parent.chapter for parent in above.values() if parent.chapter), [])
            own = self._weigh_heading(prose[section.start : body], chapter)
            size = size_of(prose[body : section.end])
            # An answer may be laid out in any way.
            shapes = [] if own.is_question else body_shapes(section, prose, size)
            in_body = signs[bisect_left(starts, body) : bisect_left(starts, section.end)]
            votes = [
                *own.votes,
                *self._weigh_shapes(shapes),
                *_weigh_body(in_body, size),
                *(chapter or _inherit(list(above.values()))),
            ]
            yield _elect(section, votes)
            if heading:
                above[level] = own

    def _weigh_heading(self, text: str, chapter: list[_Vote]) -> _Heading:
        signs = self._in_headings.find(text)
        by_term = [
            _Vote(name, _worth_in_heading(own), [sign.term for sign in own])
            for name, own in _by_class(signs).items()
        ]
        shape = heading_shape(text)
        # In a chapter of questions, one more says nothing new, and would drown what it asks about.
        counts = shape and not (shape == "question" and chapter)
        by_shape = self._weigh_shapes([shape] if counts else [])
        named = {sign.name for sign in signs if sign.key == "chapters"}
        opens = by_shape if shape == "version" else [v for v in by_term if v.name in named]
        return _Heading(
            by_term + by_shape,
            [vote._replace(weight=_IN_CHAPTER) for vote in opens],
            shape == "question",
        )

    def _weigh_shapes(self, shapes: list[str]) -> list[_Vote]:
        return [
            _Vote(name, WEIGHTS[shape], [f"<{shape}>"])
            for shape in shapes
            for name, marks in self.classes.items()
            if shape in marks.get("structure", ())
        ]


def _by_class(signs: list[_Sign]) -> dict[str, list[_Sign]]:
    groups: dict[str, list[_Sign]] = {}
    for sign in signs:
        groups.setdefault(sign.name, []).append(sign)
    return groups


def _worth_in_heading(signs: list[_Sign]) -> float:
    """The strongest term, and one cue on top: a long heading says no more than a short one."""
    keys = {sign.key for sign in signs}
    strongest = max((_IN_HEADING[key] for key in keys - {"cues"}), default=0)
    return strongest + _IN_HEADING["cues"] * ("cues" in keys)


def _weigh_body(signs: list[_Sign], size: int) -> Iterator[_Vote]:
    """The votes of a body, by density, so that length alone cannot outvote the heading."""
    dilution = sqrt(max(1, size / _SHORT))
    for name, own in _by_class(signs).items():
        uses = Counter(sign.term for sign in own)
        yield _Vote(name, sum(map(sqrt, uses.values())) / dilution, list(uses))


def _inherit(above: list[_Heading]) -> list[_Vote]:
    nearest = next((heading.votes for heading in reversed(above) if heading.votes), [])
    return [vote._replace(weight=vote.weight * _INHERITED) for vote in nearest]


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
