"""The disk and git, as checks see them. Each is asked only when a check needs it, and once."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from ledger.checks.tree import Revision, Tree
from ledger.engine.base.spans import SourceText
from ledger.model.files import File
from ledger.model.package import with_folders
from ledger.workspace.changes import Changes
from ledger.workspace.git import GitError, git, names

#: Older commits are not searched.
MAX_COMMITS = 10_000

_ENTRY = re.compile(
    r":\d+ \d+ \w+ (?P<blob>\w+) (?:R\d+\0(?P<old>[^\0]+)|\w)\0(?P<name>[^\0]+)\0|(?P<commit>\w+)\0"
)


class Disk(Tree):
    """The real tree."""

    def __init__(self, changes: Changes | None = None, *, export: Path | None = None) -> None:
        """With `export`, a copy of the merge base of `changes`, it answers for that copy."""
        self._changes, self._export = changes, export
        self._names = cache(_names)
        self._past = cache(self._log)
        self._texts = lru_cache(maxsize=256)(self._read_blobs)
        self._ignored: dict[str, bool] = {}
        #: Whether the past of a shallow clone was asked for.
        self.lacks_history = False

    def spelling(self, path: str) -> str | None:
        folder, name = posixpath.split(posixpath.normpath(path))
        if not name:
            return folder
        if path.count("/") > 200 or not (parent := self.spelling(folder)):
            return None
        names = self._names(parent)
        if names is None:
            return posixpath.join(parent, name)
        found = names.get(name) or names.get(name.casefold())
        return found and posixpath.join(parent, found)

    def names(self, folder: str) -> set[str]:
        return set((self._names(folder) or {}).values())

    def is_ignored(self, path: str) -> bool:
        return bool(self.ignored_among([path]))

    def ignored_among(self, paths: Sequence[str]) -> set[str]:
        by_folder: dict[Path, list[str]] = defaultdict(list)
        for path in set(paths).difference(self._ignored):
            folder = next(filter(os.path.isdir, Path(posixpath.normpath(path)).parents))
            if self._export and folder.is_relative_to(self._export):
                folder = self._export
            by_folder[folder].append(path)
        for folder, inside in by_folder.items():
            self._ignored.update(self._check_ignore(folder, inside))
        return {path for path in paths if self._ignored[path]}

    def why_unrunnable(self, path: str) -> str | None:
        file = Path(path)
        with suppress(OSError, ValueError):
            # Windows has no run bit to look at.
            if os.name == "nt" or not file.is_file():
                return None
            if not file.stat().st_mode & 0o111:
                return "has no run bit"
            with file.open("rb") as stream:
                first = stream.readline(200)
            if first and not first.startswith(b"#!") and file.suffix in (".py", ".js", ".mjs"):
                return "has no `#!` line"
        return None

    def past(self, project: str) -> Mapping[str, Sequence[Revision]]:
        return self._past(project)

    def texts(self, project: str, revisions: Sequence[Revision]) -> list[str]:
        return self._texts(project, tuple(revisions))

    def before_change(self, path: str) -> SourceText | None:
        changes = None if self._export else self._changes
        return changes.old_text(path) if changes and changes.touches(path) else None

    def _read_blobs(self, project: str, revisions: tuple[Revision, ...]) -> list[str]:
        request = "".join(f"{revision.blob}\n" for revision in revisions).encode()
        try:
            output = self._git(project, "cat-file", "--batch", stdin=request)
        except GitError:
            return [""] * len(revisions)
        texts, position = [], 0
        for _ in revisions:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            end = start + (int(size) if size.isdigit() else 0)
            texts.append(output[start:end].decode("utf-8-sig", "replace"))
            position = end + size.isdigit()
        return texts

    def _log(self, project: str) -> dict[str, list[Revision]]:
        """Each file's revisions. None for a shallow clone, in which every file would seem new."""
        newest = self._changes.base if self._changes and self._export else "HEAD"
        form = "--raw", "-z", "--no-abbrev", "-M100%", "--format=%h", "--no-show-signature"
        log = ""
        with suppress(GitError):
            is_repository = Path(project, ".git").exists()
            if is_repository and self._is_shallow(project):
                self.lacks_history = True
            elif is_repository:
                log = os.fsdecode(self._git(project, "log", f"-{MAX_COMMITS}", *form, newest, "--"))
        past: dict[str, list[Revision]] = defaultdict(list)
        renamed: dict[str, str] = {}
        commit, age = "", -1
        for entry in _ENTRY.finditer(log):
            if entry["commit"]:
                commit, age = entry["commit"][:8], age + 1
                continue
            name = renamed.get(entry["name"], entry["name"])
            if entry["old"]:
                renamed[entry["old"]] = name
                past.setdefault(f"{project}/{entry['old']}", [])
            else:
                past[f"{project}/{name}"].append(Revision(commit, age, entry["blob"]))
        return dict(past)

    def _is_shallow(self, project: str) -> bool:
        return self._git(project, "rev-parse", "--is-shallow-repository").strip() == b"true"

    def _check_ignore(self, folder: Path, paths: list[str]) -> dict[str, bool]:
        asked = {path: os.path.relpath(path, folder) for path in paths}
        # A pattern that ends in a slash matches only what is known to be a folder.
        request = os.fsencode("".join(f"{name}\0{name}/x\0" for name in asked.values()))
        found: set[str] = set()
        with suppress(GitError):
            found.update(
                names(self._git(str(folder), "check-ignore", "-z", "--stdin", stdin=request))
            )
        return {path: name in found or f"{name}/x" in found for path, name in asked.items()}

    def _git(self, folder: str, *arguments: str, stdin: bytes = b"") -> bytes:
        here = self._changes.repository.root if self._changes and self._export else Path(folder)
        # A partial clone must not go to the network for an old text.
        return git(here, *arguments, stdin=stdin, success=1, env={"GIT_NO_LAZY_FETCH": "1"})


class Planned(Tree):
    """What a build will write, over what is there: in place, a plugin has files of the user's."""

    def __init__(self, folder: str, files: Mapping[str, File]) -> None:
        self._files = {posixpath.join(folder, name): file for name, file in files.items()}
        self._paths = with_folders(self._files)
        self._disk = Disk()

    def spelling(self, path: str) -> str | None:
        path = posixpath.normpath(path)
        return path if path in self._paths else self._disk.spelling(path)

    def names(self, folder: str) -> set[str]:
        planned = (posixpath.split(path) for path in self._paths)
        return {name for parent, name in planned if parent == folder} | self._disk.names(folder)

    def why_unrunnable(self, path: str) -> str | None:
        if file := self._files.get(path):
            return self._disk.why_unrunnable(file.path) if file.path else None
        return self._disk.why_unrunnable(path)


def _names(folder: str) -> dict[str, str] | None:
    """The names in a folder, as they are and without case. None if it is closed to us."""
    try:
        names = os.listdir(folder)  # noqa: PTH208
    except PermissionError:
        return None
    except OSError:
        names = []
    return {name.casefold(): name for name in names} | {name: name for name in names}
