"""A text made from another by edits, which knows where each of its characters came from."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable

#: A start, an end, and the text that takes the place of what lies between them.
Edit = tuple[int, int, str]


class Origins:
    """For each piece of a new text, the stretch of the old text that it stands for.

    A piece as long as its stretch maps character by character; any other maps as a whole.
    """

    def __init__(self) -> None:
        self._offsets = array("l", [0])
        self._starts = array("l")
        self._ends = array("l")

    def add(self, length: int, start: int, end: int) -> None:
        self._offsets.append(self._offsets[-1] + length)
        self._starts.append(start)
        self._ends.append(end)

    def of(self, offset: int) -> tuple[int, int]:
        """The old stretch of the character at an offset of the new text."""
        piece = bisect_right(self._offsets, offset) - 1
        start, end = self._starts[piece], self._ends[piece]
        if end - start != self._offsets[piece + 1] - self._offsets[piece]:
            return start, end
        start += offset - self._offsets[piece]
        return start, start + 1


def rewrite(text: str, edits: Iterable[Edit]) -> tuple[str, Origins]:
    """Apply edits that are in order and do not overlap."""
    pieces: list[str] = []
    origins = Origins()
    position = 0
    for start, end, replacement in edits:
        pieces += text[position:start], replacement
        origins.add(start - position, position, start)
        origins.add(len(replacement), start, end)
        position = end
    pieces.append(text[position:])
    origins.add(len(text) - position, position, len(text))
    return "".join(pieces), origins
