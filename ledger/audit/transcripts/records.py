"""The JSON values in a file of any size, one at a time, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import IO

from ledger.audit.transcripts.entries import Gap

#: In characters. A result that holds a screenshot has about a tenth of it.
MAX_RECORD = 16_000_000
TOO_LONG = Gap(f"a record is over the limit of {MAX_RECORD:,} characters")
NOT_JSON = Gap("a record is cut off, or is not JSON")

_CHUNK = 2**16
_LIST = re.compile(r'\s*(?:\[(?=\s*[{\]])|(?P<chat>\{[^{}\[\]]*"messages"\s*:\s*\[))')
_BETWEEN = re.compile(r"[\s,]*")
_ENDS = re.compile(r"\]\s*\Z")
_decode = json.JSONDecoder().raw_decode

Records = Iterator[tuple[int, object]]


def records_in(file: IO[str]) -> Records:
    """The items of a list or of a chat's `messages`, or else the lines; a `Gap` for a bad one."""
    opening = _LIST.match(file.read(_CHUNK))
    file.seek(0)
    if not opening:
        yield from _lines(file)
        return
    head = file.read(opening.end())
    if opening["chat"]:
        yield 1, next(_parsed(head + "]}"))
    yield from _items(file, head.count("\n") + 1, is_all=not opening["chat"])


def _lines(file: IO[str]) -> Records:
    number = 0
    while line := file.readline(MAX_RECORD):
        number += 1
        if len(line) == MAX_RECORD and not line.endswith("\n"):
            while line and not line.endswith("\n"):
                line = file.readline(_CHUNK)
            yield number, TOO_LONG
        # Any other line is a notice, which a host prints among its records.
        elif line.lstrip().startswith("{") or '":' in line or "\0" in line:
            yield from ((number, value) for value in _parsed(line))


def _parsed(text: str) -> Iterator[object]:
    """The values of a line. A host that appends to a file now and then leaves out a line break."""
    text, at = text.strip(), 0
    try:
        while at < len(text):
            value, at = _decode(text, at)
            yield value
    except (ValueError, RecursionError):
        yield NOT_JSON


def _items(file: IO[str], line: int, *, is_all: bool) -> Records:
    text, at = "", 0
    while True:
        start = between.end() if (between := _BETWEEN.match(text, at)) else at
        line, at = line + text.count("\n", at, start), start
        if text.startswith("]", at):
            if is_all and not _ENDS.match(text[at:] + file.read(_CHUNK)):
                yield line, Gap("something follows the end of the list")
            return
        try:
            value, end = _decode(text, at)
        except (ValueError, RecursionError):
            held = len(text) - at
            # Reading as much again as is held keeps the time linear in a long record.
            if more := file.read(min(max(held, _CHUNK), MAX_RECORD - held)):
                text, at = text[at:] + more, 0
                continue
            yield line, TOO_LONG if held >= MAX_RECORD else NOT_JSON
            return
        yield line, value
        line, at = line + text.count("\n", at, end), end
