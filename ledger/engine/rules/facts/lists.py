"""How many things a text lists, so that a rewrite may count them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...markdown import Document
from .terms import terms_in

_ITEM_NUMBER = re.compile(r"^[ #*]{0,8}(\d\d?)(?:[.)] |、)", re.MULTILINE)
_CONJUNCTION = re.compile(
    r",? (?:and|or) |[，、]?(?:以及|或者?|[和与及])|、(?=[^、，。和与及或]+(?:[，。]|$))"
)
_ALTERNATIVE = re.compile(r"(?i)\b(?:alternatively|another|also|otherwise)\b|也可以|另一")
_LONGEST_SERIES = 12


class Series(NamedTuple):
    """Things named in one sentence, as in "CSV, JSON or XML"."""

    #: It cannot be told whether the first comma ends a clause or an item, so there are several.
    lengths: range
    #: The terms on either side of the conjunction.
    terms: frozenset[str]


def list_lengths(document: Document) -> Iterator[int]:
    """The length of each list, nested or not, and of each table's body and run of subsections."""
    numbers = [int(number) for number in _ITEM_NUMBER.findall(document.source.text)]
    yield from (n for n, following in pairwise([*numbers, 0]) if following != n + 1)
    items, headings, rows = Counter[int](), Counter[int](), set[int]()
    for block in document.blocks:
        yield from _closed(items, block.level if block.kind == "item" else 0)
        if block.kind == "item":
            items[block.level] += 1
        elif block.kind == "heading":
            yield from _closed(headings, block.level)
            headings[block.level] += block.level > 2
        if block.kind == "cell" and not block.level:
            rows.add(document.span(block.start, block.start).line)
        elif rows:
            yield len(rows)
            rows = set()
    yield from filter(None, (*items.values(), *headings.values(), len(rows)))


def series_in(document: Document) -> Iterator[Series]:
    for sentence in document.sentences:
        text = document.prose[sentence.start : sentence.end]
        for joint in _CONJUNCTION.finditer(text):
            before, after = (
                text[max(0, joint.start() - 300) : joint.start()],
                text[joint.end() :][:40],
            )
            commas = len(re.findall("[,、]", re.split("[:;：；，]", before)[-1]))
            terms = frozenset(terms_in(before[-40:])[-1:] + terms_in(after)[:1])
            most = min(commas + 2, _LONGEST_SERIES)
            yield Series(range(max(2, most - 1), most + 1), terms)
        if _ALTERNATIVE.search(text):
            yield Series(range(2, 3), frozenset())


def _closed(counts: Counter[int], level: int) -> list[int]:
    """Take out the counts of the levels below this one."""
    return [count for deeper in [*counts] if deeper > level and (count := counts.pop(deeper))]
