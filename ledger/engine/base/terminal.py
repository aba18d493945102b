"""Writing to a terminal, where users' text must stay text."""

import os
import re
import sys
import unicodedata

from .invisible import FORMAT_MARKS, JOINERS

_CONTROLS = re.compile(f"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff{FORMAT_MARKS}]")
#: The first character of what a CI runner would obey in a log.
_CI_COMMAND = re.compile(
    r"^([ \t]*):(?=:(?:error|warning|notice|debug|(?:end)?group|echo"
    r"|(?:add|remove|save|set|stop)-\w+)(?:::| ))|#(?=#(?:vso)?\[)",
    re.MULTILINE | re.IGNORECASE,
)
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


def printable(text: str, *, keep_lines: bool = False) -> str:
    """The text with control characters, invisible ones and commands for CI spelled out."""

    def spell(match: re.Match[str]) -> str:
        character = match[0]
        if character in JOINERS or (keep_lines and character in "\n\t"):
            return character
        return " " if character in "\t\r\n" else f"<U+{ord(character):04X}>"

    text = _CONTROLS.sub(spell, text)
    return _CI_COMMAND.sub(lambda match: f"{match[1] or ''}<U+{ord(match[0][-1]):04X}>", text)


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


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"
