"""Turning chosen passages into blocks, and pages into the templates that include them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.importers.adopt.names import LONGEST, BlockNames, title_of
from ledger.importers.adopt.passages import Page, Passage, Place, Selection
from ledger.importers.adopt.tags import escaped, include, spelled


class Leftover(NamedTuple):
    """A repeated passage that got no block."""

    #: The first page that has it, by its path in the source.
    path: str
    opening: str
    places: int
    #: What its further copies take.
    bytes: int


class Shared(NamedTuple):
    #: Each new block, and each page that includes a block, as a template.
    blocks: dict[str, str]
    templates: dict[str, str]
    left: list[Leftover]


def extract_blocks(pages: Sequence[Page], names: BlockNames) -> Shared:
    selection = Selection(pages)
    titled = sorted(_joined(selection.chosen), key=lambda pair: -len(pair[0].places))
    named = {passage: names.of_passage(passage, title) for passage, title in titled}
    cuts: dict[Page, dict[int, list[tuple[int, str]]]] = defaultdict(lambda: defaultdict(list))
    for passage, name in named.items():
        for page, first in passage.places:
            cuts[page][first].append((passage.length, name))
    blocks = {}
    for passage, name in named.items():
        page, first = passage.places[0]
        extent = range(first, first + passage.length)
        blocks[name] = "".join(_parts(page, extent, cuts[page], in_block=True))
    left = [
        Leftover(run.places[0].page.path, " ".join(run.key.split()[:12]), len(run.places), size)
        for run, size in sorted(selection.left, key=lambda pair: -pair[1])
    ]
    return Shared(blocks, {page.path: _template(page, cuts[page]) for page in cuts}, left)


def reuse_blocks(pages: Sequence[Page], blocks: Mapping[str, str]) -> Shared:
    """Templates for the pages that hold the text of blocks which a source has already."""
    templates = {}
    for page in pages:
        starts = {unit.start: index for index, unit in enumerate(page.units)}
        ends = {unit.end: index + 1 for index, unit in enumerate(page.units)}
        cuts = defaultdict(list)
        for name in blocks:
            text = spelled(name, blocks, page.role or "")
            start = page.text.find(text)
            if text.strip() and start in starts and start + len(text) in ends:
                cuts[starts[start]].append((ends[start + len(text)] - starts[start], name))
        if cuts:
            templates[page.path] = _template(page, cuts)
    return Shared({}, templates, [])


def _joined(passages: Sequence[Passage]) -> Iterator[tuple[Passage, str]]:
    """Each passage with its title. Sections that always adjoin become one, if a name fits."""
    sections = {frozenset(p.places): p for p in passages if p.units[0].level}
    absorbed = set()
    for first in sorted(passages, key=lambda p: min((at.page.path, at.first) for at in p.places)):
        if first in absorbed:
            continue
        passage, title, level = first, title_of(first), first.units[0].level
        while level and (sibling := sections.get(frozenset(_after(passage)))):
            both = f"{title}-and-{title_of(sibling)}"
            gaps = {page.gap(first) for page, first in sibling.places}
            if sibling.units[0].level != level or len(gaps) > 1 or len(both) > LONGEST:
                break
            absorbed.add(sibling)
            passage, title = Passage(passage.places, passage.length + sibling.length), both
        yield passage, title


def _after(passage: Passage) -> Iterator[Place]:
    return (Place(page, first + passage.length) for page, first in passage.places)


def _template(page: Page, cuts: Mapping[int, list[tuple[int, str]]]) -> str:
    head, tail = page.text[: page.units[0].start], page.text[page.units[-1].end :]
    body = _parts(page, range(len(page.units)), cuts, in_block=False)
    return "".join([escaped(head), *body, tail])


def _parts(
    page: Page, extent: range, cuts: Mapping[int, list[tuple[int, str]]], *, in_block: bool
) -> Iterator[str]:
    """Some units, with an include in place of each longest cut that lies inside them."""
    index = extent.start
    while index < extent.stop:
        if index > extent.start:
            yield page.gap(index)
        inside = (cut for cut in cuts.get(index, ()) if cut[0] < len(extent) or not in_block)
        length, name = max(inside, default=(1, ""))
        if name:
            yield include(name)
        else:
            start, end, *_ = page.units[index]
            yield page.keys[index] if in_block else escaped(page.text[start:end])
        index += length
