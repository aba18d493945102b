"""The words of a finding: its sentence, and the phrases in it that could be terms."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache

from ledger.audit.quoting import without_secrets
from ledger.engine.base.errors import Refusal
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import OPAQUE, Document, read
from ledger.engine.rules.matching.words import WORD, fold
from ledger.evals.fingerprint.habits import phrases
from ledger.learning.evidence import Observation

#: In words, of which a Chinese character is one.
_LONGEST_TERM = 8
_LONGEST_EXAMPLE = 300
#: A quote that is longer than this points at a passage, and at no wording.
_LONGEST_QUOTE = 1000
_QUOTED = re.compile(r"""(?<![A-Za-z])['"‘“「](.{2,200}?)['"’”」](?![A-Za-z])""")
_INNER_CAPITAL = re.compile("[a-z][A-Z]")
#: Words that hold a sentence together. A term neither starts nor ends with one.
_GLUE = frozenset(
    WORD.findall(
        "a an the this that these those it its it's i we our us you your they their them he she "
        "his her is are was were be been being am has have had do does did will would can could "
        "may should must and or but so if then than as of to in on at by for from with into about "
        "which who what when 的了是在和与及或把被对也都就而这那个您你我们它其"
    )
)


class Wording:
    """The sentences around findings. It reads each page once."""

    def __init__(self, texts: Mapping[str, SourceText]) -> None:
        self._texts = texts
        self._sentences: dict[str, tuple[list[int], list[str]]] = {}

    def sentence_of(self, observation: Observation) -> str:
        """The sentences that hold a quote, with no markup; without its page, the quote alone."""
        page, start = observation.page, observation.offset
        if start is not None and page in self._texts:
            if page not in self._sentences:
                self._sentences[page] = _sentences(self._texts[page])
            starts, sentences = self._sentences[page]
            first = max(0, bisect_right(starts, start + _markup_before(observation.quote)) - 1)
            whole = " ".join(
                sentences[first : bisect_right(starts, start + len(observation.quote) - 1)]
            )
            if plain(observation.quote) in whole:
                return whole
        return plain(observation.quote)


def plain(quote: str) -> str:
    """A quote as a reader sees it."""
    document = _document(quote)
    return " ".join(document.prose.split()) if document else ""


def singled_out(observation: Observation) -> list[str]:
    """The parts of a quote that the reviewer's reason quotes again, or else all of it."""
    whole = fold(plain(observation.quote))
    named = (part.strip(" .,") for part in _QUOTED.findall(observation.reason))
    return [part for part in named if part and fold(part) in whole] or [observation.quote]


def is_one_block(quote: str) -> bool:
    """Whether a quote lies within one paragraph, item or cell."""
    document = _document(quote)
    return document is not None and len(document.blocks) == 1


def is_fit_to_keep(text: str) -> bool:
    """Whether a text can be an example: short, with no code cut out of it, and no secret."""
    is_whole = OPAQUE not in text and text.isprintable()
    return 0 < len(text) <= _LONGEST_EXAMPLE and is_whole and without_secrets(text) == text


def phrases_in(text: str) -> Iterator[str]:
    """Each run of words in a sentence of the text, in lower case. A product's name is none."""
    if document := _document(text):
        prose = fold(document.prose)
        names = {fold(word) for word in WORD.findall(document.prose) if _INNER_CAPITAL.search(word)}
        for sentence in document.sentences:
            found = phrases(prose, sentence, _LONGEST_TERM)
            yield from (run for kind, run, _, _ in found if kind == "phrase" and run not in names)


def could_be_term(phrase: str) -> bool:
    words = WORD.findall(phrase)
    return words[0] not in _GLUE and words[-1] not in _GLUE and len(phrase.encode()) > 2


@lru_cache(maxsize=1024)
def _document(quote: str) -> Document | None:
    try:
        return read(SourceText("quote.md", quote.strip())) if len(quote) <= _LONGEST_QUOTE else None
    except Refusal:
        return None


def _markup_before(quote: str) -> int:
    """How far into a quote its first word is, as after a bullet."""
    return word.start() if (word := WORD.search(quote)) else 0


def _sentences(text: SourceText) -> tuple[list[int], list[str]]:
    """Where each sentence of a page starts, and its words."""
    try:
        page = read(text)
    except Refusal:
        return [], []
    found = sorted((page.extent(a, b)[0], page.prose[a:b]) for a, b, _ in page.sentences)
    return [start for start, _ in found], [" ".join(words.split()) for _, words in found]
