"""Texts in which a reader would find nothing."""

import re

from .invisible import INVISIBLE

_NOTHING = re.compile(rf"[\s{INVISIBLE}]+|<!--.*?-->", re.DOTALL)


def is_blank(text: str) -> bool:
    """Whether it holds only white space, invisible characters and comments."""
    at = 0
    while nothing := _NOTHING.match(text, at):
        at = nothing.end()
    return at == len(text)
