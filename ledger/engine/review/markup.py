"""Putting a user's text into Markdown so that it stays text."""

import re

from ..base.terminal import printable

_BACKTICKS = re.compile("`+")
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~#$@{}]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def fenced(text: str) -> str:
    """A code block whose fence is longer than any in the text, so nothing there can close it."""
    fence = "`" * max(4, _most_backticks(text) + 1)
    ending = "" if text.endswith("\n") else "\n"
    return f"{fence}text\n{text}{ending}{fence}"


def literal(text: str) -> str:
    """The text on one line, with nothing left in it that Markdown or MDX would act on."""
    return _ACTIVE.sub(r"\\\g<0>", printable(" ".join(text.split())))


def code_span(text: str) -> str:
    line = printable(text)
    mark = "`" * (_most_backticks(line) + 1)
    padding = " " if "`" in line else ""
    return f"{mark}{padding}{line}{padding}{mark}"


def _most_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)
