"""Keeping keys out of whatever is stored or printed."""

import os
import re

_HIDDEN = "[hidden]"
_SECRET = "(?:key|token|secret|password)"
_SECRET_NAME = re.compile(rf"{_SECRET}(?:_|$)", re.IGNORECASE)
# Shorter values are settings such as `true`, and hiding them would mangle ordinary words.
_SHORTEST_KEY = 8
_LOOKS_SECRET = re.compile(
    rf"""( \bBearer\s+ | {_SECRET}["']?(?:=|:\s*)["']? | -{_SECRET}\s+["']? ) [^\s"'&]+
       | (://) [^\s/@]+ (?=@)
       | \bsk-[\w*-]{{8,}}""",
    re.IGNORECASE | re.VERBOSE,
)


def without_known_keys(text: str) -> str:
    """The text without the keys that the environment holds. An answer loses nothing else."""
    keys = (value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name))
    for key in sorted(keys, key=len, reverse=True):
        if len(key) >= _SHORTEST_KEY:
            text = text.replace(key, _HIDDEN)
    return text


def without_keys(text: str) -> str:
    """A command line, address or error without anything that is, or looks like, a key."""
    return _LOOKS_SECRET.sub(
        lambda match: (match[1] or match[2] or "") + _HIDDEN, without_known_keys(text)
    )
