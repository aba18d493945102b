"""A count is out of range."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from ...base.compact import offsets
from ...base.contract import Rule
from ...base.findings import Related
from ...base.spans import first_line
from ..matching.finder import Finder, finder_of
from ..matching.matches import Range, leftmost_longest
from ..matching.patterns import Patterns
from ..matching.region import Region
from .subject import Hit, Matcher, Subject

_PER_OF_SCOPE = {"sentence": "sentence", "heading": "block", "paragraph": "paragraph"}
_LABELS = ("heading", "meta", "alt")
#: More matches than this are a length, not a cluster whose parts are worth showing.
_MOST_RELATED = 12


class _Unit(NamedTuple):
    """What is counted in, and the part of it that a finding points at."""

    extent: Range
    place: Range | None


def prepare(rule: Rule) -> Matcher:
    return _Limit(rule).run


class _Limit:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        options = rule.options
        self.count: str = options["count"]
        self.per: str = options.get("per", _PER_OF_SCOPE.get(rule.scope, "document"))
        self.least: float = options.get("min", 0)
        self.most: float = options.get("max", float("inf"))
        self.every: int | None = options.get("every")
        self.min_words: int = max(options.get("min_words", 0), 1 if self.every else 0)
        ignore_case = options.get("ignore_case", True)
        self.own = Finder(Patterns(options.get("patterns", ()), ignore_case=ignore_case))
        self.borrowed: dict[str, Finder] = {}

    def run(self, subject: Subject) -> Iterator[Hit]:
        region = subject.region(self.rule)
        matches = self._matches(subject, region)
        starts = [m[0] for m in matches] if self.count == "matches" else _starts(self.count, region)
        words = _starts("words", region) if self.min_words else []
        for unit in self._units(region):
            size = len(_inside(words, unit))
            if size < self.min_words:
                continue
            inside = _inside(starts, unit)
            number = len(inside) * self.every / size if self.every else len(inside)
            if not self.least <= number <= self.most:
                marked = matches[inside.start : inside.stop] if number > self.most else []
                yield self._hit(region, unit, number, marked)

    def _matches(self, subject: Subject, region: Region) -> list[Range]:
        matches = self.own.search(region)
        for name in self.rule.options.get("rules", ()):
            other = subject.rules[name]
            if name not in self.borrowed:
                self.borrowed[name] = finder_of(other)
            if "raw" in (other.scope, self.rule.scope):
                other = replace(other, scope=self.rule.scope)
            matches += (
                match
                for match in self.borrowed[name].search(subject.region(other))
                if region.units.covers(match.start, match.start + 1)
                and not region.skips(match.start, match.end)
            )
        return [(match.start, match.end) for match in leftmost_longest(matches)]

    def _units(self, region: Region) -> list[_Unit]:
        if self.per == "document":
            applies = not self.rule.contexts or region.sections
            return [_Unit((0, len(region.text.exact)), None)] if applies else []
        if self.per == "section":
            return [
                _Unit((s.start, s.end), (first.start, first.end))
                for s in region.sections
                if s.heading not in region.bare_parents
                if (first := s.heading or next((b for b in s.blocks if b.kind != "meta"), None))
            ]
        if self.per == "sentence":
            ranges = region.sentences
        elif self.per == "paragraph":
            ranges = _paragraphs(region)
        else:
            ranges = [(block.start, block.end) for block in region.blocks]
        return [_Unit(extent, extent) for extent in ranges]

    def _hit(self, region: Region, unit: _Unit, number: float, marked: Sequence[Range]) -> Hit:
        if place := marked[0] if marked else unit.place:
            hit = Hit.at(region, *place)
        else:
            source = region.document.source
            hit = Hit(source.line_span(), first_line(source.text))
        others = marked[1:] if len(marked) <= _MOST_RELATED else ()
        hit.related = tuple(Related(region.span(*other), "counted too") for other in others)
        values = {
            "count": _written(number),
            "min": _written(self.least),
            "max": _written(self.most),
        }
        bound = f"at most {values['max']}" if number > self.most else f"at least {values['min']}"
        density = f" per {self.every} words" if self.every else ""
        hit.help = f"{self.count}{density} in this {self.per}: {values['count']}; keep to {bound}"
        hit.values = values
        return hit


def _starts(count: str, region: Region) -> Sequence[int]:
    """Where each word, character, sentence or paragraph starts."""
    starts: Iterable[int]
    if count == "words":
        starts = region.word_starts
    elif count == "characters":
        starts = chain.from_iterable(range(*unit) for unit in region.units)
    else:
        ranges = region.sentences if count == "sentences" else _paragraphs(region)
        starts = (start for start, _ in ranges)
    # A sentence or paragraph that opens with a quotation is still the author's.
    if region.narrowing.skip and count in ("words", "characters"):
        starts = (start for start in starts if not region.skips(start, start + 1))
    return offsets(starts)


def _paragraphs(region: Region) -> list[Range]:
    """Headings and other labels are paragraphs only to a rule that asks for them."""
    asked = region.narrowing.scope == "heading" or region.narrowing.blocks
    return [(b.start, b.end) for b in region.blocks if asked or b.kind not in _LABELS]


def _inside(starts: Sequence[int], unit: _Unit) -> range:
    return range(bisect_left(starts, unit.extent[0]), bisect_left(starts, unit.extent[1]))


def _written(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".")
