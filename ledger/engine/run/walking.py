"""From the paths that a user typed to the files to check, each with its original."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from ..base.errors import UsageError
from ..base.files import DOCUMENT_SUFFIXES, STANDARD_INPUT
from ..base.terminal import counted
from ..base.walker import Filter, Visit, walk
from ..markdown import HTML_SUFFIXES
from ..rules.files import is_excluded

PAGE_SUFFIXES = (*DOCUMENT_SUFFIXES, *HTML_SUFFIXES)
#: Markup that holds prose, and that we have no reader for.
OTHER_MARKUP = {
    **dict.fromkeys([".rst", ".rest"], "reStructuredText"),
    **dict.fromkeys([".adoc", ".asciidoc"], "AsciiDoc"),
    ".org": "Org",
    ".tex": "LaTeX",
    ".textile": "Textile",
    ".dita": "DITA",
    ".ipynb": "Jupyter",
    ".qmd": "Quarto",
    ".rmd": "R Markdown",
}


def find_documents(
    paths: Sequence[str],
    original: str | None = None,
    exclude: Sequence[str] = (),
    keep: Callable[[Path], Filter] | None = None,
    unread: set[str] | None = None,
    *,
    hidden: bool = False,
) -> dict[str, str | None]:
    """Each file with its original, sorted, spelled as typed but with `/`.

    A path that cannot be read stays listed. `keep` gives the filter for a named folder.
    `unread` receives the files of other markup that the folders hold. With `hidden`, folders
    whose names start with a dot are read too.
    """
    _require_any(paths)
    _require_any([] if original is None else [original])
    originals = original is not None and Path(original).is_dir()
    unread = set() if unread is None else unread
    pairs: dict[str, tuple[str, str | None]] = {}
    for typed in map(_with_slashes, paths):
        is_folder = typed != STANDARD_INPUT and Path(typed).is_dir()
        if is_folder and original is not None and not originals:
            raise UsageError(f"{typed} is a folder, so --original must be one; {original} is not")
        if not is_folder and is_excluded(typed, exclude):
            continue
        names = _documents_in(typed, exclude, keep, hidden) if is_folder else [Path(typed).name]
        for name in names:
            path = _join(typed, name) if is_folder and name else typed
            if is_folder and _markup_of(name) and not Path(path).is_dir():
                unread.add(os.path.normpath(path))
                continue
            partner = original and _with_slashes(original)
            if partner and originals:
                partner = _join(partner, name)
                partner = partner if os.path.lexists(partner) else None
            pairs.setdefault(os.path.normpath(path), (path, partner))
    unread.difference_update(pairs)
    if not pairs:
        others = f"; {unread_note(unread)}" if unread else ""
        raise UsageError(
            f"there is nothing to check in {', '.join(paths)}{others}",
            f"a folder gives its {', '.join(PAGE_SUFFIXES)} files, less what is excluded;"
            " name any other file itself",
        )
    return dict(sorted(pairs.values()))


def unread_note(paths: Collection[str]) -> str:
    """How many files of each other markup were passed over."""
    kinds = sorted(Counter(map(_markup_of, paths)).items())
    tally = ", ".join(f"{number:,} {kind}" for kind, number in kinds)
    return f"skipped {counted(len(paths), 'file')} of markup that ledger cannot read: {tally}"


def _markup_of(path: str) -> str:
    return OTHER_MARKUP.get(Path(path).suffix.lower(), "")


def _require_any(paths: Sequence[str]) -> None:
    if paths and not any(path == STANDARD_INPUT or os.path.lexists(path) for path in paths):
        raise UsageError(f"cannot read {', '.join(paths)}: there is no such file or folder")


def _documents_in(
    root: str, exclude: Sequence[str], keep: Callable[[Path], Filter] | None, hidden: bool
) -> Iterator[str]:
    """The files of markup in a folder, and the folders that cannot be read, by path from it."""
    kept = keep and keep(Path(root))

    def is_wanted(entry: Visit) -> bool:
        name = entry.path.name.lower()
        is_hidden = name.startswith("." if entry.is_folder and not hidden else "._")
        if is_hidden or not (entry.is_folder or name.endswith(PAGE_SUFFIXES) or _markup_of(name)):
            return False
        return not is_excluded(_join(root, entry.name), exclude) and (not kept or kept(entry))

    return (e.name for e in walk(Path(root), is_wanted) if e.error or not e.is_folder)


def _join(folder: str, name: str) -> str:
    return name if folder == "." else f"{folder.rstrip('/')}/{name}"


def _with_slashes(path: str) -> str:
    return path.replace(os.sep, "/")
