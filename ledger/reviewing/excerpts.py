"""The changed passages of a file, with enough around them, as one text for reviewers.

An excerpt holds no line number of its file, so an edit elsewhere leaves its prompts as they were.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from ledger.diffs import shared_ends
from ledger.engine.base.extents import overlap
from ledger.engine.base.spans import LINE_BREAK, Extent, SourceText
from ledger.engine.base.terminal import clipped
from ledger.engine.markdown import read
from ledger.engine.review.briefs import Attachment
from ledger.workspace.git import hunks

#: The characters shown on either side of a change. Code needs its whole function, and its header.
_AROUND_PROSE, _AROUND_CODE, _TOP_OF_CODE = 250, 2_000, 400
#: An excerpt of prose up to this length would be dwarfed by all of the cards' examples.
_SHORT = 2_000
_GAP = "\n[…]\n\n"
#: A changed passage over the first length is named by about so many characters from each end.
_QUOTED_WHOLE, _ENDS = 400, 60
#: How far a change inside a line is widened on either side, to reach the ends of its sentence.
_TO_SENTENCE = 80
_SENTENCE_END = re.compile(r"[.!?]\s+|[。！？]|[\r\n]+")
_LONGEST_REMOVED = 4_000
_SPACE = re.compile(r"\s")
_OF_PROSE = (
    "Judge only these passages, and quote from them. "
    "What seems to be missing may stand in a part that is not shown."
)
_CUT = "(After that, this was taken out:)"
_OF_CODE = (
    "The change took out the lines marked `-`, and put in those marked `+`. Judge the change "
    "alone. Quote from the text under review; for what was only taken out, the line before the gap."
)


class Change(NamedTuple):
    """Whole lines of today's text that count as changed, and the change as reviewers are told."""

    extent: Extent
    #: The part of those lines to judge. A line may be a whole paragraph.
    core: Extent
    description: str


def changes_in(
    text: SourceText, old: SourceText, *, is_code: bool, cuts: bool = False
) -> list[Change]:
    """What was written since `old`. In code, or with `cuts`, also the lines beside a deletion."""
    old_lines = LINE_BREAK.split(old.text)
    changes = []
    for hunk in hunks(old.text, text.text):
        removed = old_lines[hunk.old.start - 1 : hunk.old.stop - 1]
        extent = _lines(text, hunk.new)
        added = text.text[slice(*extent)].rstrip("\r\n")
        if added.strip() and is_code:
            changes.append(Change(extent, extent, _diff(removed, added)))
        elif added.strip():
            start, end = _differing(added, "\n".join(removed))
            core = extent[0] + start, extent[0] + end
            changes.append(Change(extent, core, _by_its_ends(added[start:end])))
        elif (is_code or cuts) and "".join(removed).strip():
            start = text.text.rfind("\n", 0, len(text.text[: extent[0]].rstrip())) + 1
            before = text.text[start : extent[0]].rstrip()
            beside = start, _lines(text, range(hunk.new.stop, hunk.new.stop + 1))[1]
            lead = f"  {before}" if is_code else f"{_by_its_ends(before)}\n{_CUT}"
            changes.append(Change(beside, beside, f"{lead}\n{_diff(removed, '')}"))
    return changes


def passage(text: SourceText, lines: range) -> Change | None:
    """Lines of prose to judge whole, unless they are blank."""
    extent = _lines(text, lines)
    words = _by_its_ends(text.text[slice(*extent)])
    return Change(extent, extent, words) if words else None


