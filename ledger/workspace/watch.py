"""Waiting for a source to change."""

from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from ledger.workspace.source import find_source, read_source

_FIRST_TURN_MS = 100


def edits(source: Path) -> Iterator[None]:
    """Yields once the watch has begun, so that no edit is missed, and again after each edit."""
    root = find_source(source)
    while True:
        folders = _folders(root)
        turns = watch(*folders, yield_on_timeout=True, rust_timeout=_FIRST_TURN_MS)
        for turn, changes in enumerate(turns):
            if changes and _folders(root) != folders:
                break
            if changes or not turn:
                yield


def _folders(root: Path) -> list[str]:
    source = read_source(root)
    return [folder.root for folder in (source, *source.included)]
