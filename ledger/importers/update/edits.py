"""What people have done to a folder of built skills since it was built."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ledger.diffs import merged
from ledger.engine.base.files import SKILL_FILE
from ledger.importers.adopt.originals import read_files
from ledger.model.files import File
from ledger.model.package import Package
from ledger.workspace.git import GitError, git
from ledger.workspace.linting.survey import SkillFolder
from ledger.workspace.output.manifest import is_as_written, path_in
from ledger.workspace.source import read_file

#: How many of a file's commits are searched for the version that was built.
_HISTORY = 20


@dataclass(frozen=True, eq=False)
class Edit:
    """A file of a package that a person has changed, added or deleted."""

    package: Package
    #: The package's folder in the output, and the file's path inside that.
    at: str
    name: str
    #: What is there now, and what the source is to build. None if it is deleted.
    found: File | None
    wanted: File | None
    #: Why it cannot be carried, where that is clear from the start.
    obstacle: str | None = None

    @property
    def path(self) -> str:
        return path_in(self.at, self.name)

    @property
    def built(self) -> File | None:
        """What the source builds now."""
        return self.package.files.get(self.name)


@dataclass
class Inspection:
    """A folder, set against the packages of a source and the hashes of its last build."""

    folder: Path
    edits: list[Edit] = field(default_factory=list)
    #: By folder, the packages whose `SKILL.md` is gone.
    deleted: dict[str, Package] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)

    def add(
        self, at: str, package: Package, hashes: Mapping[str, str], skill: SkillFolder | None
    ) -> None:
        if hashes and not os.path.lexists(self.folder / at / SKILL_FILE):
            self.deleted[at] = package
        else:
            self._compare(at, package, hashes, skill.files if skill else {})

    def add_plugin(
        self,
        plugin: Package,
        shipped: Mapping[str, File],
        hashes: Mapping[str, str],
        found: Mapping[str, Path],
    ) -> None:
        """Compare a plugin's own files.

        `shipped` has what a build adds to them, and `hashes` its archives too.
        """
        start = len(self.edits)
        own = {name: hash for name, hash in hashes.items() if name in plugin.files}
        found = {name: path for name, path in found.items() if name in own or name not in hashes}
        self._compare(".", plugin, own, found)
        for number, edit in enumerate(self.edits[start:], start):
            if shipped.get(edit.name, edit.built) != edit.built:
                why = "a build adds to this file, so it cannot tell which lines are yours"
                self.edits[number] = replace(edit, obstacle=why)

    def _compare(
        self, at: str, package: Package, hashes: Mapping[str, str], found: Mapping[str, Path]
    ) -> None:
        for name, recorded in hashes.items():
            self.edits += self._changed(Edit(package, at, name, None, None), recorded)
        unlisted = {name: path for name, path in found.items() if name not in hashes}
        for name, file in read_files(unlisted, self.left_out).items():
            built = package.files.get(name)
            is_other = built and built.data != _as_built(file, built).data
            obstacle = "the source has another version, and no build here says which is newer"
            if hashes or is_other or not built:
                self.edits.append(
                    Edit(package, at, name, file, file, obstacle if is_other else None)
                )

    def _changed(self, edit: Edit, recorded: str) -> Iterator[Edit]:
        path, built = self.folder / edit.path, edit.built
        is_current = built is not None and is_as_written(built.data, recorded)
        if not os.path.lexists(path):
            if built:
                yield replace(edit, obstacle=None if is_current else "its source has changed too")
            return
        if path.is_symlink() or not path.is_file():
            yield replace(edit, obstacle="it has become a link or a folder")
            return
        found = read_file(path)
        edit = replace(edit, found=found)
        if is_as_written(found.data, recorded):
            # A lost run bit is more often a zip's doing than a person's.
            if built and found.executable and not built.executable:
                yield replace(edit, wanted=replace(built, executable=True))
        elif not built:
            yield replace(edit, obstacle="the source no longer has this file")
        elif (wanted := _as_built(found, built)).data == built.data or is_current:
            yield replace(edit, wanted=wanted)
        elif both := _with_both_changes(path, recorded, wanted, built):
            yield replace(edit, wanted=both)
        else:
            yield replace(edit, obstacle="its source has changed too since the last build")


def _as_built(found: File, built: File) -> File:
    """The file without what an editor or git does unasked: line endings, a BOM, a lost run bit."""
    data = found.data
    if b"\0" not in data and b"\n" in built.data:
        data = data if b"\r" in built.data else data.replace(b"\r\n", b"\n")
        data = data if built.data.startswith(BOM_UTF8) else data.removeprefix(BOM_UTF8)
    return File(found.path, data, found.executable or built.executable)


def _with_both_changes(path: Path, recorded: str, edited: File, built: File) -> File | None:
    """The edit merged with the source's changes, if git has the version that both began from."""
    with suppress(GitError, UnicodeDecodeError):
        log = "rev-list", f"--max-count={_HISTORY}", "HEAD", "--", f":(literal){path.name}"
        for commit in git(path.parent, *log).decode().split():
            base = git(path.parent, "cat-file", "blob", f"{commit}:./{path.name}", success=128)
            if is_as_written(base, recorded):
                text = merged(base.decode(), [edited.data.decode(), built.data.decode()])
                return None if text is None else replace(edited, data=text.encode())
    return None
