"""Choosing the passages that become blocks: whole lines, the same to the byte in several files."""

from collections import defaultdict
from typing import NamedTuple

from ledger.checks.analysis.passages import (
    PASSAGE_WORDS,
    Paragraph,
    Place,
    Text,
    paragraphs_of,
    places_by_key,
)
from ledger.engine.base.spans import SourceText
from ledger.importers.adopt.names import BlockNames

#: Code has no words, but this much of it is worth a block too.
_CODE_CHARACTERS = 400


class Cut(NamedTuple):
    """A stretch of a file that gives way to a block."""

    start: int
    end: int
    block: str


def shared_passages(
    sources: list[SourceText], names: BlockNames
) -> tuple[dict[str, str], dict[str, list[Cut]]]:
    """Each block's text, and each file's cuts. What most files share is cut first."""
    places = places_by_key(Text(source, _whole_lines(source.text)) for source in sources)
    blocks: dict[str, str] = {}
    cuts: dict[str, list[Cut]] = defaultdict(list)
    taken: set[Place] = set()
    for everywhere in sorted(places.values(), key=len, reverse=True):
        free = [place for place in everywhere if place not in taken]
        if len(free) < 2:
            continue
        steps = _extent(free, taken)
        text, position = free[0]
        paragraphs = [text.paragraphs[position + step] for step in steps]
        passage = text.source.text[paragraphs[0].start : paragraphs[-1].end] if steps else ""
        if sum(p.words for p in paragraphs) >= PASSAGE_WORDS or len(passage) >= _CODE_CHARACTERS:
            name = names.of_passage(passage, text.source, paragraphs[0].start)
            blocks[name] = passage
            for text, position in free:
                taken.update(Place(text, position + step) for step in steps)
                start = text.paragraphs[position + steps[0]].start
                cuts[text.source.path].append(Cut(start, start + len(passage), name))
    return blocks, dict(cuts)


def _whole_lines(text: str) -> tuple[Paragraph, ...]:
    """The paragraphs, each widened to its lines and known by their exact text."""
    widened: list[Paragraph] = []
    for paragraph in paragraphs_of(text):
        start = text.rfind("\n", 0, paragraph.start) + 1
        end = text.find("\n", paragraph.end) + 1 or len(text)
        # A line of text can run into a fence, and a line is cut once.
        if not widened or start >= widened[-1].end:
            widened.append(Paragraph(start, end, text[start:end], paragraph.words))
    return tuple(widened)


def _extent(places: list[Place], taken: set[Place]) -> range:
    """How many paragraphs before and after these places agree as well."""
    first = last = 0
    while _agree(places, first - 1, first, taken):
        first -= 1
    while _agree(places, last + 1, last, taken):
        last += 1
    text, position = places[0]
    # A heading belongs to what follows it.
    while last >= first and text.paragraphs[position + last].key.startswith("#"):
        last -= 1
    return range(first, last + 1)


def _agree(places: list[Place], step: int, neighbour: int, taken: set[Place]) -> bool:
    """Whether the paragraph at `step`, and the gap on its inner side, is the same everywhere."""
    seen = set()
    for text, position in places:
        at = position + step
        if not 0 <= at < len(text.paragraphs) or Place(text, at) in taken:
            return False
        upper, lower = sorted((text.paragraphs[at], text.paragraphs[position + neighbour]))
        seen.add((text.paragraphs[at].key, text.source.text[upper.end : lower.start]))
        if len(seen) > 1:
            return False
    return True
