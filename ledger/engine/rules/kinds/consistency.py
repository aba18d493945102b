"""`consistency`: a document uses both of two spellings.

From the block in which the second one appears, each block that has either gets one finding.
"""

from collections.abc import Iterator, Mapping
from dataclasses import field
from functools import cached_property
from itertools import groupby

from ...base.contract import Needs
from ...base.findings import Related
from ..matching.finder import Finder
from ..matching.matches import Match
from ..matching.patterns import Patterns
from ..matching.region import Region
from .kind import OptionTexts, RuleKind
from .subject import Hit, Subject


class Consistency(RuleKind):
    either: Mapping[str, str] = field(default_factory=dict)
    whole_words: bool = True

    needs = Needs.NOTHING

    def regexes(self) -> OptionTexts:
        return [(("either", pair[0]), each) for pair in self.either.items() for each in pair]

    @cached_property
    def _pairs(self) -> list[Finder]:
        how = {"ignore_case": self.ignore_case, "whole_words": self.whole_words}
        return [Finder(Patterns(pair, **how)) for pair in self.either.items()]

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        for pair in self._pairs:
            yield from _clashes(pair.search(region), region)


def _clashes(matches: list[Match], region: Region) -> Iterator[Hit]:
    first_of: dict[int, Match] = {}
    for _, group in groupby(matches, lambda match: region.units.last_from(match.start)):
        in_unit = list(group)
        for match in in_unit:
            first_of.setdefault(match.which, match)
        if len(first_of) == 2:
            shown = next(match for match in in_unit if match.which == in_unit[-1].which)
            other = Hit.at(region, *first_of[1 - shown.which][:2])
            hit = Hit.at(region, shown.start, shown.end)
            hit.related = (Related(other.span, f"has '{other.match}'"),)
            yield hit
