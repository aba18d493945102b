"""Keeping keys out of whatever is stored or printed."""

import os
import re
from collections.abc import Iterable

from ledger.engine.base.files import sha256

_HIDDEN = "[hidden]"
_SECRET = "(?:key|token|secret|password)"
_SECRET_NAME = re.compile(
    rf"(?:{_SECRET}|passwd|passphrase|credential)s?\d*(?:_|$)|_(?:pass|pwd|pat|auth)_?\d*$",
    re.IGNORECASE,
)
_PASSWORD_IN_ADDRESS = re.compile(r"://[^\s/:@]*:([^\s/@]+)@")
_WORDS = re.compile(r"[A-Za-z][a-z]{0,14}(?:[ _-][a-z]{1,15})*")
# Shorter values are settings such as `true`, and hiding them would mangle ordinary words.
_SHORTEST_KEY = 8
_LOOKS_SECRET = re.compile(
    rf"""( \bBearer\s+ | {_SECRET}["']?(?:=|:\s*)["']? | -{_SECRET}\s+["']? ) [^\s"'&]+
       | (://) [^\s/@]+ (?=@)
       | \bsk-[\w*-]{{8,}}""",
    re.IGNORECASE | re.VERBOSE,
)


def without_known_keys(text: str, *, spare_words: bool = False) -> str:
    """The text without the keys that the environment holds. An answer loses nothing else.

    `spare_words` leaves a value such as `password`, which may well stand there as a word.
    """
    keys = [key for key in _known_keys() if not (spare_words and _WORDS.fullmatch(key))]
    return _any_of(keys).sub(_HIDDEN, text)


def hiding_places(text: str) -> list[tuple[int, str]]:
    """Where each known key starts in a text, with a name under which `with_keys` finds it."""
    names = _known_keys()
    return [(found.start(), names[found[0]]) for found in _any_of(names).finditer(text)]


def with_keys(hidden: str, places: Iterable[tuple[int, str]]) -> str:
    """A text as it was before its keys were hidden. Raises `KeyError` if one is no longer set."""
    keys = {name: key for key, name in _known_keys().items()}
    pieces, position, shift = [], 0, 0
    for start, name in places:
        pieces += [hidden[position : start - shift], keys[name]]
        position = start - shift + len(_HIDDEN)
        shift += len(keys[name]) - len(_HIDDEN)
    return "".join([*pieces, hidden[position:]])


def _known_keys() -> dict[str, str]:
    """Each key in the environment, with a name that changes when the key does."""
    keys = {}
    for name, value in sorted(os.environ.items()):
        found = _PASSWORD_IN_ADDRESS.findall(value)
        if _SECRET_NAME.search(name):
            found += [value.strip(), *re.split(r"\s*[,;\n]\s*", value.strip())]
        for key in (key for key in found if len(key) >= _SHORTEST_KEY):
            # Too little of the hash to guess a key by.
            keys[key] = f"{name} {sha256(os.fsencode(key))[:3]}"
    return keys


def _any_of(keys: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(keys, key=len, reverse=True))) or "(?!)")


def without_keys(text: str) -> str:
    """A command line, address or error without anything that is, or looks like, a key."""
    return _LOOKS_SECRET.sub(
        lambda match: (match[1] or match[2] or "") + _HIDDEN, without_known_keys(text)
    )
