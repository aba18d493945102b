"""What a word is, in scripts that put spaces between words and in those that do not."""

import re
import unicodedata
from functools import cached_property
from itertools import chain
from operator import add

from ...base.compact import in_pieces

#: A letter of a script, such as Chinese, in which a word may end at any letter. It is written as a
#: complement because `re` compiles a class in time proportional to its size.
UNSPACED = r"[^\W\x00-\u0dff\u10a0-\u177f\u1d00-\u2dff]"
SPACED = r"[^\W\u0e00-\u109f\u1780-\u1cff\u2e00-\U0010ffff]"
_HANGUL = r"[\uac00-\ud7af]"

_SPACED_RUN = re.compile(f"{SPACED}+")
_UNSPACED_RUN = re.compile(f"{UNSPACED}+")
#: A word as people count them: `don't`, `e-mail`, `3.14`, a code span or a Chinese character.
WORD = re.compile(
    rf"{SPACED}+(?:(?:['’./\-\u0300-\u036f\u0900-\u0dff]+|(?<=\d)[,:](?=\d)){SPACED}+)*"
    rf"|\ufffc|{_HANGUL}+|{UNSPACED}"
)


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def plain_apostrophes(text: str) -> str:
    return text.replace("’", "'").replace("ʼ", "'")


def fold(text: str) -> str:
    """The text in lower case with plain apostrophes. Every character keeps its offset."""
    # İ alone grows when it is lowered, and Σ alone depends on its place in the word.
    return plain_apostrophes(text.replace("İ", "i").lower().replace("ς", "σ"))


def is_edge(text: str, offset: int) -> bool:
    """Whether a word may start or end here."""
    return not (0 < offset < len(text) and _joins(text[offset - 1]) and _joins(text[offset]))


def _joins(character: str) -> bool:
    return bool(_SPACED_RUN.match(character)) or (
        character < "\u0e00" and unicodedata.category(character)[0] == "M"
    )


def tokens_of(folded: str) -> set[str]:
    """The words of a text, and each pair of neighbours where it has no spaces.

    A term can occur in a text only if the text has all of the term's tokens.
    """
    distinct = " ".join(set(chain.from_iterable(map(str.split, in_pieces(folded)))))
    tokens = set(_SPACED_RUN.findall(distinct))
    if not distinct.isascii():
        for run in _UNSPACED_RUN.findall(distinct):
            tokens.update(map(add, run, run[1:]))
    return tokens


class Text:
    """A text, and the forms of it that all rules share. Each is made on first use."""

    def __init__(self, exact: str) -> None:
        self.exact = exact

    @cached_property
    def cased(self) -> str:
        return plain_apostrophes(self.exact)

    @cached_property
    def folded(self) -> str:
        return "".join(map(fold, in_pieces(self.exact)))

    @cached_property
    def tokens(self) -> set[str]:
        return tokens_of(self.folded)

    @cached_property
    def has_unspaced(self) -> bool:
        return not self.exact.isascii() and bool(_UNSPACED_RUN.search(self.exact))
