"""Files and sources as data, so that the loader, the compiler and the checks need no disk."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText

#: What `include` brings in, besides rules, cards and rows.
SHARED_FOLDERS = ("blocks", "references", "scripts")
#: The folder that is rendered into the root of a plugin, and the id of the role that stands for it.
PLUGIN = "plugin/"
PLUGIN_MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
#: What Claude Code loads from the root of a plugin, besides skills.
PLUGIN_PARTS = (
    *(".claude-plugin", "agents", "commands", "hooks", "monitors", "output-styles", "themes"),
    *("workflows", ".mcp.json", ".lsp.json", "settings.json"),
)


def role_root(role: str) -> str:
    """What the paths of a role's files start with in a source."""
    return role if role == PLUGIN else f"roles/{role}/"


@dataclass(frozen=True, slots=True)
class File:
    """The bytes of a file, in a source or in a package."""

    #: Where the user can edit it, spelled as they would. Empty for what the compiler adds.
    path: str
    data: bytes
    executable: bool = False

    def as_text(self) -> SourceText:
        """Its text, with a mark in place of any byte that is not UTF-8."""
        return SourceText(self.path, self.data.decode("utf-8-sig", errors="replace"))


@dataclass(frozen=True)
class Source:
    """A family's source folder, as it was read from disk."""

    #: The folder, spelled as the user gave it.
    root: str
    #: By path inside the folder.
    files: Mapping[str, File]
    #: Every folder that it includes, directly or not.
    included: tuple[Source, ...] = ()
    #: Why a path could not be read. A fault in `include` stands under `INCLUDE`.
    faults: Mapping[str, tuple[Finding, ...]] = field(default_factory=dict)

    INCLUDE = ""

    @classmethod
    def of(cls, files: Mapping[str, bytes], root: str = "source") -> Source:
        return cls(root, {}).edited(files)

    def edited(self, files: Mapping[str, bytes]) -> Source:
        changed = {name: File(self.path_of(name), data) for name, data in files.items()}
        return replace(self, files={**self.files, **changed})

    def path_of(self, name: str) -> str:
        return name if self.root == "." else posixpath.join(self.root, name)

    def has(self, name: str) -> bool:
        """Whether the author wrote such a file, readable or not."""
        return name in self.files or name in self.faults
