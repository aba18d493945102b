"""A literal term occurs."""

from collections.abc import Iterator

from ...base.contract import Rule
from ..matching.finder import finder_of
from .subject import Hit, Matcher, Subject


def prepare(rule: Rule) -> Matcher:
    finder = finder_of(rule)

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        return (Hit.at(region, match.start, match.end) for match in finder.search(region))

    return run
