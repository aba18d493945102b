"""The one walk over a user's folders, and the one list of what it skips."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

MAX_DEPTH = 64
#: Other people's code. A skill may ship it, but it is never ours to check.
VENDORED = frozenset({"node_modules", "site-packages"})
#: What tools leave in a folder, and nobody wrote.
SKIPPED = VENDORED | {
    *(".git", ".hg", ".svn", "__MACOSX", "__pycache__"),
    *(".venv", ".tox", ".nox", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
}


@dataclass
class Visit:
    """A file or a folder that a walk has come to."""

    path: Path
    #: From the root of the walk, with `/`. Empty for the root.
    name: str
    #: Absolute, with the links that the walk followed resolved.
    real: Path
    is_folder: bool
    #: The names in a folder, links last. Clear it to keep the walk out.
    children: dict[str, os.DirEntry[str]] = field(default_factory=dict)
    #: Why it cannot be read.
    error: str | None = None


Filter = Callable[[Visit], bool]


def walk(
    root: Path, keep: Filter | None = None, *, follow_links: bool = False, vendored: bool = False
) -> Iterator[Visit]:
    """The root and all under it, each folder before what it holds.

    What `keep` rejects is neither given nor entered. A link that is not followed counts as a file.
    """
    skipped = SKIPPED - VENDORED if vendored else SKIPPED
    pending: list[tuple[Visit, tuple[Path, ...]]] = [(Visit(root, "", real_path(root), True), ())]
    while pending:
        entry, above = pending.pop()
        if keep and entry.name and not keep(entry):
            continue
        if entry.is_folder:
            entry.error = (_endless(entry, above) if follow_links else None) or _list(entry)
        yield entry
        for name, found in reversed(entry.children.items()):
            if name not in skipped:
                pending.append((_child(entry, found, follow_links), (*above, entry.real)))


def real_path(path: Path) -> Path:
    """The path with its links resolved. Unlike `Path.resolve`, it bears a loop of links."""
    return Path(os.path.realpath(path))


def _child(folder: Visit, found: os.DirEntry[str], follow_links: bool) -> Visit:
    name = f"{folder.name}/{found.name}" if folder.name else found.name
    entry = Visit(folder.path / found.name, name, folder.real / found.name, False)
    if follow_links and found.is_symlink():
        entry.real = real_path(entry.path)
        try:
            found.stat()
        except FileNotFoundError:
            entry.error = f"this link leads to `{entry.path.readlink()}`, which does not exist"
        except OSError as error:
            entry.error = f"cannot follow this link: {error.strerror}"
    entry.is_folder = not entry.error and found.is_dir(follow_symlinks=follow_links)
    return entry


def _endless(folder: Visit, above: tuple[Path, ...]) -> str | None:
    # Only a link can lead to anywhere but a child.
    is_link = bool(above) and folder.real.parts[:-1] != above[-1].parts
    if folder.real in above or (is_link and above[-1].is_relative_to(folder.real)):
        return "this link leads back to a folder that holds it"
    return f"folders are nested more than {MAX_DEPTH} deep" if len(above) > MAX_DEPTH else None


def _list(folder: Visit) -> str | None:
    try:
        found = sorted(os.scandir(folder.path), key=lambda child: (child.is_symlink(), child.name))
    except OSError as error:
        return f"cannot read this folder: {error.strerror}"
    folder.children = {child.name: child for child in found}
    return None
