"""Plane D inside a run: its findings become entries, and no repair may make things worse."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from ..base.contract import Rule
from ..base.errors import Rejection
from ..base.findings import Verdict
from ..base.spans import SourceText
from ..rules.kinds import kind_of
from .edits import Revision
from .quotes import overlap
from .run import Entry

_MOST_SHOWN = 10


def entries_of(verdict: Verdict, draft: SourceText, original: SourceText | None) -> list[Entry]:
    entries = []
    for finding in verdict.findings:
        source = original if original and finding.span.path != draft.path else draft
        entry = Entry(
            rule=finding.id,
            card=None,
            level=finding.level,
            message=finding.message,
            text=finding.span.text,
            places=[source.extent(finding.span)],
            in_original=source is not draft,
            fix=finding.help,
            replacement=finding.replacement,
            axis=finding.axis,
        )
        entries.append(entry)
    return entries


def guards(rules: Iterable[Rule]) -> list[Rule]:
    """The rules that hold a repair to the text before it, where there is no original."""
    return [replace(guard, roles=()) for rule in rules if (guard := kind_of(rule).guard())]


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
    if lines := [f"  {entry.rule}: {entry.message}" for entry in faults]:
        raise Rejection(
            "\n".join(["the edits would bring new faults:", *lines[:_MOST_SHOWN]]),
            "nothing was changed; write edits that do without these",
        )
