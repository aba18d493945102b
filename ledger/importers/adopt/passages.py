"""Choosing what becomes a block: whole sections first, then large passages of whole units."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ledger.importers.adopt.tags import ROLE_NAME, escaped
from ledger.importers.adopt.units import Unit, sections_of, units_of

#: In bytes. A shorter text can be the same by chance.
SHORTEST = 140
#: The bytes that a block must save, unless it saves a hundredth of all the text.
_WORTH = {"section": 500, "code": 1500, "body": 1500, "passage": 10_000}
#: So many skills must each have their own name in the same place before it counts as a pattern.
_NAMESAKES = 3


@dataclass(eq=False)
class Page:
    """A Markdown file that may become a template."""

    #: Its path in the source.
    path: str
    text: str
    #: The role that it belongs to, unless several have it.
    role: str | None
    units: list[Unit] = field(init=False)
    #: Each unit as a block would spell it.
    keys: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.units = units_of(self.text)
        self.keys = [escaped(self.text[unit.start : unit.end]) for unit in self.units]

    def gap(self, index: int) -> str:
        """The blank lines above a unit."""
        return self.text[self.units[index - 1].end : self.units[index].start]

    def key(self, first: int, length: int) -> str:
        rest = (self.gap(at) + self.keys[at] for at in range(first + 1, first + length))
        return self.keys[first] + "".join(rest)


class Place(NamedTuple):
    page: Page
    first: int


@dataclass(eq=False)
class Passage:
    """Units that stand in several pages, once in each."""

    places: list[Place]
    length: int

    @property
    def units(self) -> list[Unit]:
        page, first = self.places[0]
        return page.units[first : first + self.length]

    @property
    def key(self) -> str:
        page, first = self.places[0]
        return page.key(first, self.length)

    @property
    def size(self) -> int:
        return len(self.key.encode())

    @property
    def kind(self) -> str:
        """`section`, `code`, `body` for all between two headings, or else `passage`."""
        (page, first), units = self.places[0], self.units
        if units[0].level:
            return "section"
        if units[-1].kind == "code" and len(units) <= 2:
            return "code"
        after = (unit for unit in page.units[first + self.length :] if unit.kind != "divider")
        is_body = first and page.units[first - 1].level and all(u.level for u in islice(after, 1))
        return "body" if is_body else "passage"

    def covered(self, places: Iterable[Place]) -> Iterator[Place]:
        return (Place(page, at + step) for page, at in places for step in range(self.length))


class Selection:
    """The passages that are worth a block. One may lie inside another, but no two overlap."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.chosen: list[Passage] = []
        #: What stays pasted, with the bytes that its copies take.
        self.left: list[tuple[Passage, int]] = []
        self._hundredth = sum(len(page.text.encode()) for page in pages) // 100
        #: The units of every copy of a chosen passage but the first, which stands for its block.
        self._copies: set[Place] = set()
        _mark_role_names(pages)
        for section in _sections(pages):
            self._consider(section)
        self._add_runs(pages)
        self._drop_shells()

    def _add_runs(self, pages: Sequence[Page]) -> None:
        """In sections that differ, what most pages share is taken first."""
        found: dict[str, dict[Page, Place]] = defaultdict(dict)
        for page in pages:
            for index, unit in enumerate(page.units):
                if unit.kind not in ("heading", "divider"):
                    found[page.keys[index]].setdefault(page, Place(page, index))
        taken: set[Place] = set()
        for _, everywhere in sorted(found.items(), key=lambda k: (-len(k[1]), -len(k[0]))):
            places = [place for place in everywhere.values() if place not in taken]
            if self._count(places) > 1 and (run := _run_around(places, taken)):
                is_chosen = self._consider(run)
                if is_chosen or run.size >= SHORTEST:
                    taken.update(run.covered(run.places))
                if not is_chosen and run.size >= SHORTEST:
                    self.left.append((run, run.size * (self._count(places) - 1)))

    def _consider(self, passage: Passage) -> bool:
        written = [place for place in passage.places if place not in self._copies]
        if not self._is_worth(passage, passage.size, len(written)):
            return False
        passage.places.sort(key=self._copies.__contains__)
        self._copies.update(passage.covered(written[1:]))
        self.chosen.append(passage)
        return True

    def _drop_shells(self) -> None:
        """Drop each section that would hold little but includes."""
        inner: set[Place] = set()
        for passage in self.chosen[::-1]:
            own = (at for at in passage.covered(passage.places[:1]) if at not in inner)
            size = sum(len(page.keys[index].encode()) + 1 for page, index in own)
            has_inner = not inner.isdisjoint(passage.covered(passage.places[:1]))
            if has_inner and not self._is_worth(passage, size, len(passage.places)):
                self.chosen.remove(passage)
            else:
                inner.update(passage.covered(passage.places))

    def _count(self, places: Iterable[Place]) -> int:
        return sum(place not in self._copies for place in places)

    def _is_worth(self, passage: Passage, size: int, places: int) -> bool:
        least = min(_WORTH[passage.kind], self._hundredth)
        return size >= SHORTEST and size * (places - 1) > least


