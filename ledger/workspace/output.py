"""Bringing a folder of packages up to date, without losing anything that we did not write."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Literal

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import sha256
from ledger.model.files import File
from ledger.workspace.manifest import Manifest, read_manifest
from ledger.workspace.swap import exclusive, swap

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
        inside = {f"{at}/{name}": file for at, files in packed for name, file in files.items()}
        return {**inside, **self.extras}

    @cached_property
    def manifest(self) -> Manifest:
        packages = {at: _hashes(files) for at, files in sorted(self.packages.items())}
        return Manifest(self.family, packages, _hashes(self.extras))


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
            elif not _holds(path, wanted):
                changes[name] = "changed"
        return changes

    def require_safe(self, *, force: bool) -> None:
        """Refuse to replace another's package or, without `force`, a file edited by hand."""
        if foreign := list(self._foreign_packages()):
            _refuse(foreign, "move it away, or change package_name in family.yaml")
        if not force and (edits := list(self._edits())):
            _refuse(edits, "make the change in the source, then pass --force to discard this copy")

    def apply(self) -> None:
        manifest, path = self.output.manifest, self.folder / self.output.manifest.name
        entries = sorted({self._entry_of(name) for name in self.changes})
        recorded = path.read_bytes() if path.exists() else None
        if recorded != (manifest.encode() if self.output.files else None):
            entries.append(manifest.name)
        if entries:
            swap(self.folder, entries, partial(self._stage, set(entries)))
        for parent in {PurePosixPath(entry).parent for entry in entries} - {PurePosixPath()}:
            with suppress(OSError):  # It stays unless it is empty.
                (self.folder / parent).rmdir()

    def _foreign_packages(self) -> Iterator[str]:
        for at in sorted(self._packages):
            path = self.folder / at
            if path.is_symlink() or path.is_file():
                yield f"{path.as_posix()} is a link or a file, which ledger did not write"
            elif at not in self.recorded.packages and path.is_dir() and any(path.iterdir()):
                yield f"{path.as_posix()} exists, and this family did not write it"

    def _edits(self) -> Iterator[str]:
        hashes = self.recorded.hashes
        for name, change in self.changes.items():
            path, wanted = self.folder / name, self.output.files.get(name)
            if change == "added":
                if link := next(filter(Path.is_symlink, self._folders_above(name)), None):
                    yield f"{link.as_posix()} has been replaced by a link"
            elif name not in hashes:
                yield f"{path.as_posix()} exists, and ledger did not write it"
            elif (
                path.is_symlink() or not path.is_file() or sha256(path.read_bytes()) != hashes[name]
            ):
                origin = f"; its source is {wanted.path}" if wanted and wanted.path else ""
                yield f"{path.as_posix()} was edited by hand{origin}"

    def _stage(self, entries: set[str], stage: Path) -> None:
        for name, file in self.output.files.items():
            if self._entry_of(name) in entries:
                write_file(stage / name, file)
        if self.output.files:
            write_file(stage / self.output.manifest.name, File("", self.output.manifest.encode()))
        ours = {*self.recorded.hashes, *self.output.files}
        for at in entries & self._packages:
            for path in _files_under(self.folder / at):
                name = path.relative_to(self.folder).as_posix()
                if name not in ours and not os.path.lexists(stage / name):
                    (stage / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(path, stage / name, follow_symlinks=False)

    @cached_property
    def _packages(self) -> set[str]:
        return {*self.output.packages, *self.recorded.packages}

    def _entry_of(self, name: str) -> str:
        """What is swapped for this file: its whole package, so that no host sees half of one."""
        above = (parent.as_posix() for parent in PurePosixPath(name).parents)
        return next((folder for folder in above if folder in self._packages), name)

    def _folders_above(self, name: str) -> list[Path]:
        return [self.folder / parent for parent in PurePosixPath(name).parents[:-1]]


def write_output(folder: Path, output: Output, *, force: bool = False) -> Update:
    try:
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


def _holds(path: Path, file: File) -> bool:
    status = path.lstat()
    same_mode = os.name == "nt" or bool(status.st_mode & stat.S_IXUSR) == file.executable
    return stat.S_ISREG(status.st_mode) and same_mode and path.read_bytes() == file.data


def _files_under(folder: Path) -> Iterator[Path]:
    """Every file and link. Unlike `walk` it skips nothing, since what it misses is lost."""
    for path in folder.iterdir() if folder.is_dir() else ():
        if path.is_dir() and not path.is_symlink():
            yield from _files_under(path)
        else:
            yield path


def _hashes(files: Mapping[str, File]) -> dict[str, str]:
    return {name: sha256(files[name].data) for name in sorted(files)}


def _refuse(conflicts: list[str], help: str) -> None:
    conflicts = list(dict.fromkeys(conflicts))
    shown, more = conflicts[:_MOST_CONFLICTS], len(conflicts) - _MOST_CONFLICTS
    lines = [*shown, f"and {more} more"] if more > 0 else shown
    raise UsageError("\n       ".join([*lines, "Nothing was changed."]), help)
