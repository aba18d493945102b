"""Anchored edits: each names its place by text that occurs once, and every other byte stays."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from os.path import commonprefix
from typing import NamedTuple

from ..base.blank import is_blank
from ..base.errors import Rejection
from ..base.extents import spliced
from ..base.line_endings import FlatText
from ..base.spans import LINE_BREAK, Extent, SourceText
from .quotes import Quotable
from .replies import parse_json

MOST_EDITS = 1000
_SHAPE = 'write a list like [{"old": "...", "new": "..."}]'


class Edit(NamedTuple):
    """A text that occurs once in the draft, and what to write in its place."""

    old: str
    new: str
    #: The findings that it claims to mend, though it may leave their quotes alone.
    mends: tuple[str, ...] = ()


class Splice(NamedTuple):
    """The range that an edit alters and its new text, without what only anchors the edit."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Revision:
    """A text after its edits, and the way from a place before them to the same place after."""

    source: SourceText
    changes: tuple[Splice, ...]
    #: How far the text has moved after none of the changes, after one, and so on.
    shifts: tuple[int, ...]
    #: The findings named by edits that change something.
    mends: frozenset[str]

    @property
    def passages(self) -> list[Extent]:
        """Where each change stands in the new text."""
        starts = (c.start + shift for c, shift in zip(self.changes, self.shifts, strict=False))
        return [(at, at + len(c.text)) for at, c in zip(starts, self.changes, strict=True)]

    def alters(self, place: Extent) -> bool:
        first, past = self._within(place)
        return first < past

    def moved(self, place: Extent) -> Extent:
        """The place in the new text, widened to hold the whole of any change that alters it."""
        first, past = self._within(place)
        start, end = place
        if first < past:
            start, end = min(start, self.changes[first].start), max(end, self.changes[past - 1].end)
        return start + self.shifts[first], end + self.shifts[max(first, past)]

    def _within(self, place: Extent) -> tuple[int, int]:
        first = bisect_right(self.changes, place[0], key=lambda change: change.end)
        return first, bisect_left(self.changes, place[1], key=lambda change: change.start)


def parse_edits(text: str) -> list[Edit]:
    data = parse_json(text)
    if not isinstance(data, list) or not data:
        raise Rejection("there is no list of edits", _SHAPE)
    if len(data) > MOST_EDITS:
        raise Rejection(f"the list is over the limit of {MOST_EDITS:,} edits")
    for number, item in enumerate(data, 1):
        if not isinstance(item, dict) or not all(
            isinstance(item.get(k), str) for k in ("old", "new")
        ):
            raise Rejection(f"edit {number} needs text in `old` and `new`", _SHAPE)
        if "\0" in item["new"]:
            raise Rejection(f"edit {number}: `new` holds a null character")
    return [Edit(e["old"], e["new"], _ids(n, e.get("mends") or [])) for n, e in enumerate(data, 1)]


def _ids(number: int, given: object) -> tuple[str, ...]:
    ids = given.replace(",", " ").split() if isinstance(given, str) else given
    if not isinstance(ids, list) or not all(isinstance(id, str) for id in ids):
        raise Rejection(f"edit {number}: `mends` is not a finding's id", 'write "mends": "F-1"')
    return tuple(id.upper() for id in ids)


def apply_edits(source: SourceText, edits: Sequence[Edit]) -> Revision:
    """Apply all of the edits, or raise `Rejection`.

    Models cannot see line endings, so any ending in `old` matches any in the file, and `new` is
    written with the file's own.
    """
    flat = FlatText(source.text)
    edits = [Edit(_typed(edit.old), _typed(edit.new), edit.mends) for edit in edits]
    anchors = sorted((_anchor(flat.text, n, e.old), n, e) for n, e in enumerate(edits, 1))
    for (start, one, edit), (following, other, _) in pairwise(anchors):
        if start + len(edit.old) > following:
            raise Rejection(f"edits {one} and {other} overlap", "join them into one edit")
    narrowed = [_narrowed(start, edit) for start, _, edit in anchors if edit.old != edit.new]
    if not narrowed:
        raise Rejection("the edits change nothing")
    changes = _with_line_endings(source.text, flat, narrowed)
    revised = replace(source, text=spliced(source.text, changes))
    if is_blank(revised.text):
        raise Rejection("the edits would leave the text empty", "reword the passage instead")
    shifts = accumulate((len(c.text) - (c.end - c.start) for c in changes), initial=0)
    mends = frozenset(id for edit in edits if edit.old != edit.new for id in edit.mends)
    return Revision(revised, changes, tuple(shifts), mends)


def _typed(text: str) -> str:
    return LINE_BREAK.sub("\n", text.removeprefix("\ufeff"))


def _anchor(text: str, number: int, old: str) -> int:
    if not old:
        advice = "to insert, put the text next to the place in both `old` and `new`"
        raise Rejection(f"edit {number}: `old` is empty", advice)
    start = text.find(old)
    if start < 0:
        near = [text[start:end] for start, end in Quotable(text).find(old)]
        advice = f"the text has {near[0]!r}" if near else "copy it exactly from the current draft"
        raise Rejection(f"edit {number}: `old` does not occur: {old[:80]!r}", advice)
    if text.find(old, start + 1) >= 0:
        advice = "add the words around it, until it occurs exactly once"
        raise Rejection(f"edit {number}: `old` occurs more than once: {old[:80]!r}", advice)
    return start


def _narrowed(start: int, edit: Edit) -> Splice:
    head = len(commonprefix([edit.old, edit.new]))  # noqa: RUF071 (these are texts, not paths)
    old, new = edit.old[head:], edit.new[head:]
    tail = len(commonprefix([old[::-1], new[::-1]]))  # noqa: RUF071
    return Splice(start + head, start + len(edit.old) - tail, new[: len(new) - tail])


def _with_line_endings(text: str, flat: FlatText, changes: list[Splice]) -> tuple[Splice, ...]:
    """Changes to the flat text, as changes to the text itself."""
    last_line = max(text.rfind("\n"), text.rfind("\r"))

    def restored(change: Splice) -> Splice:
        start, end = flat.to_source(change.start, change.end)
        nearest = LINE_BREAK.search(text, start if start < last_line else max(0, last_line - 1))
        return Splice(start, end, change.text.replace("\n", nearest[0] if nearest else "\n"))

    return tuple(map(restored, changes))