def _sections(pages: Iterable[Page]) -> list[Passage]:
    """The sections that stand in several pages, the longest first."""
    found: dict[str, Passage] = {}
    for page in pages:
        for section in sections_of(page.units):
            passage = found.setdefault(
                page.key(section[0], len(section)), Passage([], len(section))
            )
            if not passage.places or passage.places[-1].page is not page:
                passage.places.append(Place(page, section[0]))
    shared = (key for key, passage in found.items() if len(passage.places) > 1)
    return [found[key] for key in sorted(shared, key=len, reverse=True)]


def _run_around(places: list[Place], taken: set[Place]) -> Passage | None:
    """These units with all before and after them that agrees too, up to any heading."""

    def agree(step: int) -> bool:
        seen = set()
        for page, index in places:
            at = index + step
            if not 0 <= at < len(page.units) or page.units[at].level or (page, at) in taken:
                return False
            seen.add((page.keys[at], page.gap(at + (step < 0))))
        return len(seen) == 1

    first = last = 0
    while agree(first - 1):
        first -= 1
    while agree(last + 1):
        last += 1
    page, index = places[0]
    while page.units[index + first].kind == "divider":
        first += 1
    # A line that ends in a colon belongs to what follows it.
    while last >= first and (
        page.units[index + last].kind == "divider"
        or page.keys[index + last].rstrip("* \n").endswith((":", "："))
    ):
        last -= 1
    starts = [Place(page, index + first) for page, index in places]
    return Passage(starts, last - first + 1) if last >= first else None


def _mark_role_names(pages: Sequence[Page]) -> None:
    """Give one key to the units that differ only by the name of the skill that they stand in."""
    named = []
    roles: dict[str, set[str]] = defaultdict(set)
    for page in pages:
        name = re.compile(rf"(?<![\w{{]){re.escape(page.role or '')}(?!\w)")
        for index, key in enumerate(page.keys):
            if page.role and page.role in key and not page.units[index].level:
                named.append((page, page.role, index, name))
                roles[name.sub(ROLE_NAME, key)].add(page.role)
    patterns = defaultdict(list)
    for pattern, users in roles.items():
        if len(users) >= _NAMESAKES and ROLE_NAME in pattern:
            patterns[pattern.partition(ROLE_NAME)[0]].append(pattern)
    # A name such as `review` is also a plain word, so each use of it may be the first that counts.
    for page, role, index, name in named:
        key = page.keys[index]
        likely = (p for use in islice(name.finditer(key), 20) for p in patterns[key[: use.start()]])
        page.keys[index] = next((p for p in likely if p.replace(ROLE_NAME, role) == key), key)
