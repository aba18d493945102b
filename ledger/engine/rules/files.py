"""Which files a rule is for: the globs of its `files`, and of `--exclude`."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from ..base.globs import expanded, matches_glob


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
        one.endswith("/") or fnmatchcase(name, PurePosixPath(one).name) for one in expanded(glob)
    )


def is_excluded(path: str, exclude: Iterable[str]) -> bool:
    """Whether a glob names the path, or a folder that holds it."""
    return any(matches_glob(glob.rstrip("/") + "/**", path) for glob in exclude if glob.strip("./"))
