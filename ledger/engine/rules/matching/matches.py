"""Matches, and the choice among those that overlap."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Match(NamedTuple):
    start: int
    end: int
    #: The position, in the rule's list, of the term or pattern that matched.
    which: int = 0
    groups: re.Match[str] | None = None


def leftmost_longest(matches: Iterable[Match]) -> Iterator[Match]:
    reached = 0
    for match in sorted(matches, key=lambda match: (match.start, -match.end, match.which)):
        if match.start >= reached:
            reached = match.end
            yield match
