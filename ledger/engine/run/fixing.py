"""Which files `--fix` may change, and what the files around them point to."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..base.contract import IDENTITY
from ..base.errors import Refusal, UsageError
from ..base.files import DOCUMENT_SUFFIXES, read_bytes
from ..base.spans import SourceText
from ..base.walker import Visit, real_path, walk
from ..markdown import HTML_SUFFIXES
from ..markdown.anchors import anchors_in

_PAGES = (*DOCUMENT_SUFFIXES, *HTML_SUFFIXES)
#: Besides pages: menus, redirects and the pages of other markup.
_MAY_LINK = (*_PAGES, ".yml", ".yaml", ".toml", ".rst", ".adoc", ".ipynb", ".j2", ".jsx", ".tsx")
_FOR_PROGRAMS = re.compile(
    r"(?:^|/)(?:[^/]*(?:requirements|constraints)[^/]*|requirements/[^/]+|cmake\w+|conanfile"
    r"|robots|ads|security|runtime|packages|apt|[^/]+\.egg-info/[^/]+)\.txt\Z"
)
_SEAL = "<!-- written by ledger, sha256 "


def why_not_fixed(source: SourceText) -> str | None:
    """What keeps a whole file from being fixed, in words that follow "it"."""
    path = real_path(Path(source.path))
    name = path.as_posix().lower()
    if not name.endswith(_PAGES) or _FOR_PROGRAMS.search(name):
        return "is not Markdown, HTML or plain text, so its prose cannot be told from the rest"
    is_built = any(_holds_output(folder, path) for folder in path.parents)
    if is_built or source.text.rstrip().rpartition("\n")[2].startswith(_SEAL):
        return "was written by ledger; fix its source"
    return None


def anchors_around(paths: Iterable[str]) -> frozenset[str]:
    """The anchors that these files, those beside them and the rest of their repository point to."""
    folders = {real_path(Path(path)).parent for path in paths}
    files: set[Path] = set()
    for root, whole in {_surroundings(folder) for folder in folders}:
        entries = walk(root, _is_in_site if whole else lambda entry: not entry.is_folder)
        files.update(e.path for e in entries if e.name.lower().endswith(_MAY_LINK))
    anchors: set[str] = set()
    for file in files:
        with suppress(UsageError, Refusal):
            anchors |= anchors_in(read_bytes(file).decode(errors="replace"))
    return frozenset(anchors)


def _surroundings(folder: Path) -> tuple[Path, bool]:
    """The repository that holds a folder, or else the folder, and whether it is a repository."""
    root = next((each for each in (folder, *folder.parents) if _has(each, ".git")), None)
    return root or folder, bool(root)


def _is_in_site(entry: Visit) -> bool:
    name = entry.path.name
    return not entry.is_folder or name == ".github" or not name.startswith(".")


def _holds_output(folder: Path, file: Path) -> bool:
    """Whether the folder is a package, or has a manifest that lists the file."""
    return _has(folder, IDENTITY) or file.relative_to(folder).as_posix() in _listed_in(folder)


@lru_cache(maxsize=256)
def _listed_in(folder: Path) -> frozenset[str]:
    listed: set[str] = set()
    for manifest in folder.glob(".ledger-*.json"):
        # A user's baseline, say, may have a name like a manifest's.
        with suppress(UsageError, Refusal, ValueError, LookupError, TypeError, RecursionError):
            listed.update(json.loads(read_bytes(manifest))["files"])
    return frozenset(listed)


def _has(folder: Path, name: str) -> bool:
    return os.path.lexists(folder / name)
