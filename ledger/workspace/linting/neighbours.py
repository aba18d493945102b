"""The files beside skills that a host loads. Where one lies says what it is, and who reads it."""

import os
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ledger.checks.files import CLAUDE, FileType
from ledger.checks.tree import Location
from ledger.model.files import MARKETPLACE, PLUGIN_MANIFEST
from ledger.workspace.plugins import MANIFESTS, listed_plugins, manifest_fields, named_paths

HOST_FOLDERS = frozenset(
    {".claude", ".agents", ".codex", ".cursor", ".gemini", ".github", ".opencode", ".windsurf"}
)
#: Material for tests, patterns for other projects, and translations for people to read.
_FIXTURE = re.compile(
    r"(?:^|/)(?:_*(?:test[-_]?)?fixtures?_*|test[-_]?data|__tests__|__snapshots__"
    r"|(?<!skills/)(?<!agents/)(?<!commands/)(?<!plugins/)(?<!rules/)(?:tests?|evals?)"
    r"|(?:docs|i18n|translations)/(?:[a-z]{2}[-_][A-Z]\w+|ja|ko|zh|es|fr|de|pt|ru|tr|vi))/"
)
_PATTERN = re.compile(r"(?:^|/)(?:templates?|examples?|assets)/")
_FOR_PEOPLE = re.compile(r"(?:README|CHANGELOG|CONTRIBUTING|LICEN[CS]E)\b")


class Kind(NamedTuple):
    type: FileType
    host: str


_KINDS = {
    r"CLAUDE(?:\.local)?\.md": Kind("instructions", CLAUDE),
    r"AGENTS(?:\.override)?\.md": Kind("instructions", "Codex"),
    r"GEMINI\.md": Kind("instructions", "Gemini CLI"),
    r"\.github/copilot-instructions\.md": Kind("instructions", "Copilot"),
    r"\.claude/rules/.+\.md": Kind("rule", CLAUDE),
    r"\.cursor/rules/.+\.mdc?|\.cursorrules": Kind("rule", "Cursor"),
    r"\.github/instructions/.+\.instructions\.md": Kind("rule", "Copilot"),
    r"\.windsurf/rules/.+\.md": Kind("rule", "Windsurf"),
    r"\.claude/agents/.+\.md": Kind("subagent", CLAUDE),
    r"\.cursor/agents/.+\.md": Kind("subagent", "Cursor"),
    r"\.gemini/agents/.+\.md": Kind("subagent", "Gemini CLI"),
    r"\.github/agents/.+\.md|agents/[^/]+\.agent\.md": Kind("subagent", "Copilot"),
    r"\.claude/commands/.+\.md": Kind("command", CLAUDE),
    r"\.cursor/commands/.+\.md": Kind("command", "Cursor"),
    r"\.github/prompts/.+\.prompt\.md": Kind("command", "Copilot"),
    r"\.claude/settings(?:\.local)?\.json": Kind("hooks", CLAUDE),
    r"\.codex/hooks\.json": Kind("hooks", "Codex"),
    r"\.cursor/hooks\.json": Kind("hooks", "Cursor"),
    r"\.gemini/settings\.json": Kind("hooks", "Gemini CLI"),
    r"\.github/hooks/[^/]+\.json": Kind("hooks", "Copilot"),
    r"\.mcp\.json": Kind("servers", CLAUDE),
    r"\.claude-plugin/plugin\.json": Kind("plugin", CLAUDE),
    r"\.codex-plugin/plugin\.json": Kind("plugin", "Codex"),
    r"\.cursor-plugin/plugin\.json": Kind("plugin", "Cursor"),
    r"\.claude-plugin/marketplace\.json": Kind("marketplace", CLAUDE),
    r"\.cursor-plugin/marketplace\.json": Kind("marketplace", "Cursor"),
}
_PLACES = re.compile("/(?:" + "|".join(f"({place})" for place in _KINDS) + ")$")
SUFFIXES = (".md", ".mdc", ".json", ".cursorrules")


