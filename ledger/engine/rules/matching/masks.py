"""A rule's `mask`: stretches of the file that it reads as if they were code."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from ...base.extents import Extents, spliced
from ...base.line_endings import FlatText
from ...base.spans import Extent
from ...markdown import OPAQUE, Document
from .patterns import compile_pattern


def matches_in(text: str, patterns: Iterable[str]) -> list[Extent]:
    """What the patterns match. Of one that has a group named `mask`, only that group."""
    compiled = (compile_pattern(pattern, re.MULTILINE) for pattern in patterns)
    found = (m.span(p.groupindex.get("mask", 0)) for p in compiled for m in p.finditer(text))
    return list(Extents.merged((start, end) for start, end in found if start < end))


def prose_under(document: Document, patterns: Sequence[str]) -> list[Extent]:
    """The stretches of the prose that the patterns match in the file."""
    flat = FlatText(document.source.text)
    hidden = Extents(flat.to_source(*found) for found in matches_in(flat.text, patterns))
    stretches = []
    for block in document.blocks if hidden.starts else ():
        offsets = range(block.start, block.end)
        for extent in hidden.overlapping(*document.extent(block.start, block.end)):
            start, end = (bisect_left(offsets, at, key=document.trail.start_of) for at in extent)
            stretches.append((block.start + start, block.start + end))
    return sorted(stretches)


def masked(text: str, hidden: Iterable[Extent]) -> str:
    """The text with the sign for code over each stretch. Offsets stay the same."""
    return spliced(text, ((start, end, OPAQUE * (end - start)) for start, end in hidden))
