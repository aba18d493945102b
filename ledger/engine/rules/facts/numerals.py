"""The value of a number that is written in English words, Chinese characters or Roman numerals."""

import re
from decimal import Decimal
from itertools import pairwise

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_SMALL_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

CARDINALS = {word: n for n, word in enumerate(_SMALL.split())}
CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
ORDINALS = {word: n for n, word in enumerate(_SMALL_ORDINALS.split())}
ORDINALS |= {f"{word[:-1]}ieth": 10 * n for n, word in enumerate(_TENS, 2)}
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "trillion": 10**12,
}
HAN_DIGITS = {han: n for n, han in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}

_DIGIT = "|".join(_SMALL.split()[:10])
_UNIT_ORDINAL = "|".join(word for word in _SMALL_ORDINALS.split()[1:10] if word != "second")
_BELOW_100 = (
    rf"(?:(?:{'|'.join(_TENS)})[- ](?:{_DIGIT}|{_UNIT_ORDINAL})|{'|'.join(CARDINALS | ORDINALS)})\b"
)
_SCALE = rf"[- ](?:{'|'.join(SCALES)})\b"
# "and" goes on with a number in "a hundred and five", but starts another in "two hundred and
# three hundred".
_AND = rf" and {_BELOW_100}(?! hundred| million| billion)"
ENGLISH = (
    rf"(?:{_BELOW_100}(?: point(?: (?:{_DIGIT})\b){{1,6}})?|a(?={_SCALE}))"
    rf"(?:{_SCALE}(?:{_AND}|[- ](?!second|first){_BELOW_100})?){{0,8}}"
)
_HAN_DIGIT = f"[{''.join(HAN_DIGITS)}]"
_HAN_SCALE = f"[{''.join(HAN_SCALES)}]"
CHINESE = (
    rf"[{''.join(HAN_DIGITS | HAN_SCALES)}]{{1,24}}(?:点{_HAN_DIGIT}{{1,6}}(?!十|点|刻)[万亿]?)?"
)


def english(phrase: str) -> Decimal:
    """The value of a match of `ENGLISH`."""
    total = group = Decimal(0)
    place = None
    for word in re.findall("[a-z]+", phrase.lower()):
        if word == "point":
            place = Decimal(1)
        elif word in SCALES:
            group, place = (group or Decimal(1)) * SCALES[word], None
            if SCALES[word] >= 1000:
                total, group = total + group, Decimal(0)
        elif place is not None:
            place /= 10
            group += place * CARDINALS.get(word, 0)
        else:
            group += CARDINALS.get(word) or ORDINALS.get(word, 0)
    return total + group


def chinese(phrase: str) -> Decimal:
    """The value of a match of `CHINESE`."""
    whole, _, fraction = phrase.partition("点")
    if fraction:
        digits = fraction.rstrip("万亿")
        scale = HAN_SCALES.get(fraction[-1], 1)
        return (chinese(whole) + Decimal(f"0.{_digits(digits)}")) * scale
    if not re.search(_HAN_SCALE, whole):
        return Decimal(_digits(whole))
    # The largest scale splits the number: 三千万零五 is 三千 times 万, and 零五.
    largest = max(reversed(whole), key=lambda han: HAN_SCALES.get(han, 0))
    high, _, low = whole.rpartition(largest)
    scale = HAN_SCALES[largest]
    # A lone last digit takes the next place down: 一万五 is 15,000.
    place = scale // 10 if low in HAN_DIGITS else 1
    return (chinese(high) if high else 1) * scale + (chinese(low) * place if low else Decimal(0))


def roman(phrase: str) -> Decimal:
    values = [{"I": 1, "V": 5, "X": 10}[letter] for letter in phrase]
    return Decimal(sum(-n if n < following else n for n, following in pairwise([*values, 0])))


def _digits(phrase: str) -> str:
    return "".join(str(HAN_DIGITS[han]) for han in phrase)
