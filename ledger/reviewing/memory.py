"""What reviewers said of each page when they last read it, so that only its edits are paid for."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ledger.engine.base.errors import LedgerError
from ledger.engine.base.extents import overlap
from ledger.engine.base.files import read_bytes, sha256, write_atomic
from ledger.engine.base.spans import Extent, SourceText
from ledger.engine.base.wire import from_json, json_bytes
from ledger.engine.review.run import Entry
from ledger.reviewing.excerpts import Change, changes_in, passage
from ledger.runners.keys import without_known_keys
from ledger.workspace.git import Hunk, hunks

FORMAT = 1
#: An edit within this many lines of a finding may have answered it, so it is judged again.
_NEAR = 2


@dataclass(frozen=True)
class Record:
    """A page as reviewers last read it, and what they found there."""

    text: str
    entries: tuple[Entry, ...]
    #: Whether one review gave all of it. That review can be repeated from its kept answers.
    at_once: bool


class Remainder(NamedTuple):
    """What reviewers have yet to read of a page, and their findings in the rest."""

    changes: list[Change]
    entries: list[Entry]


class Memory:
    """One page's record. `terms` are all that the findings depend on besides the page's text."""

    def __init__(self, run: Path, terms: Iterable[object]) -> None:
        self._path = run / "pages" / f"{sha256(ascii([*terms]).encode())[:16]}.json"

    def recall(self, page: SourceText) -> Remainder | None:
        """What is left to read, or None if the page is to be reviewed as for the first time."""
        record = read_record(self._path)
        if not record or (record.at_once and record.text == page.text):
            return None
        return remainder(record, page)

    def keep(self, page: SourceText, entries: Sequence[Entry], *, at_once: bool) -> None:
        data = json_bytes({"format": FORMAT, **asdict(Record(page.text, tuple(entries), at_once))})
        # No key may reach a run folder, and hiding one would move the findings after it.
        if without_known_keys(text := data.decode()) == text:
            write_atomic(self._path, data)


def read_record(path: Path) -> Record | None:
    """The record in a file, or None if it cannot be used. The page is then reviewed again."""
    try:
        data = json.loads(read_bytes(path))
        return from_json(Record, data) if data["format"] == FORMAT else None
    except (LedgerError, ValueError, LookupError, TypeError, RecursionError):
        return None


def remainder(record: Record, page: SourceText) -> Remainder:
    if record.text == page.text:
        return Remainder([], list(record.entries))
    old = SourceText(page.path, record.text)
    edits = hunks(old.text, page.text)
    # What was cut may have been all that excused the lines beside it.
    again = [range(max(1, e.new.start - _NEAR), e.new.start + _NEAR) for e in edits if not e.new]
    entries = []
    for entry in record.entries:
        places: list[Extent] = []
        for span in (old.span(*place) for place in entry.places):
            first, last = _moved(span.line, edits).start, _moved(span.end_line, edits).stop - 1
            reach = range(span.line - _NEAR, span.end_line + _NEAR + 1)
            if any(e.old.start < reach.stop and reach.start < e.old.stop for e in edits):
                again.append(range(first, last + 1))
            else:
                places.append((page.offset(first, span.column), page.offset(last, span.end_column)))
        entries += [replace(entry, places=places)] if places else []
    whole = [*filter(None, dict.fromkeys(passage(page, lines) for lines in again))]
    edited = (
        change
        for change in changes_in(page, old, is_code=False)
        if not any(start <= change.core[0] and change.core[1] <= end for (start, end), *_ in whole)
    )
    return Remainder(sorted([*whole, *edited]), entries)


def merged(earlier: Sequence[Entry], later: Iterable[Entry]) -> list[Entry]:
    """The findings of two reviews, less the later ones that only repeat an earlier one."""

    def repeats(entry: Entry) -> bool:
        places = (place for other in earlier if other.card == entry.card for place in other.places)
        return any(overlap(place, own) for place in places for own in entry.places)

    return [*earlier, *(entry for entry in later if not repeats(entry))]


def _moved(line: int, edits: Sequence[Hunk]) -> range:
    """The lines that stand where an old one stood."""
    latest = next((edit for edit in reversed(edits) if edit.old.start <= line), None)
    if latest and line in latest.old:
        return latest.new
    line += latest.new.stop - latest.old.stop if latest else 0
    return range(line, line + 1)
