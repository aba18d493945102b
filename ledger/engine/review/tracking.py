"""Following a reviewer's finding through a repair. It is open until an edit answers it."""

import re

from .edits import Revision
from .quotes import Extent
from .run import Entry

#: How much punctuation and space may lie between a quote and an insertion that answers it.
_ADJACENT = 4


def follow(entry: Entry, revision: Revision, before: str) -> list[Extent]:
    """Move the finding, or close it as repaired and give the places that a reviewer must reread."""
    intact = [place for place in entry.places if not revision.alters(place)]
    places = list(map(revision.moved, intact))
    if len(intact) < len(entry.places):
        places = sorted({*places, *_written_again(entry.text, revision)})
    supplemented = entry.is_fault and (
        entry.id in revision.mends or any(_adds_to(place, revision, before) for place in intact)
    )
    if entry.stands and (len(places) < len(entry.places) or supplemented):
        entry.closed = "repaired"
        return list(map(revision.moved, entry.places))
    entry.places = places
    return []


def _written_again(quote: str, revision: Revision) -> list[Extent]:
    """Where the edits put the very same words, by moving them or by rewriting around them."""
    wrapped = r"\s+".join(map(re.escape, quote.split()))
    found = re.finditer(rf"(?<![A-Za-z0-9]){wrapped}(?![A-Za-z0-9])", revision.source.text)
    passages = revision.passages
    return [m.span() for m in found if any(a < m.end() and m.start() < b for a, b in passages)]


def _adds_to(place: Extent, revision: Revision, before: str) -> bool:
    """Whether words were put next to a quote, which is how an omission is repaired."""
    for start, end, inserted in revision.changes:
        gap = max(start - place[1], place[0] - start)
        if start == end and gap <= _ADJACENT and any(map(str.isalnum, inserted)):
            between = before[place[1] : start] + before[start : place[0]]
            if not any(map(str.isalnum, between)):
                return True
    return False
