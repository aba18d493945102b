"""Which numbers of one document another does not have."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ...base.spans import Span
from ...markdown import Document
from .lists import list_lengths, series_in
from .numbers import Number, Reading, numbers_in
from .terms import terms_in


class Unit(NamedTuple):
    #: The smallest unit that this one converts to exactly.
    base: str
    size: int
    dimension: str


_UNITS = {
    "ms|milliseconds?|毫秒": Unit("ms", 1, "time"),
    "s|secs?|seconds?|秒": Unit("ms", 1000, "time"),
    "mins?|minutes?|分钟": Unit("ms", 60_000, "time"),
    "h|hrs?|hours?|个?小时": Unit("ms", 3_600_000, "time"),
    "days?|天": Unit("ms", 86_400_000, "time"),
    "weeks?|周|个?星期": Unit("ms", 604_800_000, "time"),
    "months?|个月": Unit("month", 1, "time"),
    "years?|年": Unit("month", 12, "time"),
    "decades?": Unit("month", 120, "time"),
    "ki?b|kilobytes?": Unit("kb", 1, "data"),
    "mi?b|megabytes?": Unit("kb", 2**10, "data"),
    "gi?b|gigabytes?": Unit("kb", 2**20, "data"),
    "ti?b|terabytes?": Unit("kb", 2**30, "data"),
}
_UNIT = re.compile(f"[- ]?(?:{'|'.join(f'({names})' for names in _UNITS)})(?![a-z])", re.IGNORECASE)
# Enough of the next word to tell what is counted, whatever its ending.
_COUNTED = re.compile(r"[- ]?([a-z]{4}|[次倍]|[\u4e00-\u9fff]{3})", re.IGNORECASE)
#: What only a list can have several of.
_MEMBERS = re.compile(
    r" (?:\w+ )?(?:options|choices|ways|methods|approaches|kinds|types|formats|modes|steps)\b"
    r"| ?(?:[种类项步]|个?(?:方[面式法]|选项|步骤))",
    re.IGNORECASE,
)
_RATES = {"time", "perc", "次", "倍"}
_NUMBERED_NAME = re.compile(r"[A-Z]{2,12}-$")
# Tokenisers write "1 , 200" and "3. 5".
_SPLIT_NUMBER = re.compile(r"(?<=\d) ?([.,]) (?=\d)|(?<=\d) (?=\d{3}\b)")
_LINE_START = re.compile(r"[\s>#*_(（\[|-]*")
_LIST_NUMBER = re.compile(r"\d\d?(?:\.\d\d?)*(?:[.)\]](?!\d)|[、）．])")
_STEP = re.compile(r"(?:\bstep|步骤) ?$", re.IGNORECASE)
_STEP_AFTER = re.compile(" ?步[：:，、]")


class Quantities:
    """The numbers that some documents hold, in their prose or their code."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._units: dict[Reading, set[Unit | None]] = defaultdict(set)
        self._amounts: set[tuple[str, Decimal]] = set()
        self._counted: set[str] = set()
        self._documents = tuple(documents)
        for document in self._documents:
            for number in numbers_in(document.prose):
                if not _numbers_a_list(number, document):
                    self._add(number, document.prose)
            texts = [code.value for code in document.code]
            if _SPLIT_NUMBER.search(document.prose):
                texts += _rejoined(document.prose)
            for text in texts:
                for number in numbers_in(text):
                    self._add(number, text)

    def __contains__(self, reading: Reading) -> bool:
        return reading in self._units

    def lacking(self, document: Document) -> Iterator[tuple[Span, str]]:
        """Each number that a document states and these do not, with its text."""
        prose = document.prose
        for number in numbers_in(prose):
            if (
                self._is_stated(number, prose)
                and not self._has(number, prose)
                and not self._counts_a_list(number, prose)
                and not _numbers_a_list(number, document)
            ):
                yield document.span(number.start, number.end), prose[number.start : number.end]
        for code in document.code:
            # Backticks around a bare number are only emphasis.
            if re.fullmatch(r"\d[\d.,]*", code.value) and not all(
                self._has(number, code.value) for number in numbers_in(code.value)
            ):
                yield code.span, code.value

    def _add(self, number: Number, text: str) -> None:
        unit = _unit(number, text)
        for reading in number.readings:
            self._units[reading].add(unit)
        self._amounts.update(_amounts(number, unit))
        if number.firm and (counted := _COUNTED.match(text, number.end)):
            self._counted.add(counted[1].lower())
        if name := _name_before(number, text):
            self._counted.add(name)

    def _is_stated(self, number: Number, text: str) -> bool:
        """Whether it is a claim. A doubtful one is where it replaces another: "one replica"."""
        if name := _name_before(number, text):
            return name in self._counted
        if number.firm:
            return True
        if text[number.start : number.end].lower() not in {"one", "zero", "一"}:
            return False
        counted = _COUNTED.match(text, number.end)
        return bool(counted and counted[1].lower() in self._counted)

    def _counts_a_list(self, number: Number, text: str) -> bool:
        """Whether it only counts a list of the sources: "four products", for a list of four."""
        counted = _COUNTED.match(text, number.end)
        is_recounted = counted and any(counted[1].lower() in s for s in (self._counted, _RATES))
        if is_recounted or _unit(number, text):
            return False
        is_spelled, of_members = text[number.start].isalpha(), _MEMBERS.match(text, number.end)
        if (is_spelled or of_members) and not self._list_lengths.isdisjoint(number.readings):
            return True
        series = [terms for reading in number.readings for terms in self._series.get(reading, ())]
        if of_members or not is_spelled:
            return bool(of_members and series)
        # Nearly every page has an "and", so the count must lead up to the things that it counts.
        following = set(terms_in(text[number.end : number.end + 200]))
        return any(len(terms) > 1 and terms <= following for terms in series)

    @cached_property
    def _list_lengths(self) -> set[Reading]:
        return {Decimal(n) for document in self._documents for n in list_lengths(document)}

    @cached_property
    def _series(self) -> dict[Reading, set[frozenset[str]]]:
        by_length: dict[Reading, set[frozenset[str]]] = defaultdict(set)
        for document in self._documents:
            for lengths, terms in series_in(document):
                for length in lengths:
                    by_length[Decimal(length)].add(terms)
        return by_length

    def _has(self, number: Number, text: str) -> bool:
        unit = _unit(number, text)
        if not self._amounts.isdisjoint(_amounts(number, unit)):
            return True
        # 30 is known from "30 seconds", but "30 minutes" is not.
        return any(
            unit is None or other is None or other == unit or other.dimension != unit.dimension
            for reading in number.readings
            for other in self._units.get(reading, ())
        )


