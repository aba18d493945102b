"""What a check takes: one file in memory, with its type and all that is derived from its text."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, Literal, TypeVar, cast, get_args

from ledger.checks.tree import Location
from ledger.engine.base.contract import GATE
from ledger.engine.base.files import DOCUMENT_SUFFIXES, MARKDOWN_SUFFIXES, SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.frontmatter import Frontmatter, read_frontmatter
from ledger.loader.json_values import Json, read_json
from ledger.loader.outline import Outline, body_start
from ledger.loader.values import Value
from ledger.model.family import Family
from ledger.model.package import Package, Skill, with_folders
from ledger.model.source_map import SourceMap

FileType = Literal[
    "skill",  # A `SKILL.md`.
    "page",  # Any other Markdown file of a skill.
    "skill-source",  # In a family's source, what a `SKILL.md` is rendered or copied from.
    "source",  # Any other text of a family's source.
    "instructions",  # `AGENTS.md`, `CLAUDE.md` and their like, and what they import.
    "rule",  # A host's rule file, such as one in `.cursor/rules`.
    "subagent",
    "command",
    "hooks",  # A host's settings, or a plugin's `hooks.json`.
    "servers",  # `.mcp.json`.
    "plugin",  # A `plugin.json`.
    "marketplace",
]
JSON_TYPES: tuple[FileType, ...] = ("hooks", "servers", "plugin", "marketplace")
TEXT_TYPES: tuple[FileType, ...] = tuple(t for t in get_args(FileType) if t not in JSON_TYPES)

#: The Markdown that reaches a model.
PROMPT_TYPES: tuple[FileType, ...] = (
    "skill",
    "page",
    "instructions",
    "rule",
    "subagent",
    "command",
)
CLAUDE = "Claude Code"

_T = TypeVar("_T")
_NO_SKILL = Skill("", frozenset())
_TEXT_SUFFIXES = (*DOCUMENT_SUFFIXES, ".yaml", ".yml")
_PLUGIN_TYPES: dict[str, FileType] = {
    r"agents/(?!README).+\.md": "subagent",
    r"commands/(?!README).+\.md": "command",
    r"hooks/hooks\.json": "hooks",
    r"\.mcp\.json": "servers",
    r"\.claude-plugin/plugin\.json": "plugin",
    r"\.claude-plugin/marketplace\.json": "marketplace",
}


@dataclass(frozen=True, eq=False)
class AgentFile:
    """A file that an agent loads, or one from which such a file is built."""

    type: FileType
    source: SourceText
    #: Its path inside its skill. A file that belongs to none has an empty one.
    name: str = ""
    skill: Skill = _NO_SKILL
    #: The path of the symbolic link that stands in its place, if it is a `SKILL.md`.
    link: str | None = None
    #: Whether it is build output, found on disk without its source: ours, or it says so.
    generated: bool = False
    #: Set if it was built in memory, so that its findings belong in other files.
    source_map: SourceMap | None = None
    #: Set if it was found on disk.
    location: Location | None = None
    #: Who reads it, unless every host does.
    host: str = ""
    #: How many imports lead to it from a file that its host loads by name.
    hops: int = 0
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.source.text, body_start(self.source.text))

    @cached_property
    def frontmatter(self) -> Frontmatter:
        return read_frontmatter(self.source)

    @cached_property
    def json(self) -> Json:
        return read_json(self.source, comments=self.host in ("Gemini CLI", "Cursor"))

    @property
    def fields(self) -> Mapping[str, Value]:
        return self.frontmatter.fields or {}

    def field_text(self, key: str) -> str:
        return self.fields[key].text.strip() if key in self.fields else ""

    def derived(self, analysis: Callable[[AgentFile], _T]) -> _T:
        """The result of an analysis that several checks share, kept as long as the file is."""
        if analysis not in self._derived:
            self._derived[analysis] = analysis(self)
        return cast("_T", self._derived[analysis])

    def placed(self, finding: Finding) -> Finding:
        """A finding in this text, moved to where its author can change it.

        One in computed text loses its fix, and stands at its field or on the template's first line.
        """
        if not (source_map := self.source_map):
            return finding
        start, end = self.source.extent(finding.span)
        if span := source_map.literal(start, end) if end else source_map.source.span(0, 0):
            return replace(finding, span=span)
        span = source_map.computed_from(start, end) or source_map.source.line_span()
        return replace(finding, span=span, replacement=None, safe=False)


def plugin_files_of(plugin: Package, root: str) -> list[AgentFile]:
    """The files of `plugin/` that a host loads, as they will lie under an absolute path."""
    files = []
    for name, file in plugin.files.items():
        type = next((t for place, t in _PLUGIN_TYPES.items() if re.fullmatch(place, name)), None)
        if not type:
            continue
        source_map = plugin.source_maps.get(name)
        location = Location(f"{root}/{name}", root, plugin=root)
        with suppress(UnicodeDecodeError):
            text = SourceText.decode(source_map.source.path if source_map else file.path, file.data)
            own = PurePosixPath(name).name
            files.append(
                AgentFile(type, text, own, source_map=source_map, location=location, host=CLAUDE)
            )
    return files


def files_of(family: Family, packages: Sequence[Package]) -> tuple[list[AgentFile], list[Finding]]:
    """The files, and a finding for each `SKILL.md` that is not text."""
    files, faults = [], []
    for package in packages:
        gate = [GATE] if package.role.gated else []
        own = PurePosixPath(package.role.folder or "").name if package.role.names_itself else ""
        skill = Skill(own or package.name, with_folders([*package.files, *gate]), package)
        for name, source_map in package.source_maps.items():
            if name.lower().endswith(MARKDOWN_SUFFIXES):
                text = SourceText.decode(source_map.source.path, package.files[name].data)
                type: FileType = "skill" if name == SKILL_FILE else "page"
                files.append(AgentFile(type, text, name, skill, source_map=source_map))
        if SKILL_FILE not in package.source_maps:
            at, help = Span(package.files[SKILL_FILE].path), "save the file as UTF-8"
            faults.append(Finding(at, "this is not UTF-8 text", help, id="frontmatter-syntax"))
    mains = {file.source.path for file in files if file.type == "skill"}
    included = {name for package in packages for names in package.blocks.values() for name in names}
    for folder in (family.files, *(role.files for role in family.roles)):
        for name, file in folder.items():
            if name in included or name.lower().removesuffix(".j2").endswith(_TEXT_SUFFIXES):
                with suppress(UnicodeDecodeError):
                    type = "skill-source" if file.path in mains else "source"
                    files.append(AgentFile(type, SourceText.decode(file.path, file.data)))
    return files, faults
