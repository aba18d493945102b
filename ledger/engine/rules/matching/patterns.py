"""Users' regular expressions, run on one unit of a region at a time."""

import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from .literals import Choice, required_literals
from .matches import Match
from .region import Region
from .words import UNSPACED

#: An escape, a character class or one character.
ATOM = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.", re.DOTALL)
_LEADING_FLAGS = re.compile(r"(?:\(\?[aimsux]+\))*")
_EDGE = rf"(?-i:\b|(?<={UNSPACED})|(?={UNSPACED}))"
_EDGES = {r"\b": _EDGE, r"\B": f"(?!{_EDGE})"}
_MOST_LITERALS = 24


def compile_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    # `re` warns about classes such as `[[a]`, which may mean something else in a later Python.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return re.compile(source, flags)


def split_flags(pattern: str) -> tuple[str, str]:
    """The flags that open a pattern, which Python allows nowhere else, and the rest."""
    body = _LEADING_FLAGS.sub("", pattern, count=1)
    return pattern.removesuffix(body), body


class Pattern:
    """A pattern in which `\\b` also holds beside a Chinese character. It compiles on first use."""

    def __init__(self, source: str, *, ignore_case: bool = True, whole_words: bool = False):
        flags, body = split_flags(source)
        self._source = rf"{flags}\b(?:{body})\b" if whole_words else source
        self.is_anchored = body.startswith("^") or body.endswith("$")
        self._flags = re.MULTILINE | (re.IGNORECASE if ignore_case else 0)

    def compiled(self, region: Region) -> re.Pattern[str]:
        return self._with_unspaced_edges if region.text.has_unspaced else self._as_written

    def first_matches(self, region: Region) -> Iterator[tuple[int, re.Match[str]]]:
        """The first match in each unit that has one, after the unit's index."""
        if indexes := self._likely_units(region):
            pattern, texts = self.compiled(region), region.texts
            for index in indexes:
                if found := _search(pattern, texts[index], 0):
                    yield index, found

    def _likely_units(self, region: Region) -> Collection[int]:
        if not self._literals:
            return range(len(region.units.starts))
        rarest, *others = self._literals
        units = region.units_with(rarest)
        return units.intersection(*map(region.units_with, others)) if len(units) > 1 else units

    @cached_property
    def _literals(self) -> list[Choice]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            choices = required_literals(self._source)
        worthwhile = (choice for choice in choices if len(choice) <= _MOST_LITERALS)
        return [choice for choice in worthwhile if not any(map(_is_everywhere, choice))][:2]

    @cached_property
    def _as_written(self) -> re.Pattern[str]:
        return compile_pattern(self._source, self._flags)

    @cached_property
    def _with_unspaced_edges(self) -> re.Pattern[str]:
        source = ATOM.sub(lambda atom: _EDGES.get(atom[0], atom[0]), self._source)
        return compile_pattern(source, self._flags)


class Patterns:
    """Several patterns, searched for as one."""

    def __init__(
        self, sources: Iterable[str], *, ignore_case: bool = True, whole_words: bool = False
    ):
        self.each = [Pattern(s, ignore_case=ignore_case, whole_words=whole_words) for s in sources]

    def search(self, region: Region) -> Iterator[Match]:
        """Matches that are leftmost, longest among the patterns, and do not overlap."""
        firsts: dict[int, dict[int, re.Match[str]]] = {}
        for which, pattern in enumerate(self.each):
            for index, found in pattern.first_matches(region):
                firsts.setdefault(index, {})[which] = found
        for index in sorted(firsts):
            yield from _race(firsts[index], region.units.starts[index])


def _race(ahead: dict[int, re.Match[str]], base: int) -> Iterator[Match]:
    """Take the best of each pattern's next match, and move on those that it overlaps."""
    while ahead:
        which, best = min(ahead.items(), key=lambda item: (item[1].start(), -item[1].end()))
        end = best.end()
        yield Match(base + best.start(), base + end, which, best)
        ahead = {
            other: found
            for other, old in ahead.items()
            if (found := old if old.start() >= end else _search(old.re, old.string, end))
        }


def _search(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str] | None:
    """The next match that is not empty."""
    found = pattern.search(text, start)
    if found is None or found[0]:
        return found
    return next((found for found in pattern.finditer(text, start) if found[0]), None)


def _is_everywhere(literal: str) -> bool:
    return len(literal) == 1 and (literal == " " or "a" <= literal <= "z")
