"""The files to review: pages, and any other text that a card's `Files` take in."""

import os
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ledger.engine.base.contract import Card
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import STANDARD_INPUT
from ledger.engine.base.walker import Visit, real_path, walk
from ledger.engine.rules.files import applies_to_file
from ledger.engine.run.walking import PAGE_SUFFIXES, unread_note
from ledger.workspace.documents import documents
from ledger.workspace.policy import Policy

#: Git calls a file binary if it has a null byte within this many.
_SNIFFED = 8_000


@dataclass(frozen=True)
class Page:
    path: str
    original: str | None
    #: Whether it is here for a card's `Files` alone. Rules and cards for prose pass it by.
    is_code: bool = False

    def takes(self, card: Card) -> bool:
        return applies_to_file(card.files, self.path) if card.files else not self.is_code


def find_pages(
    paths: Sequence[str],
    policy: Policy,
    globs: Collection[str] = (),
    original: str | None = None,
    *,
    run: Path | None = None,
    out: Path | None = None,
    unchanged: bool = False,
) -> list[Page]:
    """What the paths name or hold and the policy keeps, less what we write to `run` and `out`."""

    def is_code(path: str) -> bool:
        is_page = path == STANDARD_INPUT or path.lower().endswith(PAGE_SUFFIXES)
        return not is_page and applies_to_file(globs, path)

    folders = [path for path in paths if globs and Path(path).is_dir()]
    others = [path for folder in folders for path in _taken_in(Path(folder), globs, policy)]
    unread: set[str] = set()
    if others and original and not Path(original).is_dir():
        raise UsageError(f"{folders[0]} is a folder, so --original must be one; {original} is not")
    files = documents([*paths, *others], policy, original, unread, unchanged=unchanged)
    if unread := {path for path in unread if not policy.changes or policy.changes.touches(path)}:
        print(f"note: {unread_note(unread)}", file=sys.stderr)
    ours = [real_path(folder) for folder in ([run / "prompts", run / "answers"] if run else [])]
    ours += [real_path(out)] if out else []

    def is_ours(path: str) -> bool:
        return path not in paths and any(map(real_path(Path(path)).is_relative_to, ours))

    pages = [
        Page(path, None, is_code=True) if is_code(path) else Page(path, partner)
        for path, partner in files.items()
        if not is_ours(path)
    ]
    if out and (not pages or any(real_path(Path(p)).is_relative_to(real_path(out)) for p in paths)):
        message = f"{out.as_posix()} holds the input, and an input is never changed"
        raise UsageError(message, "give another --out")
    return pages


def _taken_in(folder: Path, globs: Collection[str], policy: Policy) -> Iterator[str]:
    """The text files in a folder that the globs match, in its hidden folders too."""
    for entry in walk(folder, policy.keep(folder, git=policy.config.table is not None)):
        path = entry.path.as_posix()
        if not entry.is_folder and applies_to_file(globs, path) and _is_text(entry):
            yield path


def _is_text(entry: Visit) -> bool:
    """A file that cannot be opened counts as text, so that it is reported."""
    if not os.path.isfile(entry.path):  # noqa: PTH113 (this one never raises)
        return False
    try:
        with entry.path.open("rb") as file:
            return b"\0" not in file.read(_SNIFFED)
    except OSError:
        return True
