"""`limit`: a count is out of range."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from math import inf
from typing import ClassVar, Literal, NamedTuple, cast

from ...base.compact import offsets
from ...base.contract import Needs
from ...base.findings import COUNTED, Related
from ...base.spans import Extent, KeyPath, first_line
from ..matching.finder import Finder, without
from ..matching.matches import leftmost_longest
from ..matching.patterns import Patterns
from ..matching.region import Region
from . import kind_of
from .kind import RuleKind, Weakening
from .matching_kind import MatchingKind
from .subject import Hit, Subject

_PER_OF_SCOPE = {"sentence": "sentence", "heading": "block", "paragraph": "paragraph"}
_LABELS = ("heading", "meta", "alt")
#: More matches than this in one passage are a length, not a cluster whose parts are worth showing.
_MOST_RELATED = 12


class _Unit(NamedTuple):
    """What is counted in, and the part of it that a finding points at."""

    extent: Extent
    place: Extent | None


class Limit(RuleKind):
    count: Literal["words", "characters", "sentences", "paragraphs", "matches"] = "words"
    #: By default, what the rule's scope suggests.
    per: Literal["sentence", "paragraph", "block", "section", "document"] | None = None
    min: float = 0
    max: float = inf
    patterns: Sequence[str] = ()
    rules: Sequence[str] = ()
    except_: Sequence[str] = ()
    every: int | None = None
    min_words: int = 0
    min_count: int = 0

    needs = Needs.NOTHING
    measures = "passage"
    remedies: ClassVar = {
        **RuleKind.remedies,
        "rules": "add a bad example that needs this rule's matches",
    }

    def faults(self, others: Mapping[str, RuleKind]) -> Iterator[tuple[KeyPath, str]]:
        if not self.rule.options.keys() & {"min", "max"}:
            yield ("kind",), "a limit needs `min` or `max`"
        elif self.min > self.max:
            yield ("min",), "`min` is above `max`, so no count is in range"
        if (self.count == "matches") != bool(self.patterns or self.rules):
            yield ("count",), "`count: matches` goes together with `patterns` or `rules`"
        if self.except_ and self.count != "matches":
            yield ("except",), "`except` excuses matches, so it needs `count: matches`"
        by_structure = self._per != "document" or self.count in ("sentences", "paragraphs")
        if self.rule.scope == "raw" and by_structure:
            yield ("scope",), "the raw file has no sentences, paragraphs or sections to count by"
        for path, id in self.counted_rules():
            if id in others and not others[id].has_matches:
                yield path, f"`{id}` is a {others[id].rule.kind} rule, which has no matches"

    def weakenings(self) -> Iterator[Weakening]:
        yield from super().weakenings()
        word = "word" if self.count == "words" and not self.every else ""
        for key in ("max", "min"):
            yield from self.loosened(key, is_count=not self.every, word=word)
        yield from self.loosened("min_count", is_count=True)

    @property
    def _per(self) -> str:
        return self.per or _PER_OF_SCOPE.get(self.rule.scope, "document")

    @cached_property
    def _finder(self) -> Finder:
        return Finder(Patterns(self.patterns, ignore_case=self.ignore_case))

    @cached_property
    def _excepted(self) -> Patterns | None:
        return Patterns(self.except_, ignore_case=self.ignore_case) if self.except_ else None

    @cached_property
    def _counted(self) -> dict[str, MatchingKind]:
        """The rules whose matches it counts, filled in on first use."""
        return {}

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        min_words = max(self.min_words, 1 if self.every else 0)
        matches = self._matches(subject, region)
        starts = [m[0] for m in matches] if self.count == "matches" else _starts(self.count, region)
        words = _starts("words", region) if min_words else []
        for unit in self._units(region):
            size = len(_inside(words, unit))
            inside = _inside(starts, unit)
            if size < min_words or len(inside) < self.min_count:
                continue
            number = len(inside) * self.every / size if self.every else len(inside)
            if not self.min <= number <= self.max:
                marked = matches[inside.start : inside.stop] if number > self.max else []
                yield self._hit(region, unit, number, marked)

    def _matches(self, subject: Subject, region: Region) -> list[Extent]:
        matches = self._finder.search(region)
        for id in self.rules:
            if id not in self._counted:
                rule = subject.rules[id]
                if "raw" in (rule.scope, self.rule.scope):
                    rule = replace(rule, scope=self.rule.scope)
                self._counted[id] = cast(MatchingKind, kind_of(rule))
            other = self._counted[id]
            matches += (
                match
                for match in other.finder.search(other.region(subject))
                if region.units.covers(match.start, match.start + 1)
                and not region.skips(match.start, match.end)
            )
        kept = without(self._excepted, matches, region)
        return [(match.start, match.end) for match in leftmost_longest(kept)]

    def _units(self, region: Region) -> list[_Unit]:
        if self._per == "document":
            applies = not self.rule.contexts or region.sections
            return [_Unit((0, len(region.text.exact)), None)] if applies else []
        if self._per == "section":
            return [
                _Unit((s.start, s.end), (first.start, first.end))
                for s in region.sections
                if s.heading not in region.bare_parents
                if (first := s.heading or next((b for b in s.blocks if b.kind != "meta"), None))
            ]
        if self._per == "sentence":
            extents = region.sentences
        elif self._per == "paragraph":
            extents = _paragraphs(region)
        else:
            extents = [(block.start, block.end) for block in region.blocks]
        return [_Unit(extent, extent) for extent in extents]

    def _hit(self, region: Region, unit: _Unit, number: float, marked: Sequence[Extent]) -> Hit:
        if place := marked[0] if marked else unit.place:
            hit = Hit.at(region, *place)
        else:
            source = region.document.source
            hit = Hit(source.line_span(), first_line(source.text))
        is_length = len(marked) > _MOST_RELATED and self._per not in ("section", "document")
        others = () if is_length else marked[1:_MOST_RELATED]
        hit.related = tuple(Related(region.span(*other), COUNTED) for other in others)
        numbers = {"count": number, "min": self.min, "max": self.max}
        values = {name: f"{n:,.2f}".rstrip("0").rstrip(".") for name, n in numbers.items()}
        bound = f"at most {values['max']}" if number > self.max else f"at least {values['min']}"
        density = f" per {self.every} words" if self.every else ""
        hit.help = f"{self.count}{density} in this {self._per}: {values['count']}; keep to {bound}"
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
        extents = region.sentences if count == "sentences" else _paragraphs(region)
        starts = (start for start, _ in extents)
    # A sentence or paragraph that opens with a quotation is still the author's.
    if region.narrowing.skip and count in ("words", "characters"):
        starts = (start for start in starts if not region.skips(start, start + 1))
    return offsets(starts)


def _paragraphs(region: Region) -> list[Extent]:
    """The paragraphs. Headings and other labels count only for a rule that asks for them."""
    asked = region.narrowing.scope == "heading" or region.narrowing.blocks
    return [(b.start, b.end) for b in region.blocks if asked or b.kind not in _LABELS]


def _inside(starts: Sequence[int], unit: _Unit) -> range:
    return range(bisect_left(starts, unit.extent[0]), bisect_left(starts, unit.extent[1]))
