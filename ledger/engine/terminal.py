"""Writing to a terminal, where users' text must stay text."""

import json
import os
import re
import sys
import unicodedata

_CONTROLS = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\U000e0000-\U000e007f]"
)
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


def printable(text: str, *, keep_lines: bool = False) -> str:
    """The text with control and invisible characters spelled out."""

    def spell(match: re.Match[str]) -> str:
        character = match[0]
        if keep_lines and character in "\n\t":
            return character
        return " " if character in "\t\r\n" else f"<U+{ord(character):04X}>"

    return _CONTROLS.sub(spell, text)


def width(text: str) -> int:
    """The columns that a terminal gives to the text."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def paint(text: str, style: str) -> str:
    """The text in a colour, if standard output shows colours."""
    if os.environ.get("NO_COLOR") or not (os.environ.get("FORCE_COLOR") or sys.stdout.isatty()):
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def as_json(value: object) -> str:
    """The one spelling of JSON that we print and store."""
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"
