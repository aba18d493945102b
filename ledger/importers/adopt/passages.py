"""Choosing the passages that become blocks, and naming blocks in their authors' words.

A passage is whole lines, the same to the byte in several files.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count
from pathlib import PurePosixPath
from typing import NamedTuple

from ledger.checks.analysis.passages import (
    PASSAGE_WORDS,
    Occurrence,
    Page,
    Paragraph,
    paragraphs_of,
    places_by_key,
)
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.loader.outline import Outline, body_start

_HEADING = re.compile(r"^#{1,6} (.+)", re.MULTILINE)
_LABEL = re.compile(r"[\s>]*(?:[-*+] |\d+[.)] )?\*\*(.{3,80}?)\*\*")
_NUMBERING = re.compile(r"^\W*(?:(?:step|phase|stage|part) )?\d[\w.]*\W+", re.IGNORECASE)
_FILLER = re.compile(
    r"an?|the|this|that|these|is|are|be|of|to|in|on|at|as|by|and|or|for|with|from|it|its|you|your"
)
_LONGEST = 48
#: Code has no words, but this much of it is worth a block too.
_CODE_CHARACTERS = 400


class BlockNames:
    def __init__(self) -> None:
        self._used: set[str] = set()

    def of_file(self, path: str) -> str:
        """A name for a shared file: its own, or with its folder's or its role's in front."""
        file = PurePosixPath(path)
        name = re.sub(r"[^\w.-]+", "-", file.name).lstrip(".")
        owners = (_slug(file.parent.name), _slug(file.parts[1]))
        numbered = (f"{number}-{name}" for number in count(2))
        return self._first_free(chain([name], (f"{owner}-{name}" for owner in owners), numbered))

    def of_passage(self, passage: str, source: SourceText, start: int) -> str:
        """A name for a passage, from its heading or bold lead, or its file and first words."""
        own = _HEADING.match(passage) or _LABEL.match(passage)
        above = _HEADING.findall(Outline(source.text, body_start(source.text)).body, 0, start)
        path = PurePosixPath(source.path)
        file = _slug(path.parent.name if path.name == SKILL_FILE else path.stem)
        topic = _slug(own[1] if own else above[-1] if above else "")
        opening = _slug(passage[own.end() if own else 0 :][:200], 3)
        # Above its first heading, a file introduces itself.
        first = topic if above or _HEADING.match(passage) else _joined(file, "intro")
        last = _joined(topic, opening) or "passage"
        numbered = (f"{last}-{number}" for number in count(2))
        stems = filter(None, chain([first, _joined(file, topic), last], numbered))
        return self._first_free(f"{stem}.md" for stem in stems)

    def _first_free(self, names: Iterable[str]) -> str:
        name = next(name for name in names if name.casefold() not in self._used)
        self._used.add(name.casefold())
        return f"blocks/{name}"


def _joined(*slugs: str) -> str:
    return "-".join(dict.fromkeys(word for slug in slugs for word in slug.split("-") if word))


def _slug(text: str, most: int = 5) -> str:
    title = re.sub(r"\(.*?\)|['’]", "", _NUMBERING.sub("", text)).lower()
    words = [word[:16] for word in re.findall(r"[^\W_]+", title) if not _FILLER.fullmatch(word)]
    return "-".join(words[:most])[:_LONGEST].strip("-")


class Cut(NamedTuple):
    """A stretch of a file that gives way to a block."""

    start: int
    end: int
    block: str


def shared_passages(
    sources: list[SourceText], names: BlockNames
) -> tuple[dict[str, str], dict[str, list[Cut]]]:
    """Each block's text, and each file's cuts. What most files share is cut first."""
    places = places_by_key(Page(source, _whole_lines(source.text)) for source in sources)
    blocks: dict[str, str] = {}
    cuts: dict[str, list[Cut]] = defaultdict(list)
    taken: set[Occurrence] = set()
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
                taken.update(Occurrence(text, position + step) for step in steps)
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


def _extent(places: list[Occurrence], taken: set[Occurrence]) -> range:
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


def _agree(places: list[Occurrence], step: int, neighbour: int, taken: set[Occurrence]) -> bool:
    """Whether the paragraph at `step`, and the gap on its inner side, is the same everywhere."""
    seen = set()
    for text, position in places:
        at = position + step
        if not 0 <= at < len(text.paragraphs) or Occurrence(text, at) in taken:
            return False
        upper, lower = sorted((text.paragraphs[at], text.paragraphs[position + neighbour]))
        seen.add((text.paragraphs[at].key, text.source.text[upper.end : lower.start]))
        if len(seen) > 1:
            return False
    return True
