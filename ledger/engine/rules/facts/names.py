"""The words of a document that are written as names are, and whether its sources know them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ...markdown import Document

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
#: Hyphens and apostrophes end a word, so a possessive is its name.
_WORD = re.compile(rf"(?:[A-Za-z]\.){{2,8}}|[{_LETTER}][{_LETTER}\d]*")

#: What title case leaves in lower case, and an acronym leaves out.
_SMALL_WORDS = frozenset(
    re.findall(r"\w+", "a an and as at by for from in into of on or per s the to via vs with")
)

_TITLES = "mr|mrs|ms|miss|dr|prof|sir|st|mt|jr|sr"
#: Capitalised by convention, and no news to a reader.
_NO_NAME = re.compile(
    rf"{_TITLES}|.|ok|am|pm|a\.m\.|p\.m\.|tv|ids?|faqs?|inc|ltd|co|corp|[kmgt]i?b|(?:q|h|fy|v)\d*"
    "|the|an|and|or|not|yes|no|none|do|all|only|must|never|note|tip|warning|important|step"
    "|first|second|third|[ivx]{2,4}",
    re.IGNORECASE,
)
_OPENS_SENTENCE = re.compile(
    r"""(?:^|[.!?…:|•—–]|\s-|[\u4e00-\u9fff] /|\d\)|\s["“‘'(\[])[^\w,;]*$"""
)
_AFTER_TITLE = re.compile(rf"\b(?:{_TITLES})\. $", re.IGNORECASE)
_HAN = re.compile(r"[\u4e00-\u9fff]")
_CLAUSE = re.compile(r"[^:：]+")
#: Places and their peoples, where no ending turns the one into the other.
_SAME_PLACE = """
    us usa america american united+states | uk britain british briton united+kingdom gb
    | england english | scotland scottish scots scot | wales welsh | ireland irish | france french
    | netherlands holland dutch | spain spanish spaniard | portugal portuguese | greece greek
    | switzerland swiss | denmark danish dane | poland polish | finland finnish finn
    | norway norwegian | thailand thai | philippines filipino | peru peruvian | cyprus cypriot
    | eu europe european | ussr soviet
"""
_PLACES = [group.split() for group in _SAME_PLACE.split("|")]
#: What tells a plural or a people from its name: Ital-y, Ital-ian; Chin-a, Chin-ese.
_ENDINGS = re.compile(r"(?:ian|ean|an|ese|ish|ic|istan|ium|ia|on|en|er|ern|ey|[aeinoy])?s?")
_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST = 30


class Name(NamedTuple):
    """A word that is written as a name is."""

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
                phrase = tuple(_WORD.findall(prose, run[0].start(), run[-1].end()))
                for word in run:
                    if _is_name(word, clause.start(), titled):
                        yield Name(word.start(), word.end(), word[0], phrase)


def _capitalised_runs(prose: str, start: int, end: int) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(prose, start, end):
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
    return _SMALL_WORDS.issuperset(word for word in _WORD.findall(clause) if word.islower())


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


class Vocabulary:
    """The names that some documents hold, in any of the forms that one name takes."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._words: set[str] = set()
        self._names: set[str] = set()
        self._initials: set[str] = set()
        for document in documents:
            embeds = (*document.code, *document.links, *document.images)
            self._add(document.prose)
            self._add("\n".join(embed.value for embed in embeds))
        self._words.update(
            name
            for place in _PLACES
            if any(form.replace("+", "") in self._words for form in place)
            for form in place
            for name in form.split("+")
        )
        self._stems = {stem for name in self._names for stem in _stems(name)}
        self._typos = {typo for name in self._names for typo in _typos(name)}
        self._beginnings = {name[:n] for name in self._names for n in range(3, len(name) - 1)}

    def knows(self, name: Name) -> bool:
        word = _fold(name.text)
        return (
            not self._words.isdisjoint({word, f"{word}s", word.removesuffix("s")})
            or self._knows_in_full(name)
            or self._knows_as_acronym(name.phrase)
            or (not name.text.isupper() and word.isalpha() and self._knows_variant(word))
        )

    def _add(self, text: str) -> None:
        typed = _WORD.findall(text)
        words = [_fold(word) for word in typed]
        # In a text that was lower-cased, any word may be a name.
        caseless = text.islower()
        self._words.update(words, (one + other for one, other in pairwise(words)))
        self._words.update(part.lower() for word in set(typed) for part in _PARTS.findall(word))
        self._names.update(
            _fold(word)
            for word in set(typed)
            if len(word) <= _LONGEST and (caseless or not word.islower())
        )
        for phrase in re.split(r"[^\w '’&-]", text):
            self._initials.update(_acronyms(_WORD.findall(phrase), caseless))

    def _knows_in_full(self, name: Name) -> bool:
        """Whether the sources spell out the draft's acronym."""
        letters = name.text.removesuffix("s")
        return not letters.istitle() and _fold(letters) in self._initials

    def _knows_as_acronym(self, phrase: tuple[str, ...]) -> bool:
        """Whether the draft spells out an acronym of the sources, or splits a word: WiFi, Wi-Fi."""
        words = [_fold(word) for word in phrase]
        if len(words) > 1 and "".join(words) in self._words:
            return True
        acronyms = set(_acronyms(list(phrase), caseless=False)) - _SMALL_WORDS
        return not self._names.isdisjoint(acronyms)

    def _knows_variant(self, word: str) -> bool:
        """A demonym, a near spelling, or a short or long form: "Calif." and "California"."""
        return len(word) <= _LONGEST and (
            not self._stems.isdisjoint(_stems(word))
            or not self._typos.isdisjoint(_typos(word))
            or word in self._beginnings
            or any(word[:n] in self._names for n in range(4, len(word) - 1))
        )


def _fold(word: str) -> str:
    """The word without case, accents or the full stops of "U.S."."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def _stems(word: str) -> Iterator[str]:
    return (word[:n] for n in range(4, len(word) + 1) if _ENDINGS.fullmatch(word, n))


def _typos(word: str) -> set[str]:
    """Spellings that two words share if a letter was added, dropped, changed or moved.

    In a short name, or at the start of one, a single letter makes another name: Iran and Iraq,
    Gambia and Zambia.
    """
    if len(word) < 5:
        return {word}
    return {word, *(word[:n] + word[n + 1 :] for n in range(1, len(word)))}


def _acronyms(words: list[str], caseless: bool) -> Iterator[str]:
    """The initials of each few words in a row. Two would fit by chance, unless capitals."""
    for row in (words, [word for word in words if word.lower() not in _SMALL_WORDS]):
        initials = "".join(word[0] for word in row)
        for start in range(len(initials) - 1):
            for end in range(start + 2, min(start + 6, len(initials)) + 1):
                letters = initials[start:end]
                if len(letters) > 2 or caseless or letters.isupper():
                    yield letters.lower()
