"""The globs of a rule's `files`, and of `--exclude`."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")


def matches_glob(glob: str, path: str) -> bool:
    """Whether the glob matches the end of the path, so that it holds from any working folder."""
    parts = PurePosixPath(path).parts
    globs = (one + "**" if one.endswith("/") else one for one in _expanded(glob))
    return any(_matches(("**", *PurePosixPath(one).parts), parts) for one in globs)


def is_excluded(path: str, exclude: Iterable[str]) -> bool:
    """Whether a glob names the path, or a folder that holds it."""
    return any(matches_glob(glob.rstrip("/") + "/**", path) for glob in exclude if glob.strip("./"))


def _expanded(glob: str) -> Iterator[str]:
    if braces := _BRACES.search(glob):
        for choice in braces[1].split(","):
            yield from _expanded(glob[: braces.start()] + choice + glob[braces.end() :])
    else:
        yield glob


def _matches(glob: tuple[str, ...], parts: tuple[str, ...]) -> bool:
    reached = {0}
    for piece in glob:
        if piece == "**":
            reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
        else:
            reached = {
                at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], piece)
            }
    return len(parts) in reached
