"""`git:REF:PATH`: a folder as a commit held it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.workspace.git import GitError, Repository

PREFIX = "git:"


@dataclass(frozen=True)
class Checkout:
    """A temporary copy of a commit's tree, and one folder in it."""

    repository: Repository
    commit: str
    tree: Path
    folder: Path

    def copy_of(self, path: Path) -> Path:
        """Where a path of the working tree stands in the copy."""
        name = self.repository.name_of(path)
        return path if name is None else self.tree / name


@contextmanager
def checked_out(spec: str, base: Path) -> Iterator[Checkout]:
    """The revision that `git:REF:PATH` names. PATH is from `base`, or else from the top."""
    ref, _, path = (part.strip() for part in spec.removeprefix(PREFIX).partition(":"))
    if not (ref and path):
        raise UsageError(f"`{spec}` is not git:REF:PATH", "write one such as git:HEAD:skills/notes")
    try:
        repository = Repository.at(base)
    except GitError as error:
        raise UsageError(f"`{spec}` needs a git repository, and {error.message}") from None
    if not (commit := repository.commit(ref)):
        raise UsageError(f"git does not know `{ref}`", _how_to_get(repository, ref))
    with repository.exported(commit) as tree:
        try:
            yield Checkout(repository, commit, tree, _folder(repository, tree, base, path, ref))
        except LedgerError as error:
            # The copy's path is of no use to anyone.
            message = error.message.replace(f"{tree.as_posix()}/", f"{PREFIX}{ref}:")
            raise type(error)(message, error.help) from None


def _folder(repository: Repository, tree: Path, base: Path, path: str, ref: str) -> Path:
    # Links are left for the copy to follow, since today's may lead elsewhere.
    places = (Path(os.path.normpath(start / path)) for start in (base.resolve(), repository.root))
    for place in places:
        if place.is_relative_to(repository.root):
            copy = tree / place.relative_to(repository.root)
            if copy.exists():
                return copy
    raise UsageError(f"`{ref}` has no {path}", "name a folder that was committed")


def _how_to_get(repository: Repository, ref: str) -> str:
    if repository.commit(remote := f"origin/{ref}"):
        return f"did you mean `{remote}`?"
    if repository.is_shallow:
        return "this is a shallow clone; run `git fetch --unshallow`"
    return "name a branch, a tag or a commit"
