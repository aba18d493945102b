"""Which folders are plugins, by their own manifests or by a marketplace's."""

import json
import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import read_text
from ledger.model.files import MARKETPLACE, File

MANIFESTS = tuple(f".{host}-plugin/plugin.json" for host in ("claude", "codex", "cursor"))


def manifest_fields(path: str) -> dict[str, Any]:
    """A manifest's fields. What is wrong with it is for the checks to say."""
    try:
        data = json.loads(read_text(Path(path)).text) if os.path.lexists(path) else None
    except (LedgerError, ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def planned_plugins(root: str, files: Mapping[str, File]) -> set[str]:
    """The folders of a build into `root` that can be installed without the rest."""
    marketplace = None
    # The checks say what is wrong with one that does not parse.
    with suppress(KeyError, ValueError, RecursionError):
        marketplace = json.loads(files[MARKETPLACE].data)
    paths = (f"{root}/{name}" for name in files if name.endswith(MANIFESTS))
    with_manifest = {path.rsplit("/", 2)[0] for path in paths}
    return with_manifest | {plugin for plugin, _ in listed_plugins(root, marketplace)}


def listed_plugins(root: str, marketplace: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """The folder of each plugin that a marketplace holds, with its entry."""
    entries = marketplace.get("plugins") if isinstance(marketplace, dict) else None
    for entry in entries if isinstance(entries, list) else ():
        for plugin in named_paths(root, isinstance(entry, dict) and entry.get("source")):
            yield plugin, entry


def named_paths(root: str, value: object) -> list[str]:
    """The paths in a manifest's field, which may hold one or a list."""
    items = value if isinstance(value, list) else [value]
    return [posixpath.normpath(f"{root}/{item}") for item in items if isinstance(item, str)]
