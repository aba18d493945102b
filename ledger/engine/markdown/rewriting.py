"""A text made from another by edits, which knows where each of its characters came from."""

from bisect import bisect_right
from collections.abc import Iterable

from ..base.compact import offsets
from ..base.spans import Extent

#: A start, an end, and the text that takes the place of what lies between them.
Edit = tuple[int, int, str]


class Origins:
    """For each piece of a new text, the stretch of the old text that it stands for.

    A piece as long as its stretch maps character by character; any other maps as a whole.
    """

    def __init__(self) -> None:
        self._offsets = offsets([0])
        self._starts = offsets()
        self._ends = offsets()

    def extend(self, pieces: Iterable[Edit], base: int = 0) -> None:
        """Add pieces whose stretches are counted from `base`."""
        offset = self._offsets[-1]
        for start, end, text in pieces:
            offset += len(text)
            self._offsets.append(offset)
            self._starts.append(base + start)
            self._ends.append(base + end)

    def of(self, offset: int) -> Extent:
        """The old stretch of the character at an offset of the new text."""
        piece = bisect_right(self._offsets, offset) - 1
        start, end = self._starts[piece], self._ends[piece]
        if end - start != self._offsets[piece + 1] - self._offsets[piece]:
            return start, end
        start += offset - self._offsets[piece]
        return start, start + 1


class Trail:
    """The way back from a text that was made a piece at a time, each in several steps."""

    def __init__(self) -> None:
        self._starts: list[int] = []
        self._steps: list[list[Origins]] = []

    def add(self, start: int, steps: list[Origins]) -> None:
        """The next piece: its offset in the new text, and its steps, the last first."""
        self._starts.append(start)
        self._steps.append(steps)

    def start_of(self, offset: int) -> int:
        """Where the character at an offset of the new text started in the first."""
        offset, steps = self._within_piece(offset)
        for step in steps:
            offset = step.of(offset)[0]
        return offset

    def end_of(self, offset: int) -> int:
        offset, steps = self._within_piece(offset)
        for step in steps:
            offset = step.of(offset)[1] - 1
        return offset + 1

    def _within_piece(self, offset: int) -> tuple[int, list[Origins]]:
        piece = bisect_right(self._starts, offset) - 1
        return offset - self._starts[piece], self._steps[piece]


def rewrite(text: str, edits: Iterable[Edit]) -> tuple[str, Origins]:
    """Apply edits that are in order and do not overlap."""
    pieces: list[Edit] = []
    position = 0
    for edit in edits:
        pieces += (position, edit[0], text[position : edit[0]]), edit
        position = edit[1]
    pieces.append((position, len(text), text[position:]))
    origins = Origins()
    origins.extend(pieces)
    return "".join([piece for _, _, piece in pieces]), origins
