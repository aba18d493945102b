"""Bringing a folder of packages up to date, without losing anything that we did not write."""

from __future__ import annotations

import os
import shlex
import stat
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from ledger.engine.base.contract import IDENTITY
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import SKILL_FILE, sha256
from ledger.engine.package.launcher import LITTER
from ledger.model.files import File
from ledger.workspace.git import checks_out_crlf
from ledger.workspace.output.manifest import (
    Manifest,
    is_as_written,
    path_in,
    read_manifest,
    stored_manifest,
    written_packages,
)
from ledger.workspace.output.swap import exclusive, folders_above, swap

ChangeKind = Literal["added", "changed", "removed"]
_MOST_CONFLICTS = 10


@dataclass(frozen=True)
class Output:
    """All that a family wants in a folder. An empty one uninstalls it."""

    family: str
    packages: Mapping[str, Mapping[str, File]] = field(default_factory=dict)
    #: Files outside any package.
    extras: Mapping[str, File] = field(default_factory=dict)

    @cached_property
    def files(self) -> dict[str, File]:
        packed = self.packages.items()
        inside = {path_in(at, name): file for at, files in packed for name, file in files.items()}
        return {**inside, **self.extras}


@dataclass(frozen=True)
class Update:
    """The changes that turn what a folder holds into what a family wants there."""

    folder: Path
    output: Output
    recorded: Manifest

    @classmethod
    def plan(cls, folder: Path, output: Output) -> Update:
        if folder.exists() and not folder.is_dir():
            raise UsageError(f"{folder.as_posix()} is a file, not a folder")
        return cls(folder, output, read_manifest(folder, output.family))

    @cached_property
    def changes(self) -> dict[str, ChangeKind]:
        changes: dict[str, ChangeKind] = {}
        for name in sorted({*self.output.files, *self.recorded.hashes}):
            path, wanted = self.folder / name, self.output.files.get(name)
            if not os.path.lexists(path):
                if wanted:
                    changes[name] = "added"
            elif not wanted:
                changes[name] = "removed"
            elif not self._holds(name, wanted):
                changes[name] = "changed"
        return changes

    @cached_property
    def manifest(self) -> Manifest:
        """What to record. A file that stays keeps its hash, whichever line endings git gave it."""

        def hashes(at: str, files: Mapping[str, File]) -> dict[str, str]:
            return {name: hash_of(path_in(at, name), files[name].data) for name in sorted(files)}

        def hash_of(name: str, data: bytes) -> str:
            stays = name not in self.changes and is_as_written(data, self._hashes.get(name))
            return self._hashes[name] if stays else sha256(data)

        packages = {at: hashes(at, files) for at, files in sorted(self.output.packages.items())}
        return Manifest(self.output.family, packages, hashes(".", self.output.extras))

    @property
    def is_misrecorded(self) -> bool:
        """Whether there is a manifest, and it does not list what is wanted."""
        exists = (self.folder / self.manifest.name).exists()
        return exists and stored_manifest(self.folder, self.output.family) != self.manifest

    def require_safe(self, *, force: bool) -> None:
        """Refuse to replace another's package or, without `force`, a file edited by hand."""
        if foreign := list(self._foreign_packages()):
            _refuse(foreign, "move it away, or change package_name in family.yaml")
        if obstacles := list(self._obstacles()):
            _refuse(obstacles, "move it away")
        if not force and (edits := list(self._edits())):
            update = f"ledger adopt {shlex.quote(self.folder.as_posix())} --update"
            _refuse(edits, f"`{update}` carries an edit into the source; --force discards it")

    def apply(self) -> None:
        names = sorted(self.changes, key=self._turn)
        manifest, path = self.manifest, self.folder / self.manifest.name
        recorded = path.read_bytes().replace(b"\r\n", b"\n") if path.exists() else None
        if recorded != (manifest.encode() if self.output.files else None):
            names.append(manifest.name)
        if names:
            swap(self.folder, names, self._stage)

    def _turn(self, name: str) -> int:
        """When a file is swapped. Hosts find a skill by its `SKILL.md`: first out, and last in."""
        is_page = name.rpartition("/")[2] == SKILL_FILE
        if self.changes[name] == "removed":
            return 0 if is_page else 1
        return 3 if is_page else 2

    def _holds(self, name: str, wanted: File) -> bool:
        path = self.folder / name
        mode = path.lstat().st_mode
        same_mode = os.name == "nt" or bool(mode & stat.S_IXUSR) == wanted.executable
        if not (stat.S_ISREG(mode) and same_mode):
            return False
        if (data := path.read_bytes()) == wanted.data:
            return True
        # Git may have changed its line endings, which only a gate's own hashes would mind.
        gated = any(f"{above}/{IDENTITY}" in self.output.files for above in folders_above([name]))
        recorded = self._hashes.get(name)
        if gated or not is_as_written(data, recorded):
            return False
        # Or those of its source alone, where `.gitattributes` keeps a built script at LF.
        with_lf = wanted.data.replace(b"\r\n", b"\n")
        is_unchanged = recorded == sha256(wanted.data)
        return is_unchanged or (recorded == sha256(with_lf) and self._git_adds_crlf)

    @cached_property
    def _git_adds_crlf(self) -> bool:
        return checks_out_crlf(self.folder)

    def _foreign_packages(self) -> Iterator[str]:
        for at in sorted(self._packages):
            path = self.folder / at
            if (path.is_symlink() and at != ".") or path.is_file():
                yield f"{path.as_posix()} is a link or a file, which ledger did not write"
            elif not self._is_ours(at) and any(_files_under(path, litter=False)):
                yield f"{path.as_posix()} exists, and this family did not write it"

    def _is_ours(self, at: str) -> bool:
        """Whether we wrote a package, or can take it over since we would replace nothing in it."""
        if at in self.recorded.packages:
            return True
        changes = {name: self.changes.get(path_in(at, name)) for name in self.output.packages[at]}
        is_same = changes.get(SKILL_FILE, "added") is None and "changed" not in changes.values()
        return is_same and at not in self._written_by_any

    def _obstacles(self) -> Iterator[str]:
        """What stands where a folder must be, and folders that stand where a file must be."""
        for name in folders_above(self.changes):
            path = self.folder / name
            if path.is_symlink() and self._packages.intersection(folders_above([name])):
                yield f"{path.as_posix()} has been replaced by a link"
            elif os.path.lexists(path) and not path.is_dir() and name not in self._hashes:
                yield f"{path.as_posix()} is your file, and the package needs a folder there"
        for name in self.changes:
            inside = (file.relative_to(self.folder) for file in _files_under(self.folder / name))
            if any(file.as_posix() not in self._hashes for file in inside):
                yield f"{(self.folder / name).as_posix()} is your folder, where ledger keeps a file"

    def _edits(self) -> Iterator[str]:
        for name, change in self.changes.items():
            path, wanted = self.folder / name, self.output.files.get(name)
            if change == "added":
                above = (self.folder / parent for parent in folders_above([name]))
                if link := next(filter(Path.is_symlink, above), None):
                    yield f"{link.as_posix()} has been replaced by a link"
            elif any(_files_under(path)):
                continue  # A folder of our own files, which give way to one of its name.
            elif name not in self._hashes:
                yield f"{path.as_posix()} exists, and ledger did not write it"
            elif not (_is_plain(path) and is_as_written(path.read_bytes(), self._hashes[name])):
                origin = f"; its source is {wanted.path}" if wanted and wanted.path else ""
                yield f"{path.as_posix()} was edited by hand{origin}"

    def _stage(self, stage: Path) -> None:
        for name in self.changes.keys() & self.output.files.keys():
            _write_like(stage / name, self.output.files[name], self.folder / name)
        if self.output.files:
            write_file(stage / self.manifest.name, File("", self.manifest.encode()))

    @cached_property
    def _packages(self) -> set[str]:
        return {*self.output.packages, *self.recorded.packages}

    @cached_property
    def _written_by_any(self) -> set[str]:
        return set(written_packages(self.folder))

    @cached_property
    def _hashes(self) -> dict[str, str]:
        return self.recorded.hashes


