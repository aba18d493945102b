"""The globs of a rule's `files`, and of `--exclude`."""

import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")


def matches_glob(glob: str, path: str) -> bool:
    """Whether the glob matches the end of the path, so that it holds from any working folder."""
    parts = PurePosixPath(path).parts
    globs = (one + "**" if one.endswith("/") else one for one in _expanded(glob))
    return any(_matches(("**", *PurePosixPath(one).parts), parts) for one in globs)


def applies_to_file(globs: Iterable[str], path: str) -> bool:
    """Whether a rule's or a card's `files` take in a file, however its path was typed."""
    full = full_path(path)
    return any(matches_glob(glob, full) for glob in globs)


def full_path(path: str) -> str:
    """A file's path from the top of its git repository, or else from the root.

    The name of a text that is on no disk stays as it is.
    """
    if not os.path.isabs(path) and not os.path.lexists(path):  # noqa: PTH117
        return path
    file = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    top = next((f for f in reversed(file.parents) if os.path.lexists(f / ".git")), None)
    return (file.relative_to(top) if top else file).as_posix()


def can_match_name(glob: str, name: str) -> bool:
    """Whether the glob matches a file of this name in some folder."""
    return any(
        one.endswith("/") or fnmatchcase(name, PurePosixPath(one).name) for one in _expanded(glob)
    )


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
