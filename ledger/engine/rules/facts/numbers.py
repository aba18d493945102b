"""Finds the numbers in a text, however they are written, with all that each may mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from . import numerals

#: A value, or a label for what has none, such as "1.2.3" and "month 3".
Reading = Decimal | str

_MONTH_NAMES = """january february march april may june july august september october november
    december"""
MONTHS = {
    form: f"month {n}"
    for n, name in enumerate(_MONTH_NAMES.split(), 1)
    for form in (name, name[:3])
} | {"sept": "month 9"}

#: Words that can stand for a number without stating one.
_IMPLIED = {
    **dict.fromkeys(("once", "single"), ("1",)),
    **dict.fromkeys(("twice", "both", "pair", "couple", "double", "doubled", "twin"), ("2",)),
    **dict.fromkeys(("thrice", "triple", "tripled", "trio"), ("3",)),
    **dict.fromkeys(("half", "halved", "半", "½"), ("0.5", "50")),
    **dict.fromkeys(("双", "俩"), ("2",)),
    "a quarter": ("0.25", "25"),
    "thirds": ("3",),
    "decade": ("10",),
    "dozen": ("12",),
    "century": ("100",),
}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "mln": 10**6, "b": 10**9, "bn": 10**9}

_FULL_WIDTH = str.maketrans("０１２３４５６７８９．％", "0123456789.%")
_FORMS = (
    r"(?P<dotted>\d{1,9}(?:\.\d{1,9}){2,9})",
    r"(?P<digits>(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d+)(?:\.\d+)?|(?<![^\s($])\.\d+)"
    rf"(?:[- ]?(?P<scale>{'|'.join(numerals.SCALES)})s?\b"
    r"| ?[多余]?(?P<han_scale>[百千]?[万萬亿億]亿?|千(?![克米瓦字兆卡]))"
    rf"| ?(?P<short>{'|'.join(_SHORT_SCALES)})\b)?",
    rf"\b(?P<english>{numerals.ENGLISH})",
    rf"(?:[百千]分之)?(?P<chinese>{numerals.CHINESE})",
    rf"\b(?:{'|'.join(filter(str.isascii, (*_IMPLIED, *MONTHS)))})\b|[半双俩½]",
    r"\b(?P<roman>(?-i:[IVX]{2,6}))\b",
    r"\b(?:an?|per|every|each)(?= (?:second|minute|hour|day|week|month|year)\b)",
)
_NUMBER = re.compile("|".join(_FORMS), re.IGNORECASE | re.ASCII)
_RANGE_SCALE = re.compile(
    rf" ?(?:[-–~到至]|to|and|or) ?\D?[\d.,]+ ?({'|'.join(numerals.SCALES)}|[万亿])", re.IGNORECASE
)
_DATE = re.compile(r"\d{4}[-/]\d\d?(?:[-/]\d\d?)?|\d\d?/\d\d?/\d{2,4}|\d\d?-\d\d?-\d{4}")
_BEFORE_SHORT_YEAR = re.compile(r"(?:FY ?|['’]|\d{4} ?[-–/] ?|\d/\d\d?/)$", re.IGNORECASE)
_BEFORE_VERSION = re.compile(r"(?:\bv|[Vv]ersion |版本 ?|[A-Z][A-Za-z]+ )$")
_AFTERNOON = re.compile(r"(?::\d\d)? ?p\.?m\b", re.IGNORECASE)
_HAN_MEASURE = re.compile(
    "[个位名次倍天日月年周秒台条项种份张家款元人页行层核组篇件套岁步]|分钟|小时|毫秒|节点|副本"
)
_HAN_COMPOUND = re.compile("[一二两三四五六七八九][十百千万亿]|十[一二三四五六七八九]")


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    readings: frozenset[Reading]
    #: False where the words may be no count at all: "one" as a pronoun, "first", 一个, 十分.
    firm: bool = True


def numbers_in(text: str) -> Iterator[Number]:
    text = text.translate(_FULL_WIDTH)
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        before, after = text[max(0, start - 12) : start], text[end : end + 30]
        readings, firm = _read(match, before, after)
        yield Number(start, end, frozenset(readings), firm)


def _read(match: re.Match[str], before: str, after: str) -> tuple[set[Reading], bool]:
    if match["dotted"]:
        return {match["dotted"]}, True
    if match["digits"]:
        on_the_hour = match["digits"] == "00" and before.endswith(":")
        return _read_digits(match, before, after), not on_the_hour
    if phrase := match["english"]:
        value = numerals.english(phrase)
        vague = phrase.lower() in {"zero", "one", "first", "second", "third"}
        return {value, *_in_range(value, after)}, not vague
    if match["chinese"]:
        return _read_chinese(match, before, after)
    if match["roman"]:
        return {numerals.roman(match["roman"])}, False
    word = match[0].lower()
    if word in MONTHS:
        return {MONTHS[word]}, False
    return {Decimal(value) for value in _IMPLIED.get(word, ("1",))}, False


def _read_digits(match: re.Match[str], before: str, after: str) -> set[Reading]:
    digits = match["digits"].replace(",", "")
    if len(digits) > 24:
        return {digits}
    value = Decimal(digits)
    if match["scale"]:
        return {value * numerals.SCALES[match["scale"].lower()]}
    if match["han_scale"]:
        return {value * numerals.chinese(match["han_scale"])}
    if match["short"]:
        return {value, value * _SHORT_SCALES[match["short"].lower()]}
    if re.fullmatch(r"\d\d?\.\d\d", digits) and re.match(r" ?[ap]\.?m\b", after):
        return set(map(Decimal, digits.split(".")))
    if re.search(r"\.[1-9]0$", digits) and _BEFORE_VERSION.search(before):
        return {digits}  # Python 3.10 is not Python 3.1.
    return {digits, value, *_in_range(value, after), *_in_calendar(digits, before, after)}


def _in_range(value: Decimal, after: str) -> Iterator[Reading]:
    """The 2 of "2 to 3 million" may be two million."""
    if found := _RANGE_SCALE.match(after):
        yield value * (numerals.SCALES | numerals.HAN_SCALES)[found[1].lower()]


def _in_calendar(digits: str, before: str, after: str) -> Iterator[Reading]:
    if len(digits) > 2 or not digits.isdigit():
        return
    value = int(digits)
    dates = _DATE.finditer(before + digits + after)
    if after.lstrip().startswith("月") or any(d.start() <= len(before) < d.end() for d in dates):
        yield f"month {value}"
    if len(digits) == 2 and _BEFORE_SHORT_YEAR.search(before):
        yield from (Decimal(1900 + value), Decimal(2000 + value))
    if _AFTERNOON.match(after) or before.rstrip().endswith(("下午", "晚上")):
        yield Decimal(value + 12)


def _read_chinese(match: re.Match[str], before: str, after: str) -> tuple[set[Reading], bool]:
    phrase = match["chinese"]
    value = numerals.chinese(phrase)
    readings: set[Reading] = {value, *_in_range(value, after)}
    if match[0] != phrase:
        return readings, True
    if len(phrase) == 2 and all(han in numerals.HAN_DIGITS for han in phrase):
        # 两三 is "two or three".
        return {numerals.chinese(han) for han in phrase}, False
    if after.startswith(("成", "折")):
        return {value, value * 10}, phrase != "一" and not after.startswith(
            ("成本", "成功", "成员")
        )
    if after.startswith("月"):
        readings.add(f"month {value}")
    if before.endswith(("数", "几")) and phrase[0] == "十":
        return readings, False
    if phrase == "一" or phrase[0] in "零百千万亿" or (before.endswith("第") and value <= 3):
        return readings, False
    ends_clause = not after[:1].isalpha() and before.endswith(("为", "是", "到", "至"))
    return readings, bool(_HAN_MEASURE.match(after) or _HAN_COMPOUND.search(phrase) or ends_clause)
