"""What a git merge leaves in a folder: conflict markers, and the versions that it began from."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ledger.workspace.git import GitError, git

_MARKER = re.compile(rb"(?:([<|>])\1{6,}(?: .*)?|={7,})\r?\n?")
#: The sides to which the lines after each marker belong. Those after `|` are the common ancestor's.
_SIDES = {b"<": (0,), b"|": (), b"=": (1,), b">": (0, 1)}
_NEXT = {b"<": b"|=", b"|": b"=", b"=": b">", b">": b"<"}
_INCOMING = ("MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD")


def sides(data: bytes) -> list[bytes]:
    """A file with its conflicts settled our way, and their way. Empty if it has none."""
    if b"<<<<<<<" not in data:
        return []
    kept: tuple[list[bytes], list[bytes]] = ([], [])
    last, conflicts = b">", 0
    for line in data.splitlines(keepends=True):
        if _MARKER.fullmatch(line) and line[:1] in _NEXT[last]:
            last = line[:1]
            conflicts += last == b">"
        else:
            for side in _SIDES[last]:
                kept[side].append(line)
    return [b"".join(lines) for lines in kept] if conflicts else []


def merged_commits(folder: Path) -> list[str]:
    """The two commits that are being merged here, or that the latest commit merged."""
    with suppress(GitError):
        asked = "".join(f"{ref}\n" for ref in (*_INCOMING, "HEAD^2")).encode()
        answers = git(folder, "cat-file", "--batch-check=%(objecttype)", stdin=asked).splitlines()
        for ref, answer in zip((*_INCOMING, "HEAD^2"), answers, strict=True):
            if answer == b"commit":
                return ["HEAD" if ref in _INCOMING else "HEAD^1", ref]
    return []


def versions(folder: Path, name: str, commits: Sequence[str]) -> list[bytes]:
    """A file as each of the commits has it. `:2` and `:3` are the sides of an open conflict."""
    found = []
    for commit in commits:
        with suppress(GitError):
            found.append(git(folder, "cat-file", "blob", f"{commit}:./{name}"))
    return found


def is_mix_of(data: bytes, parents: Sequence[bytes]) -> bool:
    """Whether a text has no line of its own, and lacks none that its parents agree on."""
    theirs = [set(parent.splitlines()) for parent in parents]
    own = {line for side in sides(data) or [data] for line in side.splitlines()}
    return len(theirs) > 1 and set.intersection(*theirs) <= own <= set.union(*theirs)
