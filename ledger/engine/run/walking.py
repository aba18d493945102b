"""From the paths that a user typed to the files to check, each with its original."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..base.errors import UsageError
from ..base.files import DOCUMENT_SUFFIXES
from ..base.walker import Filter, Visit, walk
from ..rules.matching.globs import matches_glob

STANDARD_INPUT = "-"


def find_documents(
    paths: Sequence[str],
    original: str | None = None,
    exclude: Sequence[str] = (),
    keep: Filter | None = None,
) -> dict[str, str | None]:
    """Each file with its original, sorted, spelled as typed but with `/`.

    A path that cannot be read stays listed. `keep` filters what is found inside a folder.
    """
    _require_any(paths)
    _require_any([] if original is None else [original])
    originals = original is not None and Path(original).is_dir()
    pairs: dict[str, tuple[str, str | None]] = {}
    for typed in map(_with_slashes, paths):
        is_folder = typed != STANDARD_INPUT and Path(typed).is_dir()
        if is_folder and original is not None and not originals:
            raise UsageError(f"{typed} is a folder, so --original must be one; {original} is not")
        if not is_folder and _is_excluded(typed, exclude):
            continue
        for name in _documents_in(typed, exclude, keep) if is_folder else [Path(typed).name]:
            path = _join(typed, name) if is_folder and name else typed
            partner = original and _with_slashes(original)
            if partner and originals:
                partner = _join(partner, name)
                partner = partner if os.path.lexists(partner) else None
            pairs.setdefault(os.path.normpath(path), (path, partner))
    if not pairs:
        raise UsageError(
            f"there is nothing to check in {', '.join(paths)}",
            f"a folder gives its {', '.join(DOCUMENT_SUFFIXES)} files, minus --exclude;"
            " name any other file itself",
        )
    return dict(sorted(pairs.values()))


def _require_any(paths: Sequence[str]) -> None:
    if paths and not any(path == STANDARD_INPUT or os.path.lexists(path) for path in paths):
        raise UsageError(f"cannot read {', '.join(paths)}: there is no such file or folder")


def _documents_in(root: str, exclude: Sequence[str], keep: Filter | None) -> Iterator[str]:
    """The documents in a folder, and the folders that cannot be read, by path from it."""

    def is_wanted(entry: Visit) -> bool:
        name = entry.path.name.lower()
        is_hidden = name.startswith("." if entry.is_folder else "._")
        if is_hidden or not (entry.is_folder or name.endswith(DOCUMENT_SUFFIXES)):
            return False
        return not _is_excluded(_join(root, entry.name), exclude) and (not keep or keep(entry))

    return (e.name for e in walk(Path(root), is_wanted) if e.error or not e.is_folder)


def _is_excluded(path: str, exclude: Sequence[str]) -> bool:
    """Whether a glob names the path, or a folder that holds it."""
    return any(matches_glob(glob.rstrip("/") + "/**", path) for glob in exclude if glob.strip("./"))


def _join(folder: str, name: str) -> str:
    return name if folder == "." else f"{folder.rstrip('/')}/{name}"


def _with_slashes(path: str) -> str:
    return path.replace(os.sep, "/")
