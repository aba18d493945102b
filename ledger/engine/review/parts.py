"""Splitting a long document by section, and finding the original that goes with each part."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..base.spans import Extent, SourceText
from .quotes import words

#: The most characters of a draft that one brief shows.
PART = 24_000
_PIECE = 3_000
_BREAKS = (r"\n[ \t\r]*\n", r"[\r\n]", r"[.!?]\s|[。！？]", r"\s")
#: Wording that more parts than this share says nothing about where a piece belongs.
_COMMON = 3


def split(source: SourceText, size: int = PART) -> list[Extent]:
    """Stretches that cover the text: whole sections where they fit, else whole paragraphs."""
    if len(source.text) <= size:
        return [(0, len(source.text))]
    from ..markdown import read

    bounds = sorted({0, *(s.extent[0] for s in read(source).sections), len(source.text)})
    parts: list[Extent] = []
    for section in pairwise(bounds):
        for start, end in _cut(source.text, section, size):
            if parts and end - parts[-1][0] <= size:
                parts[-1] = parts[-1][0], end
            else:
                parts.append((start, end))
    return parts


def originals(original: SourceText, draft: SourceText) -> dict[Extent, str]:
    """For each part of the draft, the original: all of it if it is short, or else excerpts.

    Each piece of a long original goes to the part that shares most of its wording, even if the
    draft moved it, and with its neighbours. So a piece that the draft lost is still shown.
    """
    parts = split(draft)
    if len(parts) == 1 or len(original.text) <= 2 * PART:
        return dict.fromkeys(parts, original.text)
    pieces = [original.text[start:end] for start, end in split(original, _PIECE)]
    shown: list[set[int]] = [set() for _ in parts]
    for index, owner in enumerate(_owners(pieces, [draft.text[a:b] for a, b in parts])):
        shown[owner].update((index - 1, index, index + 1))
    for index, chosen in enumerate(shown):
        if not chosen:
            chosen.update(i for i in range(len(pieces)) if i * len(parts) // len(pieces) == index)
    return {part: _excerpts(pieces, chosen) for part, chosen in zip(parts, shown, strict=True)}


def _cut(text: str, section: Extent, size: int) -> Iterator[Extent]:
    start, end = section
    while end - start > size:
        half = start + size // 2
        window = text[half : start + size]
        breaks = ([match.end() for match in re.finditer(mark, window)] for mark in _BREAKS)
        stop = half + next(filter(None, breaks), [len(window)])[-1]
        yield start, stop
        start = stop
    yield start, end


def _owners(pieces: Sequence[str], parts: Sequence[str]) -> Iterator[int]:
    holders = defaultdict(list)
    for index, part in enumerate(parts):
        for pair in set(pairwise(words(part))):
            holders[pair].append(index)
    for index, piece in enumerate(pieces):
        found = (holders.get(pair, []) for pair in dict.fromkeys(pairwise(words(piece))))
        votes = Counter(part for among in found if len(among) <= _COMMON for part in among)
        in_step = index * len(parts) // len(pieces)
        yield max([in_step, *votes], key=votes.__getitem__)


def _excerpts(pieces: Sequence[str], chosen: set[int]) -> str:
    return "".join(
        piece if index in chosen else "\n[…]\n\n"
        for index, piece in enumerate(pieces)
        if index in chosen or index == 0 or index - 1 in chosen
    )