def _unit(number: Number, text: str) -> Unit | None:
    found = _UNIT.match(text, number.end)
    return list(_UNITS.values())[found.lastindex - 1] if found and found.lastindex else None


def _name_before(number: Number, text: str) -> str | None:
    """The name that a number is the end of, as in COVID-19."""
    found = _NUMBERED_NAME.search(text, max(0, number.start - 13), number.start)
    return found[0] if found else None


def _amounts(number: Number, unit: Unit | None) -> set[tuple[str, Decimal]]:
    values = (reading for reading in number.readings if isinstance(reading, Decimal))
    return {(unit.base, value * unit.size) for value in values} if unit else set()


def _rejoined(prose: str) -> list[str]:
    """The surroundings of each number that may have been split, with the gaps closed."""
    pieces = re.findall(r"(?<!\d)\d+(?:(?: ?[.,] | )\d+){1,4}(?: [a-z]+)?", prose)
    return [_SPLIT_NUMBER.sub(lambda gap: gap[1] or "", piece) for piece in pieces]


def _numbers_a_list(number: Number, document: Document) -> bool:
    """Whether a number only orders items, steps or headings."""
    prose = document.prose
    if _STEP.search(prose[max(0, number.start - 6) : number.start]):
        return True
    if _STEP_AFTER.match(prose, number.end):
        return True
    text = prose[number.start : number.end]
    if len(text) > 8 or not text[0].isdigit():
        return False
    span = document.span(number.start, number.end)
    if not _LINE_START.fullmatch(span.before):
        return False
    return bool(_LIST_NUMBER.match(text + span.after)) or ("#" in span.before and "." in text)
