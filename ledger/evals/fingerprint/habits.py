"""The habits that a page may show: phrases, openers, frames, punctuation and shapes."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ledger.engine.markdown import OPAQUE, Document, Sentence
from ledger.engine.rules.matching.words import UNSPACED, WORD, fold
from ledger.evals.fingerprint.shapes import shapes_of

Kind = Literal["phrase", "opener", "frame", "punctuation", "shape"]

GAP = " … "
LONGEST_GAP = 80
_LONGEST_PHRASE = 4
_LONGEST_OPENER = 3
_IS_UNSPACED = re.compile(UNSPACED).match
_SIGN = re.compile(rf"[^\w\s{OPAQUE}]")
# A frame is two hinge words in one sentence. Every pair is tried; the counts decide.
_HINGES = re.compile(
    r"\b(?:not (?:just|only)|isn't(?: just)?|more than|rather than|no longer|not|no|but|it's|also"
    r"|whether|or|from|to|both|either|less|more|while|without|so|yet|instead)\b"
    r"|不仅仅|不只是|不再是|不是|不仅|不但|不止|并非|无论|与其|从|既|而是|而且|不如|更是|更|还|都|到|又|也|让"
)


class Habit(NamedTuple):
    kind: Kind
    text: str


class Sighting(NamedTuple):
    habit: Habit
    #: Offsets in the page's prose or, for a shape, in its file.
    start: int
    end: int
    #: The sentence or line that holds it.
    passage: str


def sightings(page: Document) -> Iterator[Sighting]:
    prose = fold(page.prose)
    for sentence in page.sentences:
        passage = page.prose[sentence.start : sentence.end]
        for find in (phrases, _frames, _punctuation):
            for kind, text, start, end in find(prose, sentence):
                yield Sighting(Habit(kind, text), start, end, passage)
    for name, start, end, line in shapes_of(page):
        yield Sighting(Habit("shape", name), start, end, line)


_Found = Iterator[tuple[Kind, str, int, int]]


def phrases(prose: str, sentence: Sentence, longest: int = _LONGEST_PHRASE) -> _Found:
    """Runs of words with nothing but a space between them, and no number or code among them."""
    run: list[re.Match[str]] = []
    for word in WORD.finditer(prose, sentence.start, sentence.end):
        if word[0] == OPAQUE or any(map(str.isdigit, word[0])):
            run = []
            continue
        joined = run and prose[run[-1].end() : word.start()] in ("", " ")
        run = [*run[1 - longest :], word] if joined else [word]
        # One Chinese character is seldom a word.
        for index, first in enumerate(run[:-1] if _IS_UNSPACED(word[0]) else run):
            start, end = first.start(), word.end()
            yield "phrase", prose[start:end], start, end
            opens = start == sentence.start and sentence.block.kind in ("paragraph", "item")
            if opens and len(run) - index <= _LONGEST_OPENER:
                yield "opener", prose[start:end], start, end


def _frames(prose: str, sentence: Sentence) -> _Found:
    near: list[re.Match[str]] = []
    for second in _HINGES.finditer(prose, sentence.start, sentence.end):
        near = [first for first in near if second.start() - first.end() <= LONGEST_GAP]
        for first in near:
            if second.start() - first.end() > 1:
                yield "frame", first[0] + GAP + second[0], first.start(), second.end()
        near.append(second)


def _punctuation(prose: str, sentence: Sentence) -> _Found:
    for sign in _SIGN.finditer(prose, sentence.start, sentence.end):
        if unicodedata.category(sign[0])[0] in "PS":
            yield "punctuation", sign[0], *sign.span()
