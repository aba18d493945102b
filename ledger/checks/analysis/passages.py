"""Hand-written Markdown, cut into the paragraphs that people copy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from ledger.checks.files import AgentFile
from ledger.engine.base.spans import Extent, SourceText, Span
from ledger.engine.rules.matching.words import UNSPACED, fold

#: Fewer words than this can be the same by chance, or by convention.
PASSAGE_WORDS = 25
#: Part of a paragraph must be longer to count as a passage, because it may start anywhere.
PART_WORDS = 35
#: A list item or a table row of this many words is compared alone.
_ITEM_WORDS = 20

#: What may stand at either end of a word without changing it.
_MARKS = "!\"#'()*+,-./:;?[\\]_`{|}~“”‘«»—–…→•，。、：；！？（）「」《》"
_ASCII = bytes(range(128))
_UNSPACED = re.compile(UNSPACED)
_WORD = re.compile(rf"{UNSPACED}|(?:(?!{UNSPACED})\S)+")
_ITEM = r"[ \t]*+(?:[-*+] |\d++[.)] |\|)"
_APART = r"[ \t>]*+(?:\#{1,6} .*|\{[%{].*[%}]\}|<!--.*-->|</?[\w-]+>|[-=*_]{3,}+)?[ \t]*+$"
#: A heading; or a paragraph, a list item or a row, with the lines that continue it.
_PIECE = re.compile(
    rf"^(?:(?P<heading>\#{{1,6}} .*)|(?!{_APART}).+(?>(?:\n(?!{_APART}|{_ITEM}).+)*))", re.MULTILINE
)
_MARKER = re.compile(r"\n[ \t]*+(?:>[ \t>]*+(?:\d++[.)] )?|\d++[.)] )")
#: Makes a named tuple in a third of the time that its own constructor takes.
_new = tuple.__new__
_KEY, _WORDS = attrgetter("key"), attrgetter("words")


class Paragraph(NamedTuple):
    """The unit in which copies are compared: a paragraph, a heading, a fence or some list items."""

    start: int
    end: int
    #: Its words, without case, punctuation or wrapping: equal keys say the same.
    key: str
    #: Headings and code have none: they belong to a passage, but do not make one.
    words: int


@dataclass(frozen=True, eq=False)
class Page:
    """A file, as its paragraphs."""

    source: SourceText
    paragraphs: tuple[Paragraph, ...]
    #: Other files that say exactly the same.
    duplicates: list["Page"] = field(default_factory=list)

    @cached_property
    def keys(self) -> dict[str, "Occurrence"]:
        """The key of each paragraph, with its first place."""
        firsts: dict[str, Occurrence] = {}
        for position, key in enumerate(map(_KEY, self.paragraphs)):
            if key not in firsts:
                firsts[key] = _new(Occurrence, (self, position))
        return firsts

    @cached_property
    def words(self) -> int:
        return sum(map(_WORDS, self.paragraphs))


class Occurrence(NamedTuple):
    """A paragraph, by its page and its position there."""

    page: Page
    position: int

    @property
    def paragraph(self) -> Paragraph:
        return self.page.paragraphs[self.position]

    def spans(self, length: int = 1) -> list[Span]:
        """That many paragraphs from here, in this file and in its duplicates."""
        first, last = self.position, self.position + length - 1
        return [
            page.source.span(page.paragraphs[first].start, page.paragraphs[last].end)
            for page in (self.page, *self.page.duplicates)
        ]


def distinct_pages(files: Iterable[AgentFile]) -> list[Page]:
    """One page for each set of files that say the same."""
    identical: dict[str, AgentFile] = {}
    pages: dict[tuple[str, ...], Page] = {}
    for file in files:
        same = identical.setdefault(file.source.text, file).derived(_page)
        page = same if same.source is file.source else Page(file.source, same.paragraphs)
        page.duplicates.clear()
        first = pages.setdefault(tuple(map(_KEY, page.paragraphs)), page)
        if first is not page:
            first.duplicates.append(page)
    return list(pages.values())


def places_by_key(pages: Iterable[Page]) -> dict[str, list[Occurrence]]:
    """For each paragraph, its first place in each file."""
    places: dict[str, list[Occurrence]] = defaultdict(list)
    for page in pages:
        for key, place in page.keys.items():
            places[key].append(place)
    return places


def paragraphs_of(text: str) -> tuple[Paragraph, ...]:
    return _paragraphs(AgentFile("page", SourceText("", text)))


def _page(file: AgentFile) -> Page:
    return Page(file.source, _paragraphs(file))


def _paragraphs(file: AgentFile) -> tuple[Paragraph, ...]:
    page = file.outline
    code = [Paragraph(a, b, "\0" + " ".join(page.text[a:b].split()), 0) for a, b, *_ in page.fences]
    prose, at = [], 0
    for block in page.body.split("\n\n"):
        for start, end, key, words in _in_block(block):
            prose.append(_new(Paragraph, (at + start, at + end, key, words)))
        at += len(block) + 2
    return tuple(sorted([*prose, *code]))


@lru_cache(maxsize=4096)
def _in_block(block: str) -> list[Paragraph]:
    """The paragraphs between two empty lines. Among many skills, half of these are repeats."""
    pieces = list(_pieces(block))
    return _joined(pieces, block) if len(pieces) > 1 else pieces


def words_in(text: str, start: int, end: int) -> list[Extent]:
    """Where each word of a paragraph's key stands."""
    offsets = []
    for match in _WORD.finditer(_unmarked(text[start:end].replace("\r", "\n"))):
        if word := match[0].strip(_MARKS):
            at = start + match.end() - len(match[0].lstrip(_MARKS))
            offsets.append((at, at + len(word)))
    return offsets


def beyond_ascii(text: str) -> str:
    """The text without its ASCII, which is mostly little and so is quick to search."""
    data = text.encode(errors="surrogatepass").translate(None, _ASCII)
    return data.decode(errors="surrogatepass")


def _pieces(body: str) -> Iterator[Paragraph]:
    unmarked = _unmarked(body)
    # Most files put spaces between their words, and splitting at those is several times faster.
    is_spaced = body.isascii() or not _UNSPACED.search(beyond_ascii(body))
    split = str.split if is_spaced else _WORD.findall
    for piece in _PIECE.finditer(body):
        (start, end), text = piece.span(), piece[0]
        if words := list(filter(None, map(_bare, split(unmarked[start:end])))):
            start, end = end - len(text.lstrip()), start + len(text.rstrip())
            count = 0 if piece["heading"] else len(words)
            yield _new(Paragraph, (start, end, " ".join(words), count))


@lru_cache(maxsize=2**14)
def _bare(word: str) -> str:
    return word.strip(_MARKS)


def _unmarked(text: str) -> str:
    """The text at the same offsets, in lower case and without list numbers and quote marks."""
    return _MARKER.sub(lambda marker: " " * len(marker[0]), "\n" + fold(text))[1:]


def _joined(pieces: Iterable[Paragraph], body: str) -> list[Paragraph]:
    """The pieces, with short items on neighbouring lines as one, since they are copied together."""
    groups: list[list[Paragraph]] = []
    for piece in pieces:
        last = groups[-1][-1] if groups else None
        short = last and 0 < last.words < _ITEM_WORDS and 0 < piece.words < _ITEM_WORDS
        if last and short and body.count("\n", last.end, piece.start) == 1:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [group[0] if len(group) == 1 else _as_one(group) for group in groups]


def _as_one(group: list[Paragraph]) -> Paragraph:
    key = " ".join(piece.key for piece in group)
    return Paragraph(group[0].start, group[-1].end, key, sum(piece.words for piece in group))
