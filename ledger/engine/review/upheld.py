"""What a person upholds may be cut, though a rule would keep it.

The rules are run on the draft less the upheld passages. A fault that this cut alone brings is
excused, and any other that a repair brings is rejected as ever.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from ..base.contract import Rule
from ..base.extents import Extents, spliced
from ..base.spans import Extent, SourceText
from ..rules.kinds import kind_of
from .edits import Revision
from .run import Entry, Run

#: A quote of a link's words ends before its address.
_REST_OF_LINK = re.compile(r"[*_`]*\]\([^)\n]*\)")


def upheld_passages(run: Run, rules: Iterable[Rule]) -> list[Extent]:
    """The places in the draft that a person has called faults. A measure is no passage."""
    measures = {rule.id for rule in rules if kind_of(rule).measures}
    upheld = (e for e in run.standing if e.ruling == "uphold" and not e.in_original)
    return [place for entry in upheld if entry.rule not in measures for place in entry.places]


def check_revision(
    check: Callable[[SourceText], list[Entry]],
    rules: Iterable[Rule],
    draft: SourceText,
    revision: Revision,
    upheld: Sequence[Extent],
) -> list[Entry]:
    """What `check` finds in a revised draft, with what the rulings account for marked excused."""
    found = check(revision.source)
    if not (found and (places := list(filter(revision.alters, upheld)))):
        return found
    cut = _without(draft, places)
    before, after_cut = check(draft), check(cut)
    allowed = Counter(map(_identity, after_cut)) - Counter(map(_identity, before))
    newly_broken = {entry.rule for entry in after_cut} - {entry.rule for entry in before}
    cuts_no_more = _size(revision.source) >= _size(cut)
    kinds = {rule.id: kind_of(rule) for rule in rules}
    for entry in found:
        if not (kind := kinds.get(entry.rule or "")) or kind.has_matches:
            continue
        if kind.measures and not entry.detail:
            entry.excused = entry.rule in newly_broken and cuts_no_more
        else:
            entry.excused = _identity(entry) in allowed
    return found


def _without(draft: SourceText, places: Iterable[Extent]) -> SourceText:
    cuts = []
    for start, end in places:
        rest = _REST_OF_LINK.match(draft.text, end)
        cuts.append((start, rest.end() if rest else end))
    deletions = ((start, end, "") for start, end in Extents.merged(cuts))
    return replace(draft, text=spliced(draft.text, deletions))


def _identity(entry: Entry) -> Hashable:
    return entry.rule, entry.detail or (entry.text, entry.in_original and entry.places[0])


def _size(source: SourceText) -> int:
    """Letters and digits, since a cut takes marks and space along."""
    return sum(map(str.isalnum, source.text))
