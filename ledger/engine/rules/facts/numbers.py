"""The numbers in a text, in digits, English, Chinese or Roman, with all that each may mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_SMALL_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

_CARDINALS = {word: n for n, word in enumerate(_SMALL.split())}
_CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_ORDINALS = {word: n for n, word in enumerate(_SMALL_ORDINALS.split())}
_ORDINALS |= {f"{word[:-1]}ieth": 10 * n for n, word in enumerate(_TENS, 2)}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "trillion": 10**12,
}
_HAN_DIGITS = {han: n for n, han in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}

_DIGIT = "|".join(_SMALL.split()[:10])
_UNIT_ORDINAL = "|".join(word for word in _SMALL_ORDINALS.split()[1:10] if word != "second")
_ONE_WORD = "|".join(_CARDINALS | _ORDINALS)
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})[- ](?:{_DIGIT}|{_UNIT_ORDINAL})|{_ONE_WORD})\b"
_SCALE = rf"[- ](?:{'|'.join(_SCALES)})\b"
# "and" goes on with a number in "a hundred and five", but starts another in "two hundred and
# three hundred".
_AND = rf" and {_BELOW_100}(?! hundred| million| billion)"
_ENGLISH = (
    rf"(?:{_BELOW_100}(?: point(?: (?:{_DIGIT})\b){{1,6}})?|a(?={_SCALE}))"
    rf"(?:{_SCALE}(?:{_AND}|[- ](?!second|first){_BELOW_100})?){{0,8}}"
)
_HAN_DIGIT = f"[{''.join(_HAN_DIGITS)}]"
_HAN_SCALE = f"[{''.join(_HAN_SCALES)}]"
_CHINESE = (
    rf"[{''.join(_HAN_DIGITS | _HAN_SCALES)}]{{1,24}}(?:点{_HAN_DIGIT}{{1,6}}(?!十|点|刻)[万亿]?)?"
)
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
    rf"(?:[- ]?(?P<scale>{'|'.join(_SCALES)})s?\b"
    r"| ?[多余]?(?P<han_scale>[百千]?[万萬亿億]亿?|千(?![克米瓦字兆卡]))"
    rf"| ?(?P<short>{'|'.join(_SHORT_SCALES)})\b)?",
    rf"\b(?P<english>{_ENGLISH})",
    rf"(?:[百千]分之)?(?P<chinese>{_CHINESE})",
    rf"\b(?:{'|'.join(filter(str.isascii, (*_IMPLIED, *MONTHS)))})\b|[半双俩½]",
    r"\b(?P<roman>(?-i:[IVX]{2,6}))\b",
    r"\b(?:an?|per|every|each)(?= (?:second|minute|hour|day|week|month|year)\b)",
)
_NUMBER = re.compile("|".join(_FORMS), re.IGNORECASE | re.ASCII)
_RANGE_SCALE = re.compile(
    rf" ?(?:[-–~到至]|to|and|or) ?\D?[\d.,]+ ?({'|'.join(_SCALES)}|[万亿])", re.IGNORECASE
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
    """A number in a text, with each value that it may have."""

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
        value = _english(phrase)
        vague = phrase.lower() in {"zero", "one", "first", "second", "third"}
        return {value, *_in_range(value, after)}, not vague
    if match["chinese"]:
        return _read_chinese(match, before, after)
    if match["roman"]:
        return {_roman(match["roman"])}, False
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
        return {value * _SCALES[match["scale"].lower()]}
    if match["han_scale"]:
        return {value * _chinese(match["han_scale"])}
    if match["short"]:
        return {value, value * _SHORT_SCALES[match["short"].lower()]}
    if re.fullmatch(r"\d\d?\.\d\d", digits) and re.match(r" ?[ap]\.?m\b", after):
        return set(map(Decimal, digits.split(".")))
    if re.search(r"\.[1-9]0$", digits) and _BEFORE_VERSION.search(before):
        return {digits}  # Python 3.10 is not Python 3.1.
    return {digits, value, *_in_range(value, after), *_in_calendar(digits, before, after)}


def _in_range(value: Decimal, after: str) -> Iterator[Reading]:
    """A value at the scale that ends its range: the 2 of "2 to 3 million" may be two million."""
    if found := _RANGE_SCALE.match(after):
        yield value * (_SCALES | _HAN_SCALES)[found[1].lower()]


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
    value = _chinese(phrase)
    readings: set[Reading] = {value, *_in_range(value, after)}
    if match[0] != phrase:
        return readings, True
    if len(phrase) == 2 and all(han in _HAN_DIGITS for han in phrase):
        # 两三 is "two or three".
        return {_chinese(han) for han in phrase}, False
    if after.startswith(("成", "折")):
        is_other_word = after.startswith(("成本", "成功", "成员"))
        return {value, value * 10}, phrase != "一" and not is_other_word
    if after.startswith("月"):
        readings.add(f"month {value}")
    if before.endswith(("数", "几")) and phrase[0] == "十":
        return readings, False
    if phrase == "一" or phrase[0] in "零百千万亿" or (before.endswith("第") and value <= 3):
        return readings, False
    ends_clause = not after[:1].isalpha() and before.endswith(("为", "是", "到", "至"))
    return readings, bool(_HAN_MEASURE.match(after) or _HAN_COMPOUND.search(phrase) or ends_clause)


def _english(phrase: str) -> Decimal:
    """The value of a match of `_ENGLISH`."""
    total = group = Decimal(0)
    place = None
    for word in re.findall("[a-z]+", phrase.lower()):
        if word == "point":
            place = Decimal(1)
        elif word in _SCALES:
            group, place = (group or Decimal(1)) * _SCALES[word], None
            if _SCALES[word] >= 1000:
                total, group = total + group, Decimal(0)
        elif place is not None:
            place /= 10
            group += place * _CARDINALS.get(word, 0)
        else:
            group += _CARDINALS.get(word) or _ORDINALS.get(word, 0)
    return total + group


def _chinese(phrase: str) -> Decimal:
    """The value of a match of `_CHINESE`."""
    whole, _, fraction = phrase.partition("点")
    if fraction:
        digits = fraction.rstrip("万亿")
        scale = _HAN_SCALES.get(fraction[-1], 1)
        return (_chinese(whole) + Decimal(f"0.{_digits(digits)}")) * scale
    if not re.search(_HAN_SCALE, whole):
        return Decimal(_digits(whole))
    # The largest scale splits the number: 三千万零五 is 三千 times 万, and 零五.
    largest = max(reversed(whole), key=lambda han: _HAN_SCALES.get(han, 0))
    high, _, low = whole.rpartition(largest)
    scale = _HAN_SCALES[largest]
    # A lone last digit takes the next place down: 一万五 is 15,000.
    place = scale // 10 if low in _HAN_DIGITS else 1
    return (_chinese(high) if high else 1) * scale + (_chinese(low) * place if low else Decimal(0))


def _roman(phrase: str) -> Decimal:
    values = [{"I": 1, "V": 5, "X": 10}[letter] for letter in phrase]
    return Decimal(sum(-n if n < following else n for n, following in pairwise([*values, 0])))


def _digits(phrase: str) -> str:
    return "".join(str(_HAN_DIGITS[han]) for han in phrase)
