"""A rule's terms or patterns, less its exceptions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...base.extents import Extents
from .matches import Match
from .patterns import Patterns, compile_pattern
from .region import Region
from .terms import Terms
from .words import is_edge


@dataclass(frozen=True)
class Finder:
    """What a rule looks for, with all that excuses a match."""

    wanted: Terms | Patterns
    excepted: Terms | Patterns | None = None
    #: Patterns that excuse a match only from inside it.
    accepted: Sequence[str] = ()
    through_markup: bool = True

    def search(self, region: Region) -> list[Match]:
        text = region.text.exact
        matches = [m for m in self.wanted.search(region) if not region.skips(m.start, m.end)]
        for pattern in map(compile_pattern, self.accepted if matches else ()):
            matches = [m for m in matches if not pattern.search(text[m.start : m.end])]
        if not self.through_markup:
            matches = [m for m in matches if not region.holds_markup(m.start, m.end)]
        return without(self.excepted, matches, region)


def without(
    exceptions: Terms | Patterns | None, matches: Iterable[Match], region: Region
) -> list[Match]:
    """The matches that no exception overlaps. One inside a match must be whole words of it."""
    matches = list(matches)
    if not matches or exceptions is None:
        return matches
    excepted = Extents([(found.start, found.end) for found in exceptions.search(region)])
    text = region.text.exact
    kept = [match for match in matches if not _is_excused(match, excepted, text)]
    # An author who anchors an exception means the ends of the match, too.
    for pattern in exceptions.each if isinstance(exceptions, Patterns) else ():
        if pattern.is_anchored:
            kept = [m for m in kept if not pattern.compiled(region).search(text[m.start : m.end])]
    return kept


def _is_excused(match: Match, excepted: Extents, text: str) -> bool:
    return any(
        (start <= match.start or is_edge(text, start)) and (end >= match.end or is_edge(text, end))
        for start, end in excepted.overlapping(match.start, match.end)
    )
