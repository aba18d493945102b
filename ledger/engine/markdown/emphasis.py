"""Which runs of `*`, `_` and `~` are emphasis: CommonMark's rules, mended for Chinese."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from .characters import is_unspaced
from .rewriting import Edit


@dataclass(slots=True)
class Delimiter:
    """A run of `*`, `_` or `~` that may open or close emphasis."""

    mark: str
    #: What is left of the run. Pairing takes from the end of an opener and the start of a closer.
    start: int
    end: int
    length: int
    opens: bool
    closes: bool


def delimiter(text: str, start: int, end: int) -> Delimiter | None:
    """The run of marks between two offsets, if it can open or close anything."""
    mark, before, after = text[start], text[start - 1 : start] or " ", text[end : end + 1] or " "
    if (before.isalnum() and after.isalnum() and mark == "_") or (mark == "~" and end - start < 2):
        return None
    # CommonMark leaves `**注意：**本产品` literal, because it expects a space after the colon.
    unspaced = mark != "_" and (is_unspaced(before) or is_unspaced(after))
    opens = not after.isspace() and (unspaced or _in_word(after) or not _in_word(before))
    closes = not before.isspace() and (unspaced or _in_word(before) or not _in_word(after))
    if mark == "_" and opens and closes:
        opens, closes = not _in_word(before), not _in_word(after)
    return Delimiter(mark, start, end, end - start, opens, closes) if opens or closes else None


def pair(delimiters: list[Delimiter]) -> Iterator[Edit]:
    """The edits that take out every mark that has a partner."""
    openers: list[Delimiter] = []
    # No opener at or before this offset suits a closer of this kind, which keeps the work linear.
    searched: dict[tuple[str, bool, int], int] = {}
    for closer in delimiters:
        kind = closer.mark, closer.opens, closer.length % 3
        while closer.closes and closer.start < closer.end:
            index = _opener_for(closer, openers, searched.get(kind, -1))
            if index is None:
                searched[kind] = closer.start - 1
                break
            opener = openers[index]
            used = min(opener.end - opener.start, closer.end - closer.start)
            yield opener.end - used, opener.end, ""
            yield closer.start, closer.start + used, ""
            opener.end -= used
            closer.start += used
            del openers[index + (opener.start < opener.end) :]
        if closer.opens and closer.start < closer.end:
            openers.append(closer)


def _opener_for(closer: Delimiter, openers: list[Delimiter], floor: int) -> int | None:
    for index in reversed(range(len(openers))):
        opener = openers[index]
        if opener.start <= floor:
            break
        ambiguous = opener.closes or closer.opens
        by_threes = (opener.length + closer.length) % 3 == 0 and closer.length % 3
        if opener.mark == closer.mark and not (ambiguous and by_threes):
            return index
    return None


def _in_word(character: str) -> bool:
    return not character.isspace() and unicodedata.category(character)[0] not in "PS"
