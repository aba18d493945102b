"""Which lines of a file a step added, by their checksums from before it ran."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from zlib import crc32

#: Of a larger file, only the text that a call spells out is checked.
MAX_BYTES = 2 * 2**20


def content(path: Path) -> bytes | None:
    """The bytes of a file, unless it is missing, unreadable or too large."""
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_BYTES else None
    except OSError:
        return None


def checksums(data: bytes) -> list[int]:
    return [crc32(line) for line in data.splitlines()]


def added(before: list[int], after: list[int]) -> set[int]:
    """The numbers of the new lines. One that was only moved is not new."""
    start, end, shorter = 0, 0, min(len(before), len(after))
    while start < shorter and before[start] == after[start]:
        start += 1
    while end < shorter - start and before[-1 - end] == after[-1 - end]:
        end += 1
    old, new = Counter(before[start : len(before) - end]), set()
    for number in range(start, len(after) - end):
        old[after[number]] -= 1
        if old[after[number]] < 0:
            new.add(number + 1)
    return new
