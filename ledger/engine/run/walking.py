"""From the paths that a user typed to the files to check, each with its original."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..base.errors import UsageError
from ..base.files import DOCUMENT_SUFFIXES
from ..rules.matching.globs import matches_glob

STANDARD_INPUT = "-"


def find_documents(
    paths: Sequence[str], original: str | None = None, exclude: Sequence[str] = ()
) -> dict[str, str | None]:
    """Each file with its original, sorted, spelled as typed but with `/`.

    A path that cannot be read stays listed.
    """
    _require_any(paths)
    _require_any([] if original is None else [original])
    originals = original is not None and Path(original).is_dir()
    pairs: dict[str, tuple[str, str | None]] = {}
    for typed in map(_with_slashes, paths):
        is_folder = typed != STANDARD_INPUT and Path(typed).is_dir()
        if is_folder and original is not None and not originals:
            raise UsageError(f"{typed} is a folder, so --original must be one; {original} is not")
        for path in _walk(typed, exclude) if is_folder else _unless_excluded(typed, exclude):
            partner = original and _with_slashes(original)
            if partner and originals:
                partner = _join(partner, _relative(path, typed) if is_folder else Path(path).name)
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


def _walk(root: str, exclude: Sequence[str]) -> Iterator[str]:
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(folder))
        except OSError:
            yield folder
            continue
        for entry in entries:
            path = _join(folder, entry.name)
            if entry.is_dir(follow_symlinks=False):
                if not entry.name.startswith(".") and entry.name != "node_modules":
                    folders += _unless_excluded(path, exclude)
            elif entry.name.lower().endswith(DOCUMENT_SUFFIXES) and entry.name[:2] != "._":
                yield from _unless_excluded(path, exclude)


def _unless_excluded(path: str, exclude: Sequence[str]) -> list[str]:
    """A glob leaves out what it names, and what lies in a folder that it names."""
    globs = (glob.rstrip("/") + "/**" for glob in exclude if glob.strip("./"))
    return [] if any(matches_glob(glob, path) for glob in globs) else [path]


def _join(folder: str, name: str) -> str:
    return name if folder == "." else f"{folder.rstrip('/')}/{name}"


def _relative(path: str, folder: str) -> str:
    return Path(path).relative_to(folder).as_posix()


def _with_slashes(path: str) -> str:
    return path.replace(os.sep, "/")