def write_output(folder: Path, output: Output, *, force: bool = False) -> Update:
    try:
        # What cannot be planned is refused before the lock makes the folder.
        Update.plan(folder, output)
        with exclusive(folder):
            update = Update.plan(folder, output)
            update.require_safe(force=force)
            update.apply()
    except OSError as error:
        raise UsageError(f"cannot write to {folder.as_posix()}: {error.strerror}") from None
    return update


def write_file(path: Path, file: File) -> None:
    """Write a new file. It is not atomic, so use it in a folder that nobody reads yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    opener = partial(os.open, mode=0o777 if file.executable else 0o666)
    with open(path, "xb", opener=opener) as stream:
        stream.write(file.data)


def replace_files(folder: Path, files: Mapping[str, File | None]) -> None:
    """Write these files and remove those that are None: all, or none. The caller holds the lock."""

    def prepare(stage: Path) -> None:
        for name, file in files.items():
            if file:
                _write_like(stage / name, file, folder / name)

    if files:
        swap(folder, sorted(files, key=lambda name: files[name] is not None), prepare)


def _write_like(path: Path, file: File, old: Path) -> None:
    write_file(path, file)
    if _is_plain(old):
        path.chmod(_kept_mode(old, executable=file.executable))


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _kept_mode(path: Path, *, executable: bool) -> int:
    """The mode that a file has now, with the run bits that its next version needs."""
    mode = stat.S_IMODE(path.stat().st_mode)
    if executable == bool(mode & stat.S_IXUSR):
        return mode
    return mode | (mode & 0o444) >> 2 if executable else mode & ~0o111


def _files_under(folder: Path, *, litter: bool = True) -> Iterator[Path]:
    """Every file and link. Unlike `walk` it skips nothing of the user's, not even `.git`."""
    if not folder.is_dir() or folder.is_symlink():
        return
    for path in folder.iterdir():
        if litter or not LITTER.fullmatch(path.name):
            is_folder = path.is_dir() and not path.is_symlink()
            yield from _files_under(path, litter=litter) if is_folder else [path]


def _refuse(conflicts: list[str], help: str) -> None:
    conflicts = list(dict.fromkeys(conflicts))
    shown, more = conflicts[:_MOST_CONFLICTS], len(conflicts) - _MOST_CONFLICTS
    lines = [*shown, f"and {more} more"] if more > 0 else shown
    raise UsageError("\n".join([*lines, "Nothing was changed."]), help)
