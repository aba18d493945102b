"""A document uses both of two spellings.

From the block in which the second one appears, each block that has either gets one finding.
"""

from collections.abc import Iterator
from itertools import groupby

from ...base.contract import Rule
from ...base.findings import Related
from ..matching.finder import Finder
from ..matching.matches import Match
from ..matching.patterns import Patterns
from ..matching.region import Region
from .subject import Hit, Matcher, Subject


def prepare(rule: Rule) -> Matcher:
    options = rule.options
    how = {key: options.get(key, True) for key in ("ignore_case", "whole_words")}
    pairs = [Finder(Patterns(pair, **how)) for pair in options["either"].items()]

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        for pair in pairs:
            yield from _clashes(pair.search(region), region)

    return run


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
