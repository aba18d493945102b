"""Escapes and character classes of Go and .NET, in Python's syntax."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from ledger.importers.vale.definition import Unconvertible

ESCAPE = r"\\(?:[pPx]\{[^}]*\}|[pP]\w|k<\w+>|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)"
_POSIX_CLASS = r"\[:\^?\w+:\]"
CLASS = rf"\[\^?\]?(?:{_POSIX_CLASS}|\\.|[^\]\\])*\]"

_MEMBER = re.compile(rf"{_POSIX_CLASS}|{ESCAPE}|.", re.DOTALL)
_POSIX = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "ascii": r"\x00-\x7f",
    "blank": r"\t ",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\s",
    "upper": "A-Z",
    "word": r"\w",
    "xdigit": "0-9A-Fa-f",
}
_ESCAPES = {
    r"\z": r"\Z",
    r"\Z": r"(?=\n?\Z)",
    r"\e": r"\x1b",
    r"\p{L}": r"[^\W\d_]",
    r"\P{L}": r"[\W\d_]",
}
#: Where the names of a script's characters do not start with the script's own.
_NAME_OF_SCRIPT = {"Han": "CJK "}
#: The planes in which Unicode has assigned letters and symbols.
_CODE_POINTS = range(0x32400)


def python_escape(escape: str) -> str:
    if escape in _ESCAPES:
        return _ESCAPES[escape]
    if escape[1] in "pP":
        return f"[{_members(escape)}]"
    if escape.startswith(r"\k<"):
        return f"(?P={escape[3:-1]})"
    return _members(escape)


def python_class(text: str) -> str:
    opening = "[^" if text.startswith("[^") else "["
    members = _MEMBER.findall(text[len(opening) : -1])
    written = []
    for before, member, after in zip(["", *members], members, [*members[1:], ""], strict=False):
        if member == "-" and after == "[":
            raise Unconvertible(f"Python cannot subtract one class from another, as in `{text}`")
        # Python reserves `[` and doubled signs, and takes `\w-.` for a range.
        is_dash = member == "-" and before and after and (_is_set(before) or _is_set(after))
        reserved = member == "[" or (member in "&|~-" and member == before)
        written.append("\\" + member if is_dash or reserved else _members(member))
    return f"{opening}{''.join(written)}]"


def _is_set(member: str) -> bool:
    return bool(re.match(r"\\[dDsSwWpP]|\[:", member))


def _members(member: str) -> str:
    """What stands for an escape or a POSIX class between brackets."""
    if member.startswith("[:"):
        if member[2:-2] not in _POSIX:
            raise Unconvertible(f"Python has no class like `{member}`")
        return _POSIX[member[2:-2]]
    if member.startswith((r"\p", r"\P")):
        return _property(member[2:].strip("{}"), negated=member[1] == "P")
    if code := re.fullmatch(r"\\x\{([0-9a-fA-F]{1,5})\}", member):
        return _escaped(int(code[1], 16))
    return member


@lru_cache(maxsize=256)
def _property(name: str, *, negated: bool) -> str:
    """The ranges of a Unicode category, such as `Lu`, or of a script."""
    script = _NAME_OF_SCRIPT.get(name, f"{name.upper()} ")

    def has_it(code: int) -> bool:
        if len(name) <= 2:
            return unicodedata.category(chr(code)).startswith(name)
        return unicodedata.name(chr(code), "").startswith(script)

    runs = [(has, list(codes)) for has, codes in groupby(_CODE_POINTS, has_it)]
    if len(runs) == 1:
        raise Unconvertible(f"`{name}` is no Unicode category or script")
    ends = (sorted({codes[0], codes[-1]}) for has, codes in runs if has != negated)
    return "".join("-".join(map(_escaped, pair)) for pair in ends)


def _escaped(code: int) -> str:
    if code < 128 and chr(code).isalnum():
        return chr(code)
    return (
        f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}" if code < 65536 else f"\\U{code:08x}"
    )
