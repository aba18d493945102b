"""What git knows of a working tree: what it ignores, and what it held at a commit."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ledger.engine.base.errors import UsageError, describe
from ledger.engine.base.spans import LINE_BREAK
from ledger.engine.base.walker import real_path

#: Git sets these for a hook, and they hold only in the folder where the hook started.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_DIFF_OPTS")
_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


class GitError(UsageError):
    """Git is missing, or refused a command."""


def git(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    success: int = 0,
    env: Mapping[str, str] | None = None,
) -> bytes:
    """What a git command prints. Exit codes up to `success` are no failure."""
    inherited = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    try:
        done = subprocess.run(
            # A repository's settings can name a monitor, which is a program of the user's.
            ["git", "--no-optional-locks", "-c", "core.fsmonitor=", *arguments],
            cwd=folder,
            env={**inherited, **(env or {})},
            input=stdin,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise GitError(f"cannot run git ({describe(error)})") from None
    if not 0 <= done.returncode <= success:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise GitError(f"git says: {said.removeprefix('fatal: ')}")
    return done.stdout


def names(output: bytes) -> list[str]:
    """The fields of what a command prints with `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def ignored_in(folder: Path) -> list[str]:
    """What git ignores in a folder, by path from it. Nothing, if it ignores the folder itself."""
    listing = "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
    try:
        found = [name.rstrip("/") for name in names(git(folder, *listing))]
    except GitError:
        return []
    return [] if "." in found else found


def checks_out_crlf(folder: Path) -> bool:
    """Whether git gives text files CRLF here."""
    try:
        return git(folder, "config", "--get", "core.autocrlf").strip().lower() == b"true"
    except GitError:
        return False


class Hunk(NamedTuple):
    """Lines of an old text, and those that stand in their place. Both count from 1."""

    old: range
    new: range


def hunks(old: str, new: str) -> list[Hunk]:
    """Where two texts differ in more than their line endings."""
    with TemporaryDirectory() as folder:
        for name, text in (("old", old), ("new", new)):
            lines = LINE_BREAK.sub("\n", text).removesuffix("\n") + "\n"
            Path(folder, name).write_bytes(lines.encode(errors="replace"))
        plain = "--text", "--no-color", "--no-ext-diff", "--no-textconv", "--inter-hunk-context=0"
        patch = git(Path(folder), "diff", "--no-index", "-U0", *plain, "old", "new", success=1)
    return [Hunk(_lines(m[1], m[2]), _lines(m[3], m[4])) for m in _HUNK.finditer(patch)]


def _lines(start: bytes, count: bytes | None) -> range:
    # Git numbers an empty stretch by the line before it.
    first = int(start) + (count == b"0")
    return range(first, first + int(count or 1))


@dataclass(frozen=True)
class Repository:
    """A working tree. A *name* is a path from its root, with `/`."""

    root: Path

    @classmethod
    def at(cls, folder: Path) -> Repository:
        """The repository that holds a folder. Raises `GitError` if none does."""
        top = git(folder, "rev-parse", "--show-toplevel")
        return cls(real_path(Path(os.fsdecode(top).rstrip("\r\n"))))

    def name_of(self, path: str | Path) -> str | None:
        """The name of the file that a path leads to, or None if that is outside."""
        real = real_path(Path(path))
        return real.relative_to(self.root).as_posix() if real.is_relative_to(self.root) else None

    def commit(self, ref: str) -> str | None:
        """The commit that a branch, tag or other ref stands for."""
        verify = "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"
        return git(self.root, *verify, success=128).decode().strip() or None

    def merge_base(self, commit: str) -> str | None:
        """The latest commit in the history of both this one and HEAD."""
        return git(self.root, "merge-base", commit, "HEAD", success=128).decode().strip() or None

    @property
    def is_shallow(self) -> bool:
        return git(self.root, "rev-parse", "--is-shallow-repository").strip() == b"true"

    def files(self, commit: str) -> list[str]:
        """The names of a commit's files, links and submodules."""
        return names(git(self.root, "ls-tree", "-r", "-z", "--name-only", commit))

    def changed(self, commit: str) -> dict[str, str]:
        """Each tracked file that differs from a commit, with the name that it had there."""
        listing = "diff", "--name-status", "-z", "--find-renames", "--no-ext-diff", commit, "--"
        fields, found = iter(names(git(self.root, *listing))), {}
        for status in fields:
            old = next(fields)
            found[next(fields) if status[0] in "RC" else old] = old
        return found

    def untracked(self) -> list[str]:
        """The names of the files that git neither tracks nor ignores."""
        return names(git(self.root, "ls-files", "-z", "--others", "--exclude-standard"))

    def read(self, commit: str, name: str) -> bytes:
        return git(self.root, "cat-file", "blob", f"{commit}:{name}")

    @contextmanager
    def exported(self, commit: str) -> Iterator[Path]:
        """A temporary copy of a commit's tree, in a folder with the repository's own name."""
        with TemporaryDirectory(prefix="ledger-base-") as folder:
            tree = real_path(Path(folder)) / "tree" / self.root.name
            # Whatever looks for the top of a repository must find it here too.
            (tree / ".git").mkdir(parents=True)
            env = {"GIT_INDEX_FILE": f"{folder}/index", "GIT_LFS_SKIP_SMUDGE": "1"}
            for command in (["read-tree", commit], ["checkout-index", "-a", f"--prefix={tree}/"]):
                git(self.root, "-c", "core.splitIndex=false", *command, env=env)
            yield tree