def is_fixture(name: str) -> bool:
    """Whether a path, from the folder that was named, lies among files that no agent is to load."""
    return bool(_FIXTURE.search(name))


def is_for_people(path: str) -> bool:
    """Whether a file is one such as a `README.md`, which no host loads."""
    return bool(_FOR_PEOPLE.match(posixpath.basename(path)))


def is_pattern(name: str) -> bool:
    """Whether a path lies among files that are to be copied into another project."""
    return bool(_PATTERN.search(name))


def absolute(path: Path) -> str:
    return os.path.abspath(path).replace(os.sep, "/")  # noqa: PTH100


class Surroundings:
    """The projects and plugins around some files. It asks about each folder once."""

    def __init__(self) -> None:
        #: Without a repository, a project is a folder that was named.
        self.named: set[str] = set()
        self._location_of = cache(self._find_location)
        self._hides_any = cache(_may_hide_any)
        self._entries = cache(self._find_entries)
        self._components = cache(self._find_components)

    def locate(self, path: str) -> Location:
        return self._location_of(posixpath.dirname(path))._replace(path=path)

    def kind(self, path: str) -> Kind | None:
        """What a file at this absolute path is, if it is no part of a skill."""
        if is_for_people(path):
            return None
        if place := _PLACES.search(path):
            return list(_KINDS.values())[(place.lastindex or 1) - 1]
        plugin = self.locate(path).plugin
        for start, type in self._components(plugin).items() if plugin else ():
            if path == start or (path.startswith(f"{start}/") and path.endswith(".md")):
                return Kind(type, CLAUDE)
        return None

    def _has(self, folder: str, hidden: str) -> bool:
        """Whether a folder holds a path that starts with a dot. Most hold none."""
        return self._hides_any(folder) and os.path.lexists(f"{folder}/{hidden}")

    def _find_location(self, folder: str) -> Location:
        parent, name = posixpath.split(folder)
        is_top = self._has(folder, ".git")
        location = Location("", folder, is_top) if is_top or not name else self._location_of(parent)
        if folder in self.named and not location.is_repository:
            location = location._replace(project=folder)
        has_manifest = (self._has(folder, each) for each in MANIFESTS)
        if any(has_manifest) or folder in self._entries(folder):
            return location._replace(plugin=folder, host_folder=None)
        is_hosts = name in HOST_FOLDERS or (name[:1] == "." and os.path.lexists(f"{folder}/skills"))
        return (
            location._replace(plugin=None, host_folder=folder)
            if is_hosts and not is_top
            else location
        )

    def _find_entries(self, folder: str) -> dict[str, list[dict[str, Any]]]:
        """By plugin, what the marketplaces at and above a folder say of it."""
        parent, name = posixpath.split(folder)
        entries = self._entries(parent) if name else {}
        if self._has(folder, MARKETPLACE):
            entries = {plugin: list(known) for plugin, known in entries.items()}
            for plugin, entry in listed_plugins(folder, manifest_fields(f"{folder}/{MARKETPLACE}")):
                entries.setdefault(plugin, []).append(entry)
        return entries

    def _find_components(self, plugin: str) -> dict[str, FileType]:
        """The files and folders from which Claude Code loads a plugin's parts."""
        manifest = f"{plugin}/{PLUGIN_MANIFEST}"
        said = [manifest_fields(manifest), *self._entries(plugin).get(plugin, ())]
        if len(said) == 1 and not os.path.lexists(manifest):
            return {}
        found: dict[str, FileType] = {f"{plugin}/hooks/hooks.json": "hooks"}
        keys: dict[str, FileType] = {"agents": "subagent", "commands": "command", "hooks": "hooks"}
        for key, type in keys.items():
            paths = [path for each in said for path in named_paths(plugin, each.get(key))]
            default = [] if key == "hooks" else [f"{plugin}/{key}"]
            found.update(dict.fromkeys(paths or default, type))
        return found


def _may_hide_any(folder: str) -> bool:
    try:
        return any(name[0] == "." for name in os.listdir(folder))  # noqa: PTH208
    except OSError:
        return True
