"""Hand-written Markdown, cut into the paragraphs that people copy."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ledger.checks.skills.outline import outline
from ledger.engine.matching.words import WORD, fold
from ledger.engine.spans import SourceText, Span

#: Fewer words than this can be the same by chance, or by convention.
PASSAGE_WORDS = 25
#: A list item or a table row of this many words is compared alone.
_ITEM_WORDS = 20
_TOKEN = re.compile(f"{WORD.pattern}|[<>≤≥]")

_ITEM = r"[ \t]*+(?:[-*+] |\d++[.)] |\|)"
_APART = r"[ \t>]*+(?:\#{1,6} .*|\{[%{].*[%}]\}|<!--.*-->|</?\w+>|[-=*_]{3,})?[ \t]*+$"
#: A paragraph, a list item or a row, with the lines that continue it; or a heading.
_PIECE = re.compile(
    rf"^(?:(?P<heading>\#{{1,6}} .*)|(?!{_APART}).+(?:\n(?!{_APART}|{_ITEM}).+)*)", re.MULTILINE
)
_MARKER = re.compile(r"^[ \t>]*+(?:[-*+] |\d++[.)] )?", re.MULTILINE)


class Paragraph(NamedTuple):
    start: int
    end: int
    #: Its words, without case, punctuation or wrapping: equal keys say the same.
    key: str
    #: Headings and code belong to a passage, but do not make one.
    words: int


@dataclass(frozen=True, eq=False)
class Text:
    source: SourceText
    paragraphs: tuple[Paragraph, ...]
    #: Other files that say exactly the same.
    twins: list["Text"]

    def span(self, first: int, last: int) -> Span:
        return self.source.span(self.paragraphs[first].start, self.paragraphs[last].end)


def distinct_texts(sources: Iterable[SourceText]) -> list[Text]:
    """One text for each set of files that say the same."""
    cut: dict[str, tuple[Paragraph, ...]] = {}
    texts: dict[tuple[str, ...], Text] = {}
    for source in sources:
        if source.text not in cut:
            cut[source.text] = _paragraphs(source.text)
        text = Text(source, cut[source.text], [])
        first = texts.setdefault(tuple(paragraph.key for paragraph in text.paragraphs), text)
        if first is not text:
            first.twins.append(text)
    return list(texts.values())


def words_in(text: str) -> list[re.Match[str]]:
    """The words that a paragraph's key is made of, with their offsets."""
    return list(_TOKEN.finditer(_unmarked(text)))


def _paragraphs(text: str) -> tuple[Paragraph, ...]:
    page = outline(text)
    code = [Paragraph(a, b, " ".join(page.text[a:b].split()), 0) for a, b in page.fences]
    return tuple(sorted([*_joined(_pieces(page.body), page.body), *code]))


def _pieces(body: str) -> Iterator[Paragraph]:
    for piece in _PIECE.finditer(body):
        words = _TOKEN.findall(_unmarked(piece[0]))
        if words:
            start = piece.end() - len(piece[0].lstrip())
            end = piece.start() + len(piece[0].rstrip())
            yield Paragraph(start, end, " ".join(words), 0 if piece["heading"] else len(words))


def _unmarked(text: str) -> str:
    """The text at the same offsets, in lower case and without bullets and quote marks."""
    return _MARKER.sub(lambda marker: " " * len(marker[0]), fold(text)).replace("_", " ")


def _joined(pieces: Iterable[Paragraph], body: str) -> list[Paragraph]:
    """Short items on neighbouring lines are copied together, and count as one paragraph."""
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
