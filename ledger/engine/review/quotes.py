"""Finding a quote in a text: wraps, quotation marks and emphasis may differ, and words may not."""

import re
import unicodedata
from bisect import bisect_left
from functools import cached_property

from ..base.extents import overlap
from ..base.spans import Extent
from ..rules.matching.words import SPACED

# In a script written without spaces, a line may wrap between any two characters.
_LETTER = rf"(?:(?!_){SPACED}|[\u0300-\u036f])"
_WORD = rf"(?P<word>{_LETTER}+(?:_+{_LETTER}+)*|[^\s*_`~\\\u200b\xad])"
_QUOTE_MARGIN = r"(?:\A|[\r\n])[ \t>]*"
_TARGET = r"\((?:[^()\s]|\([^()\s]*\))*(?: \"[^\"\n]*\")?\)|\[[^\[\]\n]*\]"
_TAG = r"</?(?:a|b|br|code|em|i|kbd|span|strong|sub|sup)\b[^<>\n]*>"
_LINK_OR_TAG = rf"!?\[|\](?:{_TARGET})?|{_TAG}"
_AS_WRITTEN = re.compile(f"{_QUOTE_MARGIN}|{_WORD}")
_AS_SHOWN = re.compile(f"{_QUOTE_MARGIN}|{_LINK_OR_TAG}|{_WORD}")
_PLAIN = str.maketrans(
    {**dict.fromkeys('‘’‚‛‹›ʼ＇“”„‟«»＂「」『』"', "'"), "…": ".\0.\0.", "\u2011": "-"}
)


def words(text: str) -> list[str]:
    """The words and punctuation of a text, in the form in which they are compared."""
    return [_plain(match[0]) for match in _AS_WRITTEN.finditer(text) if match["word"]]


class Quotable:
    """A text in which to look for quotes."""

    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, quote: str) -> list[Extent]:
        """Each place where the quote stands, in order."""
        quote = quote.strip()
        wanted = words(quote)
        if not wanted:
            return []
        unbracketed = [word for word in wanted if word not in ("[", "]")] or wanted
        found = self._as_written.find(wanted) or self._as_shown.find(unbracketed)
        if len(found) < 2 and len(quote.split()) > 1 and self.text.count(quote) == 1:
            # This keeps the marks at either end, and allows a phrase that was cut inside a word.
            start = self.text.index(quote)
            exact = start, start + len(quote)
            return [exact] if all(overlap(exact, place) for place in found) else found
        return found

    @cached_property
    def _as_written(self) -> "_Index":
        return _Index(self.text, _AS_WRITTEN)

    @cached_property
    def _as_shown(self) -> "_Index":
        return _Index(self.text, _AS_SHOWN)


class _Index:
    """A text's words as one searchable string, with the way back to their places."""

    def __init__(self, text: str, tokens: re.Pattern[str]) -> None:
        self.places: list[Extent] = []
        self.offsets: list[int] = []
        parts, offset = [], 0
        for match in tokens.finditer(text):
            if match["word"]:
                parts.append(_plain(match[0]))
                self.places.append(match.span())
                self.offsets.append(offset)
                offset += len(parts[-1]) + 1
        self.joined = _joined(parts)

    def find(self, wanted: list[str]) -> list[Extent]:
        needle, found = _joined(wanted), []
        start = self.joined.find(needle)
        while start >= 0:
            end = start + len(needle) - 1
            first = bisect_left(self.offsets, start + 1) - 1
            last = bisect_left(self.offsets, end) - 1
            found.append((self.places[first][0], self.places[last][1]))
            start = self.joined.find(needle, end)
        return found


def _joined(parts: list[str]) -> str:
    return "\0" + "\0".join(parts) + "\0"


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).translate(_PLAIN)
