"""The two ways to read a text as if every line ended in a line feed."""

import re
from bisect import bisect_left
from functools import cached_property

from .spans import LINE_BREAK, Extent


def with_line_feeds(text: str) -> str:
    """The text at its own length, with every line ended by a line feed alone."""
    return text.replace("\r\n", " \n").replace("\r", "\n")


class FlatText:
    """A text with LF for each line ending, and the way between its offsets and its source's."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def text(self) -> str:
        return LINE_BREAK.sub("\n", self._source)

    def to_source(self, start: int, end: int) -> Extent:
        return start + bisect_left(self._in_flat, start), end + bisect_left(self._in_flat, end)

    def from_source(self, start: int, end: int) -> Extent:
        return start - bisect_left(self._in_source, start), end - bisect_left(self._in_source, end)

    @cached_property
    def _in_source(self) -> list[int]:
        """Where each CRLF stands."""
        return [found.start() for found in re.finditer("\r\n", self._source)]

    @cached_property
    def _in_flat(self) -> list[int]:
        return [offset - count for count, offset in enumerate(self._in_source)]
