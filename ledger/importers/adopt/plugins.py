"""Reading what a plugin has beside its skills."""

import posixpath
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from ledger.engine.base.files import stays_inside
from ledger.engine.base.walker import Visit, real_path, walk
from ledger.model.files import PLUGIN_MANIFEST, PLUGIN_PARTS
from ledger.workspace.config import find_config
from ledger.workspace.git import ignored_in
from ledger.workspace.plugins import manifest_fields
from ledger.workspace.policy import Policy

#: The keys by which a manifest names other places for its parts.
_PATH_KEYS = ("agents", "commands", "hooks", "mcpServers", "lspServers", "outputStyles")
_LOADED = ("agents", "commands", "hooks", ".mcp.json")


def manifest_of(folder: Path) -> dict[str, Any]:
    return manifest_fields(str(folder / PLUGIN_MANIFEST))


def parts_of(folder: Path) -> tuple[str, ...]:
    """The files and folders that a host loads, each with a last `/`. Empty for no plugin."""
    if not (folder / PLUGIN_MANIFEST).is_file():
        return ()
    values = (value for key, value in manifest_of(folder).items() if key in _PATH_KEYS)
    named = (path for value in values for path in (value if isinstance(value, list) else [value]))
    paths = (posixpath.normpath(path) for path in named if isinstance(path, str))
    return tuple(f"{path}/" for path in (*PLUGIN_PARTS, *filter(stays_inside, paths)))


def find_parts(
    folder: Path, source: Path, skills: Collection[str], left_out: dict[str, str], *, in_place: bool
) -> dict[str, Path]:
    """A plugin's files outside its skills. In place, only those that a host loads."""
    parts, real_source = parts_of(folder), real_path(source)
    if not parts:
        return {}
    is_wanted = Policy(find_config()).keep(folder) if in_place else lambda _: True
    ignored = () if in_place else ignored_in(folder)

    def keep(entry: Visit) -> bool:
        leads_to_part = any(part.startswith(f"{entry.name}/") for part in parts)
        is_part = leads_to_part or f"{entry.name}/".startswith(parts)
        is_own = entry.real == real_source or entry.name.startswith(".ledger-")
        if is_own or entry.name in skills or not is_wanted(entry):
            return False
        if not is_part and (in_place or "." in skills):
            return False
        if in_place and entry.path.is_symlink():
            left_out[entry.path.as_posix()] = "it is a link, and stays one"
        elif entry.error or entry.name in ignored:
            left_out[entry.path.as_posix()] = entry.error or "git ignores it"
        return entry.path.as_posix() not in left_out

    found = {}
    for entry in walk(folder, keep, follow_links=not in_place, vendored=True):
        if entry.error:
            left_out[entry.path.as_posix()] = entry.error
        elif not entry.is_folder:
            found[entry.name] = entry.path
    return found


def parts_left(folder: Path, skills: Collection[str]) -> Iterator[tuple[str, str]]:
    """The subagents, commands and hooks near these skills that adopting a folder does not take."""
    roots = {folder / above for at in skills for above in Path(at).parents}
    roots |= {
        path.parents[1]
        for depth in ("*", "*/*")
        for path in folder.glob(f"{depth}/{PLUGIN_MANIFEST}")
    }
    for root in sorted(roots):
        is_plugin = (root / PLUGIN_MANIFEST).is_file()
        if is_plugin and root != folder:
            why = f"to take that plugin whole, adopt {root.as_posix()} by itself"
        elif not is_plugin:
            why = f"it is no skill, and with no {PLUGIN_MANIFEST} no part of a plugin"
        else:
            continue
        for part in (root / name for name in _LOADED if (root / name).exists()):
            if "." not in skills and part.relative_to(folder).as_posix() not in skills:
                yield part.as_posix(), why
