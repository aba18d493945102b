"""Globs, with `**` for any folders and `{a,b}` for a choice."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase


def matches_glob(glob: str, path: str) -> bool:
    """Whether the glob matches the end of the path, so that it holds from any working folder."""
    return any(matches_parts(["**", *one], parts_of(path)) for one in alternatives(glob))


def matches_word(pattern: str, word: str) -> bool:
    """Whether one name matches. Most patterns are plain, and those need nothing compiled."""
    return fnmatchcase(word, pattern) if has_wildcard(pattern) else word == pattern


def has_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern


def parts_of(path: str) -> list[str]:
    parts = [one for one in path.split("/") if one not in ("", ".")]
    return ["/", *parts] if path.startswith("/") else parts


def alternatives(glob: str) -> Iterator[list[str]]:
    """The parts of each glob that this one's braces stand for."""
    return (parts_of(one + "**" if one.endswith("/") else one) for one in expanded(glob))


def expanded(glob: str) -> Iterator[str]:
    if braces := "{" in glob and re.search(r"\{([^{}]*,[^{}]*)\}", glob):
        for choice in braces[1].split(","):
            yield from expanded(glob[: braces.start()] + choice + glob[braces.end() :])
    else:
        yield glob


def matches_parts(glob: list[str], parts: list[str]) -> bool:
    reached = {0}
    for piece in glob:
        if piece == "**":
            reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
        else:
            reached = {
                at + 1 for at in reached if at < len(parts) and matches_word(piece, parts[at])
            }
    return len(parts) in reached
