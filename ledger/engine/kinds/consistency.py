"""A document uses both of two spellings. The one that comes first sets the standard."""

from collections.abc import Iterator

from ..contract import Rule
from ..findings import Related
from ..matching.finder import Finder
from ..matching.patterns import Patterns
from .subject import Hit, Run, Subject


def prepare(rule: Rule) -> Run:
    options = rule.options
    how = {key: options.get(key, True) for key in ("ignore_case", "whole_words")}
    pairs = [Finder(Patterns(pair, **how)) for pair in options["either"].items()]

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        for first, *later in filter(None, (pair.search(region) for pair in pairs)):
            for match in later:
                if match.which != first.which:
                    standard = Hit.at(region, first.start, first.end)
                    hit = Hit.at(region, match.start, match.end)
                    hit.related = (Related(standard.span, f"has '{standard.match}'"),)
                    hit.values = {"replacement": standard.match}
                    yield hit

    return run
