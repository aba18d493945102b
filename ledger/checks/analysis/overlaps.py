"""Findings about copies, joined so that the same skills make one however much they share."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ledger.checks.files import AgentFile
from ledger.checks.index import Index
from ledger.engine.base.spans import Span


class Overlap(NamedTuple):
    """A passage, and the places that hold it or a version of it."""

    spans: list[Span]
    words: int
    #: What to call it, or how its versions differ.
    note: str


def file_at(span: Span, index: Index) -> AgentFile:
    return index.at(span.path)[0]


def joined(overlaps: Iterable[Overlap], index: Index) -> list[list[Overlap]]:
    """Those among the same skills as one group, which also takes those among only some of them."""
    groups: dict[frozenset[object], list[Overlap]] = defaultdict(list)
    for overlap in overlaps:
        files = [file_at(span, index) for span in overlap.spans]
        owners = frozenset[object](f.skill if f.skill.name else f.source.path for f in files)
        if len(owners) == 1:
            owners = frozenset(file.source.path for file in files)
        groups[owners].append(overlap)
    holding: dict[object, list[frozenset[object]]] = defaultdict(list)
    for owners in sorted(groups, key=len, reverse=True):
        rarest = min((holding[owner] for owner in owners), key=len)
        # Two skills that share much are a finding apart from a line that they share with fifty.
        wider = next(
            (o for o in reversed(rarest) if owners < o and len(o) <= 2 * len(owners)), None
        )
        if wider:
            groups[wider] += groups.pop(owners)
        else:
            for owner in owners:
                holding[owner].append(owners)
    return list(groups.values())
