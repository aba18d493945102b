"""`context`: each section gets a label, by its words and its layout, which other rules go by."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from difflib import get_close_matches
from functools import cached_property
from math import exp, sqrt
from typing import NamedTuple

from ...base.contract import UNKNOWN, Needs
from ...base.spans import KeyPath
from ...markdown import Document, Section
from ..matching.terms import Terms
from ..matching.words import Text, fold
from .kind import RuleKind
from .shapes import BODY_SHAPES, LAYOUT, body_shapes, heading_shape, layout_of, size_of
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
#: What the root of a class's score counts for in its log odds, before `weights` correct them.
_TRUST = 1.5
#: The prefixes of a class's measures: for its whole score, and for each place where that arises.
_PLACES = ("", "heading.", "body.", "above.")

_CLAUSE_START = re.compile(r"^|(?<=[\n。！？；：，、])|(?<=[.!?:,)\d] )")

Classes = Mapping[str, Mapping[str, Sequence[str]]]
#: By class, what each measure of a section adds to its log odds.
Weights = Mapping[str, Mapping[str, float]]
#: What each shape is worth to a class that names it.
_SHAPE_WEIGHTS = {
    "version": 4.0,
    "links": 3.5,
    "table": 3.5,
    "signature": 3.5,
    "question": 2.5,
    "definitions": 2.5,
    "code": 2.5,
    "steps": 2.0,
    "prose": 0.75,
    "pointer": 0.6,
    "list": 0.5,
    "image": 0.5,
}


class Context(RuleKind):
    classes: Classes = field(default_factory=dict)
    weights: Weights = field(default_factory=dict)

    needs = Needs.NOTHING

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self.classes, self.weights)

    def faults(self, others: Mapping[str, RuleKind]) -> Iterator[tuple[KeyPath, str]]:
        for path, name in self.listed("weights"):
            if name not in self.classes:
                yield path, f"`{name}` has weights, but is not one of the `classes`"
        known = {place + name for place in _PLACES for name in self.classes}
        known |= {"always", *LAYOUT, *(f"shape.{shape}" for shape in BODY_SHAPES)}
        for name, weights in self.weights.items():
            for measure in (key for key in weights if key not in known):
                close = get_close_matches(measure, known, n=1)
                hint = f"; did you mean `{close[0]}`?" if close else ""
                yield ("weights", name, measure), f"a section has no measure `{measure}`{hint}"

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


class Reading(NamedTuple):
    """What speaks for each class in a section."""

    section: Section
    votes: list[_Vote]
    #: Its shapes, its layout, and the root of each class's score: in all, and by where it arose.
    measures: dict[str, float]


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

    def __init__(self, classes: Classes, weights: Weights | None = None) -> None:
        self.classes = classes
        self.weights = weights or {}

    @cached_property
    def _in_headings(self) -> _Lexicon:
        return _Lexicon(self.classes, _IN_HEADING)

    @cached_property
    def _in_bodies(self) -> _Lexicon:
        return _Lexicon(self.classes, ("cues", "openers"))

    def label(self, document: Document) -> Iterator[Label]:
        for section, votes, measures in self.read(document):
            scores = self.chances(measures) if self.weights and votes else _scores(votes)
            yield _elect(section, votes, scores)

    def chances(self, measures: Mapping[str, float]) -> dict[str, float]:
        """The probability of each class, by logistic regression."""
        logs = {name: _TRUST * measures.get(name, 0) for name in self.classes}
        for name, weights in self.weights.items():
            logs[name] += sum(size * weights.get(key, 0) for key, size in measures.items())
        highest = max(logs.values())
        odds = {name: exp(log - highest) for name, log in logs.items()}
        total = sum(odds.values())
        return {name: own / total for name, own in odds.items()}

    def read(self, document: Document) -> Iterator[Reading]:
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
            shapes = body_shapes(section, prose, size)
            in_body = signs[bisect_left(starts, body) : bisect_left(starts, section.end)]
            # An answer may be laid out in any way.
            by_shape = [] if own.is_question else self._weigh_shapes(shapes)
            by_body = list(_weigh_body(in_body, size))
            inherited = chapter or _inherit(list(above.values()))
            votes = [*own.votes, *by_shape, *by_body, *inherited]
            measures = {
                place + name: sqrt(score)
                for place, cast in zip(_PLACES, (votes, own.votes, by_body, inherited), strict=True)
                for name, score in _scores(cast).items()
            }
            measures |= {"always": 1, **{f"shape.{shape}": 1 for shape in shapes}}
            yield Reading(section, votes, measures | layout_of(section, prose[body : section.end]))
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
            _Vote(name, _SHAPE_WEIGHTS[shape], [f"<{shape}>"])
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
    return strongest + _IN_HEADING["cues"] if "cues" in keys else strongest


def _weigh_body(signs: list[_Sign], size: int) -> Iterator[_Vote]:
    """The votes of a body, by density, so that length alone cannot outvote the heading."""
    dilution = sqrt(max(1, size / _SHORT))
    for name, own in _by_class(signs).items():
        uses = Counter(sign.term for sign in own)
        yield _Vote(name, sum(map(sqrt, uses.values())) / dilution, list(uses))


def _inherit(above: list[_Heading]) -> list[_Vote]:
    nearest = next((heading.votes for heading in reversed(above) if heading.votes), [])
    return [vote._replace(weight=vote.weight * _INHERITED) for vote in nearest]


def _scores(votes: list[_Vote]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for vote in votes:
        scores[vote.name] = scores.get(vote.name, 0) + vote.weight
    return scores


def _elect(section: Section, votes: list[_Vote], scores: dict[str, float]) -> Label:
    leaders = sorted(scores, key=lambda name: -scores[name])[:2]
    best, second, *_ = (*(scores[name] for name in leaders), 0, 0)
    sure = best > _DOUBT and best - second >= _LEAD * best
    shown = leaders[:1] if sure else leaders
    cues = dict.fromkeys(cue for vote in votes if vote.name in shown for cue in vote.cues)
    confidence = round(best / (best + second + _DOUBT), 2)
    return Label(section, leaders[0] if sure else UNKNOWN, tuple(cues)[:6], confidence)
