"""Finds the words of a document that are written as names are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...markdown import Document

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
#: Hyphens and apostrophes end a word, so a possessive is its name.
WORD = re.compile(rf"(?:[A-Za-z]\.){{2,8}}|[{_LETTER}][{_LETTER}\d]*")

#: What title case leaves in lower case, and an acronym leaves out.
SMALL_WORDS = frozenset(
    re.findall(r"\w+", "a an and as at by for from in into of on or per s the to via vs with")
)

_TITLES = "mr|mrs|ms|miss|dr|prof|sir|st|mt|jr|sr"
#: Capitalised by convention, and no news to a reader.
_NO_NAME = re.compile(
    rf"{_TITLES}|.|ok|am|pm|a\.m\.|p\.m\.|tv|ids?|faqs?|inc|ltd|co|corp|[kmgt]i?b|(?:q|h|fy|v)\d*"
    "|the|an|and|or|not|no|all|only|must|never|note|tip|warning|important|step"
    "|first|second|third|[ivx]{2,4}",
    re.IGNORECASE,
)
_OPENS_SENTENCE = re.compile(r"""(?:^|[.!?…:|•—–]|\s-|\d\)|\s["“‘'(\[])[^\w,;]*$""")
_AFTER_TITLE = re.compile(rf"\b(?:{_TITLES})\. $", re.IGNORECASE)
_HAN = re.compile(r"[\u4e00-\u9fff]")
_CLAUSE = re.compile(r"[^:：]+")


class Name(NamedTuple):
    start: int
    end: int
    text: str
    #: The words of the whole name that it is part of: "Bank", "of", "England".
    phrase: tuple[str, ...]


def names_in(document: Document) -> Iterator[Name]:
    prose = document.prose
    for block in document.blocks:
        for clause in _CLAUSE.finditer(prose, block.start, block.end):
            titled = _is_title(clause[0])
            for run in _capitalised_runs(prose, *clause.span()):
                phrase = tuple(WORD.findall(prose, run[0].start(), run[-1].end()))
                for word in run:
                    if _is_name(word, clause.start(), titled):
                        yield Name(word.start(), word.end(), word[0], phrase)


def _capitalised_runs(prose: str, start: int, end: int) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in WORD.finditer(prose, start, end):
        if word[0].islower():
            continue
        gap = prose[run[-1].end() : word.start()] if run else " "
        if len(run) == 8 or not re.fullmatch(r"[ -](?:(?:of|and|for|the|&) ){0,2}", gap):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _is_title(clause: str) -> bool:
    """Whether a heading or a label is in title case, where a capital marks no name."""
    if _HAN.search(clause) or clause.rstrip().endswith("."):
        return False
    return SMALL_WORDS.issuperset(word for word in WORD.findall(clause) if word.islower())


def _is_name(word: re.Match[str], clause_start: int, titled: bool) -> bool:
    text, prose = word[0], word.string
    if _NO_NAME.fullmatch(text) or prose[word.start() - 1 : word.start()].isdigit():
        return False
    if not text[1:].islower():
        return True
    if _HAN.search(prose, max(clause_start, word.start() - 2), word.end() + 2):
        return True
    before = prose[max(clause_start, word.start() - 12) : word.start()]
    opens = _OPENS_SENTENCE.search(before) and not _AFTER_TITLE.search(before)
    return not (titled or opens)
