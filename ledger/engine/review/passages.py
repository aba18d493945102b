"""Gathering the findings about one passage, so that it is charged and shown once."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..base.contract import Contract
from ..base.extents import overlap
from ..base.spans import Extent
from ..rules.kinds import kind_of
from .run import Entry


@dataclass
class Passage:
    """The findings about one stretch of the text, and what they cost together."""

    #: The finding that decides what the passage costs.
    gravest: Entry
    points: float
    others: list[Entry] = field(default_factory=list)

    @property
    def extent(self) -> Extent:
        return self.gravest.places[0]


def passages_of(entries: Iterable[Entry], contract: Contract) -> list[Passage]:
    """The passages in page order, then those of the original.

    A finding joins a graver one that it overlaps, or else a narrower one that is as grave. So a
    long sentence does not join two separate faults in it into one.
    """
    weights = contract.rubric.weights
    of_whole_text = {rule.id for rule in contract.rules if kind_of(rule).measures == "text"}

    def points(entry: Entry) -> float:
        # An `ask` finding counts only once a person has upheld it, and then it is an error.
        return weights.get("error" if entry.level == "ask" else entry.level, 0)

    def precedence(entry: Entry) -> tuple[float, int]:
        start, end = entry.places[0]
        return -points(entry), end - start

    apart: list[Passage] = []
    in_line: list[Passage] = []
    for entry in sorted(entries, key=precedence):
        start, end = place = entry.places[0]
        if entry.doubtful:
            apart.append(Passage(entry, 0))
        elif entry.in_original or entry.rule in of_whole_text or start == end:
            apart.append(Passage(entry, points(entry)))
        elif (before := bisect_left(in_line, end, key=_start)) and overlap(
            in_line[before - 1].extent, place
        ):
            in_line[before - 1].others.append(entry)
        else:
            insort(in_line, Passage(entry, points(entry)), key=_start)
    return sorted([*in_line, *apart], key=lambda found: (found.gravest.in_original, found.extent))


def _start(passage: Passage) -> int:
    return passage.extent[0]