class Excerpt:
    """Stretches of a file, joined. Without `changes` it is the whole file."""

    def __init__(
        self, page: SourceText, changes: Sequence[Change] | None, *, is_code: bool
    ) -> None:
        self.page, self._changes, self._is_code = page, changes, is_code
        whole = [(0, len(page.text))]
        self._shown = whole if changes is None else _merged(_windows(page, changes, is_code))
        pieces = [page.text[start:end] for start, end in self._shown]
        self._starts = [0, *accumulate(len(piece) + len(_GAP) for piece in pieces)][:-1]
        self.text = replace(page, text=_GAP.join(pieces))

    @property
    def is_short(self) -> bool:
        return self._changes is not None and not self._is_code and len(self.text.text) <= _SHORT

    def shows(self, place: Extent) -> bool:
        return any(overlap(shown, place) for shown in self._shown)

    def changed_part(self, place: Extent) -> Extent | None:
        """A place in the file, from its first changed line to its last. None if it has none."""
        if self._changes is None:
            return place
        met = [change.extent for change in self._changes if overlap(change.extent, place)]
        if not met:
            return None
        return max(place[0], min(met)[0]), min(place[1], max(end for _, end in met))

    def from_file(self, offset: int) -> int:
        index = max(0, bisect_right(self._shown, offset, key=lambda shown: shown[0]) - 1)
        start, end = self._shown[index]
        return self._starts[index] + min(max(start, offset), end) - start

    def in_file(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        start, end = self._shown[index]
        return min(start + offset - self._starts[index], end)

    def focus(self, part: Extent) -> Attachment | None:
        """What a reviewer of this part of the excerpt is told about the changes in it."""
        if self._changes is None:
            return None
        shown = self.in_file(part[0]), self.in_file(part[1])
        told = (change.description for change in self._changes if overlap(change.core, shown))
        note = _OF_CODE if self._is_code else _OF_PROSE
        return Attachment("What changed", note, "\n\n".join(told) or "Nothing in this part.")


def _lines(text: SourceText, numbers: range) -> Extent:
    start, end = (
        text.offset(line) if line <= len(text.line_starts) else len(text.text)
        for line in (numbers.start, numbers.stop)
    )
    return start, end


def _differing(new: str, old: str) -> Extent:
    """The sentences of `new` from the first that differs from `old` to the last."""
    if len(LINE_BREAK.split(new)) > 1:
        return 0, len(new)
    head, tail = shared_ends(new, old)
    first = min(head, len(new) - 1)
    last = max(first + 1, len(new) - tail)
    reach = max(0, first - _TO_SENTENCE)
    starts = [mark.end() for mark in _SENTENCE_END.finditer(new, reach, first)]
    end = _SENTENCE_END.search(new, last - 1, last + _TO_SENTENCE)
    return (
        starts[-1] if starts else _start_before(new, first, _TO_SENTENCE),
        end.end() if end else _end_after(new, last, _TO_SENTENCE),
    )


def _by_its_ends(passage: str) -> str:
    words = " ".join(passage.split())
    if len(words) <= _QUOTED_WHOLE:
        return words
    first, last = (
        words[: _end_after(words, 0, _ENDS)],
        words[_start_before(words, len(words), _ENDS) :],
    )
    return f"Everything from “{first.rstrip()}” to “{last}”"


def _diff(removed: Sequence[str], added: str) -> str:
    minus = clipped("\n".join(f"- {line}" for line in removed), _LONGEST_REMOVED)
    plus = (f"+ {line}" for line in LINE_BREAK.split(added) if added)
    return "\n".join(filter(None, [minus, *plus]))


def _windows(page: SourceText, changes: Sequence[Change], is_code: bool) -> Iterator[Extent]:
    """Each change with its surroundings, and what sets the scene: a heading, or the file's top."""
    text, around = page.text, _AROUND_CODE if is_code else _AROUND_PROSE
    document = None if is_code else read(page)
    sections = [section.extent[0] for section in document.sections] if document else []
    fences = sorted((start, end) for _, start, end in document.contents.fences) if document else []
    for _, (start, end), _ in changes:
        window = _start_before(text, start, around), _end_after(text, end, around)
        yield from _with_fences_paired(text, window, (start, end), fences)
        if is_code:
            yield 0, _end_after(text, 0, _TOP_OF_CODE)
        elif above := bisect_right(sections, start):
            line = page.span(sections[above - 1], sections[above - 1]).line
            heading, below = _lines(page, range(line, line + 1))
            yield heading, min(below, heading + 2 * _ENDS)


def _with_fences_paired(
    text: str, window: Extent, core: Extent, fences: Sequence[Extent]
) -> Iterator[Extent]:
    """A window less any code block that it cuts. One that holds the change keeps its two fences."""
    start, end = window
    for edge in window:
        for opens, closes in fences[: bisect_left(fences, (edge, 0))][-1:]:
            if closes <= edge:
                continue
            if closes <= core[0]:
                start = closes
            elif opens >= core[1]:
                end = opens
            else:
                yield opens, text.find("\n", opens, closes) + 1 or opens
                yield max(opens, text.rfind("\n", opens, closes - 1) + 1), closes
    yield start, end


def _start_before(text: str, offset: int, most: int) -> int:
    """The furthest start of a line within reach, or of a word if no other text would be shown."""
    if (reach := offset - most) <= 0:
        return 0
    found = LINE_BREAK.search(text, reach, offset)
    if not (found and text[found.end() : offset].strip()):
        found = _SPACE.search(text, reach, reach + most // 2)
    return found.end() if found else reach


def _end_after(text: str, offset: int, most: int) -> int:
    """The furthest end of a line within reach, or of a word if no other text would be shown."""
    if (reach := offset + most) >= len(text):
        return len(text)
    end = text.rfind("\n", offset, reach) + 1
    if not text[offset:end].strip():
        end = text.rfind(" ", reach - most // 2, reach) + 1
    return end or reach


def _merged(windows: Iterable[Extent]) -> list[Extent]:
    merged: list[Extent] = []
    for start, end in sorted(windows):
        if merged and start <= merged[-1][1] + len(_GAP):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
