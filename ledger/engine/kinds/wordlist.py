"""A literal term occurs."""

from collections.abc import Iterator

from ..contract import Rule
from ..matching.finder import finder_of
from .subject import Hit, Run, Subject


def prepare(rule: Rule) -> Run:
    finder = finder_of(rule)

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        return (Hit.at(region, match.start, match.end) for match in finder.search(region))

    return run
