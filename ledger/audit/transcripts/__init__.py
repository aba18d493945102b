"""Transcripts of every host as one stream of entries. A file's records tell its format."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, NamedTuple

from ledger.audit.transcripts.claude import ClaudeSession, ClaudeStream
from ledger.audit.transcripts.codex import CodexRollout, CodexStream
from ledger.audit.transcripts.entries import Entry, Gap, Reader
from ledger.audit.transcripts.gemini import GeminiChat, GeminiStream
from ledger.audit.transcripts.listed import StepList
from ledger.audit.transcripts.records import Records, records_in

_READERS: tuple[type[Reader], ...] = (
    ClaudeStream,
    ClaudeSession,
    CodexRollout,
    CodexStream,
    GeminiChat,
    GeminiStream,
    StepList,
)
#: How many records may come before the first that tells the format.
_MOST_UNTOLD = 50


class Placed(NamedTuple):
    """An entry, with the place and the time of its record."""

    entry: Entry
    path: str
    line: int
    time: str = ""


@dataclass(frozen=True)
class Transcript:
    """The entries of one file, and what an author should know of its format."""

    entries: Iterator[Placed]
    caveat: str | None


def read_transcript(file: IO[str], path: str) -> Transcript | None:
    """The transcript in an open file, or None if it is in no format that is known."""
    records, seen = records_in(file), []
    for line, record in islice(records, _MOST_UNTOLD):
        seen.append((line, record))
        for reader in _READERS if isinstance(record, dict) else ():
            if reader.claims(record):  # type: ignore[arg-type]
                return Transcript(_entries(reader(), chain(seen, records), path), reader.caveat)
    return None


def _entries(reader: Reader, records: Records, path: str) -> Iterator[Placed]:
    line, time = 1, ""
    for line, record in records:
        if isinstance(record, dict) and isinstance(stamp := record.get("timestamp"), str):
            time = stamp
        for entry in _told_by(record, reader):
            yield Placed(entry, path, line, time)
    yield from (Placed(entry, path, line, time) for entry in reader.finish())


def _told_by(record: object, reader: Reader) -> Iterator[Entry]:
    if not isinstance(record, dict):
        yield record if isinstance(record, Gap) else Gap("a record is not a JSON object")
        return
    try:
        yield from reader.read(record)
    except ValueError as error:
        yield Gap(f"a record cannot be read: {error}")
    # The hosts do not publish these formats, so any field may hold anything.
    except (LookupError, TypeError, AttributeError, RecursionError):
        yield Gap("a record has a shape that is not known")
