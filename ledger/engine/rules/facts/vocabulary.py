"""Whether some documents already hold a name, in any of the forms that one name takes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...markdown import Document
from .names import SMALL_WORDS, WORD, Name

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


class Vocabulary:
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
        self._slips = {slip for name in self._names for slip in _slips(name)}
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
        typed = WORD.findall(text)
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
            self._initials.update(_acronyms(WORD.findall(phrase), caseless))

    def _knows_in_full(self, name: Name) -> bool:
        """The sources spell out the draft's acronym."""
        letters = name.text.removesuffix("s")
        return not letters.istitle() and _fold(letters) in self._initials

    def _knows_as_acronym(self, phrase: tuple[str, ...]) -> bool:
        """The draft spells out an acronym of the sources, or splits a word: WiFi, Wi-Fi."""
        words = [_fold(word) for word in phrase]
        if len(words) > 1 and "".join(words) in self._words:
            return True
        acronyms = set(_acronyms(list(phrase), caseless=False)) - SMALL_WORDS
        return not self._names.isdisjoint(acronyms)

    def _knows_variant(self, word: str) -> bool:
        """A demonym, a near spelling, or a short or long form: "Calif." and "California"."""
        return len(word) <= _LONGEST and (
            not self._stems.isdisjoint(_stems(word))
            or not self._slips.isdisjoint(_slips(word))
            or word in self._beginnings
            or any(word[:n] in self._names for n in range(4, len(word) - 1))
        )


def _fold(word: str) -> str:
    """Without case, accents or the full stops of "U.S."."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def _stems(word: str) -> Iterator[str]:
    return (word[:n] for n in range(4, len(word) + 1) if _ENDINGS.fullmatch(word, n))


def _slips(word: str) -> set[str]:
    """Two words share one of these if a letter was added, dropped, changed or moved.

    In a short name, or at the start of one, a single letter makes another name: Iran and Iraq,
    Gambia and Zambia.
    """
    if len(word) < 5:
        return {word}
    return {word, *(word[:n] + word[n + 1 :] for n in range(1, len(word)))}


def _acronyms(words: list[str], caseless: bool) -> Iterator[str]:
    """The initials of each few words in a row. Two would fit by chance, unless capitals."""
    for row in (words, [word for word in words if word.lower() not in SMALL_WORDS]):
        initials = "".join(word[0] for word in row)
        for start in range(len(initials) - 1):
            for end in range(start + 2, min(start + 6, len(initials)) + 1):
                letters = initials[start:end]
                if len(letters) > 2 or caseless or letters.isupper():
                    yield letters.lower()
