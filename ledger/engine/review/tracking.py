"""Following findings through a repair, which may close them and may bring no new fault."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence

from ..base.contract import Rule
from ..base.errors import Rejection
from ..base.extents import overlap
from ..base.spans import Extent
from ..rules.kinds import kind_of
from .edits import Revision
from .run import Entry

_MOST_SHOWN = 10
#: How much punctuation and space may lie between a quote and an insertion that answers it.
_ADJACENT = 4


def recognise(
    before: Sequence[Entry], after: Sequence[Entry], revision: Revision, rules: Iterable[Rule]
) -> list[Entry | None]:
    """Which earlier finding each one after a repair is. Raises if a new one is a fault."""
    kinds = {rule.id: kind_of(rule) for rule in rules}
    moved = [e.places[0] if e.in_original else revision.moved(e.places[0]) for e in before]
    known: dict[int, int] = {}

    def pair_by(key: Callable[[Entry, int], Hashable]) -> None:
        taken, waiting = set(known.values()), defaultdict[Hashable, deque[int]](deque)
        for old, entry in enumerate(before):
            if old not in taken:
                waiting[key(entry, moved[old][0])].append(old)
        for new, entry in enumerate(after):
            if new not in known and (queue := waiting[key(entry, entry.places[0][0])]):
                known[new] = queue.popleft()

    pair_by(lambda entry, start: (entry.rule, entry.message, entry.text, start))
    pair_by(lambda entry, _: (entry.rule, entry.message, " ".join(entry.text.split())))
    left = sorted(set(range(len(before))) - set(known.values()))
    for new, entry in enumerate(after):
        if new not in known and (kind := kinds.get(entry.rule or "")) and kind.measures:
            place = entry.places[0]
            for old in left:
                same_place = moved[old][0] == place[0] or overlap(moved[old], place)
                if before[old].rule == entry.rule and (same_place or kind.measures == "text"):
                    known[new] = old
                    left.remove(old)
                    break
    fresh = (entry for new, entry in enumerate(after) if new not in known)
    strict = {id for id, kind in kinds.items() if kind.compares_facts}
    reject_any(
        e for e in fresh if e.level == "error" or (e.level == "warning" and e.rule in strict)
    )
    return [before[known[new]] if new in known else None for new in range(len(after))]


def reject_any(faults: Iterable[Entry]) -> None:
    if lines := [f"  {entry.rule}: {entry.message}" for entry in faults if not entry.excused]:
        raise Rejection(
            "\n".join(["the edits would bring new faults:", *lines[:_MOST_SHOWN]]),
            "nothing was changed; write edits that do without these",
        )


def follow(entry: Entry, revision: Revision, before: str) -> list[Extent]:
    """Move a reviewer's finding or, if an edit answers it, close it and give places to reread."""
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
    return [m.span() for m in found if any(overlap(m.span(), each) for each in passages)]


def _adds_to(place: Extent, revision: Revision, before: str) -> bool:
    """Whether words were put next to a quote, which is how an omission is repaired."""
    for start, end, inserted in revision.changes:
        gap = max(start - place[1], place[0] - start)
        if start == end and gap <= _ADJACENT and any(map(str.isalnum, inserted)):
            between = before[place[1] : start] + before[start : place[0]]
            if not any(map(str.isalnum, between)):
                return True
    return False
