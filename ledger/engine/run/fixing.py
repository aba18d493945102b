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
from ..base.files import read_bytes, sha256, write_atomic
from ..base.spans import SourceText
from ..base.walker import Visit, real_path, walk
from ..markdown.anchors import anchors_in
from .walking import OTHER_MARKUP, PAGE_SUFFIXES

#: Besides pages: menus, redirects and the pages of other markup.
_MAY_LINK = (*PAGE_SUFFIXES, *OTHER_MARKUP, ".yml", ".yaml", ".toml", ".j2", ".jsx", ".tsx")
_SITE_SETTINGS = (
    *("mkdocs.yml", "mkdocs.yaml", "_config.yml", "hugo.toml", "hugo.yaml", "conf.py", "myst.yml"),
    *("docusaurus.config.js", "docusaurus.config.ts"),
)
_FOR_PROGRAMS = re.compile(
    r"(?:^|/)(?:[^/]*(?:requirements|constraints)[^/]*|requirements/[^/]+|cmake\w+|conanfile"
    r"|licen[cs]e|copying|manifest|robots|ads|security|runtime|packages|apt"
    r"|[^/]+\.egg-info/[^/]+)\.txt\Z"
)
_SEAL = "<!-- written by ledger, sha256 "


def why_not_fixed(source: SourceText) -> str | None:
    """What keeps a whole file from being fixed."""
    typed, path = Path(source.path), real_path(Path(source.path))
    name = path.as_posix().lower()
    # A link's suffix picks the reader, and its target's says what the file is.
    is_misread = typed.suffix.lower() != path.suffix.lower()
    if is_misread or not name.endswith(PAGE_SUFFIXES) or _FOR_PROGRAMS.search(name):
        return "prose can be told from the rest only in Markdown, HTML and plain text"
    is_built = any(_holds_output(folder, path) for folder in path.parents)
    if is_built or source.text.rstrip().rpartition("\n")[2].startswith(_SEAL):
        return "what ledger wrote is fixed in its source"
    return None


def write_fixed(fixed: SourceText, made_from: str | None) -> None:
    """Write a text over its file. Raises `UsageError` if the file no longer has this hash."""
    path, data = Path(fixed.path), fixed.encode()
    # Through a link, the same file may have been fixed already.
    with suppress(Refusal):
        if sha256(read_bytes(path)) in (made_from, sha256(data)):
            return write_atomic(path, data)
    raise UsageError(f"cannot fix {fixed.path}: it changed while it was checked", "run this again")


def anchors_around(paths: Iterable[str]) -> frozenset[str]:
    """The anchors that these files, those beside them and the rest of their site point to."""
    folders = {real_path(Path(path)).parent for path in paths}
    walks = [
        *(walk(folder, lambda entry: not entry.is_folder) for folder in folders),
        *(walk(root, _is_in_site) for root in set(map(_site_of, folders)) if root),
    ]
    files = {e.path for entries in walks for e in entries if e.name.lower().endswith(_MAY_LINK)}
    anchors: set[str] = set()
    for file in files:
        with suppress(UsageError, Refusal):
            anchors |= anchors_in(read_bytes(file).decode(errors="replace"))
    return frozenset(anchors)


def _site_of(folder: Path) -> Path | None:
    """The repository that holds a folder, or else the nearest folder with a site's settings."""
    for marks in ([".git"], _SITE_SETTINGS):
        for above in (folder, *folder.parents):
            if any(_has(above, mark) for mark in marks):
                return above
    return None


def _is_in_site(entry: Visit) -> bool:
    name = entry.path.name
    return not entry.is_folder or name == ".github" or not name.startswith(".")


def _holds_output(folder: Path, file: Path) -> bool:
    """Whether the folder is a package, a review that keeps the file, or lists it in a manifest."""
    name = file.relative_to(folder).as_posix()
    is_kept = name.startswith(("original/", "briefs/")) and _has(folder, "run.json")
    return is_kept or _has(folder, IDENTITY) or name in _listed_in(folder)


@lru_cache(maxsize=256)
def _listed_in(folder: Path) -> frozenset[str]:
    listed: set[str] = set()
    for manifest in folder.glob(".ledger-*.json"):
        # A user's baseline, say, may have a name like a manifest's.
        with suppress(UsageError, Refusal, ValueError, LookupError, TypeError, RecursionError):
            record = json.loads(read_bytes(manifest))
            listed.update(
                f"{at}/{name}".removeprefix("./")
                for at in record["packages"]
                for name in record["packages"][at]
            )
            listed.update(record["files"])
    return frozenset(listed)


def _has(folder: Path, name: str) -> bool:
    return os.path.lexists(folder / name)
