"""Finding what agents load on disk. What cannot be read is a finding, and the walk goes on."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ledger.engine.base.contract import IDENTITY
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import SKILL_FILE, read_bytes, require_readable
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.engine.base.walker import SKIPPED, Filter, Visit, real_path, walk
from ledger.workspace.linting.neighbours import (
    SUFFIXES,
    Kind,
    Surroundings,
    absolute,
    is_fixture,
    is_for_people,
    is_pattern,
)
from ledger.workspace.output.manifest import Manifest, written_files, written_packages

MAX_PAGE_BYTES = 8 * 2**20
#: Inside a skill, a `SKILL.md` under one of these is a specimen and no skill of its own.
_SPECIMENS = frozenset(
    {"assets", "evals", "examples", "fixtures", "references", "templates", "test", "tests"}
)
#: A file is a subagent, a command or a rule by lying in one of these, even through a link.
_HOSTS_OWN = re.compile(r"(?:^|/)\.(?:claude|cursor)/(?:agents|commands|rules)(?:/|$)")


@dataclass
class SkillFolder:
    path: Path
    generated: bool
    #: Everything in it, by path inside it, with the files of skills that it holds.
    files: dict[str, Path] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        return Path(os.path.normpath(self.path.absolute())).name


@dataclass
class Survey:
    """The skills and sources under some folders, each once however many links lead to it."""

    skills: list[SkillFolder] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)
    #: The files that a host loads and that are no part of a skill.
    neighbours: dict[Path, Kind] = field(default_factory=dict)
    #: Each Markdown file, by absolute path: those that instructions import are read too.
    pages: dict[str, Path] = field(default_factory=dict)
    surroundings: Surroundings = field(default_factory=Surroundings)
    _seen: set[Path] = field(default_factory=set)
    _fixtures: set[Path] = field(default_factory=set)
    _listed: dict[Path, set[str]] = field(default_factory=dict)

    def add(self, folder: Path, keep: Filter | None = None) -> bool:
        """Search a folder, and say whether it has anything to lint. Raises if it is unreadable."""
        require_readable(folder)
        if real_path(folder) in self._seen:
            return True
        before, root = self._count(), real_path(folder)
        self.surroundings.named.add(root.as_posix())
        within: list[SkillFolder] = []
        for entry in walk(folder, keep, follow_links=True):
            parts = entry.path.parts
            within = [s for s in within if parts[: len(s.path.parts)] == s.path.parts]
            if entry.error:
                if self._is_missed(entry, within):
                    self._fault(entry, entry.error)
            elif not entry.is_folder:
                for skill in within:
                    skill.files["/".join(parts[len(skill.path.parts) :])] = entry.path
                if entry.name.endswith(SUFFIXES):
                    self._note(f"{root.as_posix()}/{entry.name}", entry, within)
            elif entry.name and entry.path.name == SKILL_FILE:
                self._fault(entry, "this is a folder, and should be a file")
            elif not within and _is_second_way_in(entry, root):
                entry.children.clear()
            else:
                self._enter(entry, within)
        below = (skill.path.resolve().is_relative_to(folder.resolve()) for skill in self.skills)
        return before != self._count() or any(below)

    def add_source(self, folder: Path) -> None:
        """Take a folder for a source, so that no walk searches it for skills."""
        self.sources.append(folder)
        self._seen.add(real_path(folder))

    def to_lint(self) -> tuple[list[Path], list[SkillFolder]]:
        """The sources and the skills. Fixtures count only where there is nothing else."""
        sources = [source for source in self.sources if source not in self._fixtures]
        skills = [skill for skill in self.skills if skill.path not in self._fixtures]
        return (
            (sources, skills)
            if sources or skills or self.neighbours
            else (self.sources, self.skills)
        )

    def add_neighbour(self, file: Path) -> bool:
        """Take one file, and say whether a host loads it for where it lies."""
        here, folder = real_path(Path()), real_path(file.parent)
        self.surroundings.named.add((here if folder.is_relative_to(here) else folder).as_posix())
        if kind := self.surroundings.kind(absolute(folder / file.name)):
            self.neighbours[file] = kind
        return bool(kind)

    def is_whole(self, skill: SkillFolder) -> bool:
        """Whether a skill is a whole repository or plugin, and so has neighbours inside it."""
        location = self.surroundings.locate(absolute(real_path(skill.path) / SKILL_FILE))
        return location.folder == location.plugin or location.is_top

    def _count(self) -> int:
        return len(self.skills) + len(self.sources) + len(self.faults) + len(self.neighbours)

    def _is_missed(self, entry: Visit, within: list[SkillFolder]) -> bool:
        """Whether an agent may need what cannot be read, unlike a dead link among program code."""
        is_closed = entry.is_folder and not entry.path.is_symlink()
        is_top = "/" not in entry.name and not is_for_people(entry.name)
        is_near = is_top or "skills" in entry.path.parts or entry.name.endswith(SKILL_FILE)
        is_loaded = within or is_closed or is_near or self.surroundings.kind(absolute(entry.path))
        return bool(is_loaded) and not is_fixture(entry.name)

    def _note(self, path: str, file: Visit, within: list[SkillFolder]) -> None:
        if file.name.endswith(".md"):
            self.pages[path] = file.path
        if file.path.name == SKILL_FILE or is_fixture(file.name) or is_pattern(file.name):
            return
        if (kind := self.surroundings.kind(path)) and (not within or self.is_whole(within[-1])):
            self.neighbours[file.path] = kind

    def _enter(self, folder: Visit, within: list[SkillFolder]) -> None:
        names, is_new = set(folder.children), folder.real not in self._seen
        self._seen.add(folder.real)
        if is_fixture(folder.name):
            self._fixtures.add(folder.path)
        if not within and not is_new and not _HOSTS_OWN.search(folder.name):
            folder.children.clear()
        elif {"family.yaml", "roles"} <= names and (not within or within[-1].generated):
            if is_new:
                self.sources.append(folder.path)
            folder.children.clear()
        elif is_new and _is_skill(folder.path, names, within):
            has_manifest = any(name.startswith(".ledger-") for name in names)
            outs = (folder.real, *folder.real.parents) if has_manifest else folder.real.parents
            listed = (self._is_listed(folder.real, out) for out in outs)
            self.skills.append(SkillFolder(folder.path, IDENTITY in names or any(listed)))
            within.append(self.skills[-1])

    def drop_built_neighbours(self) -> None:
        """Forget the subagents, commands and hooks that a build wrote."""
        for path in list(self.neighbours):
            real = real_path(path)
            if any(self._is_listed(real, out) for out in real.parents):
                del self.neighbours[path]

    def _is_listed(self, package: Path, out: Path) -> bool:
        """Whether a manifest in `out` names this file or folder, or the `SKILL.md` in it."""
        if out not in self._listed:
            self._listed[out] = set()
            # A damaged manifest is for `build` to report.
            with suppress(LedgerError):
                if any(out.glob(".ledger-*.json")):
                    built = Manifest("", written_packages(out), written_files(out))
                    self._listed[out] = {*built.packages, *built.hashes}
        listed = self._listed[out]
        at = package.relative_to(out).as_posix() if listed else ""
        return at in listed or f"{at}/{SKILL_FILE}" in listed

    def _fault(self, entry: Visit, message: str) -> None:
        at = Span(entry.path.as_posix())
        self.faults.append(Finding(at, message, "repair or remove it", id="unreadable"))
        entry.children.clear()


def _is_second_way_in(folder: Visit, root: Path) -> bool:
    """Whether a link leads to a folder that the walk will reach by its own name."""
    if not folder.path.is_symlink() or not folder.name or _HOSTS_OWN.search(folder.name):
        return False
    return folder.real.is_relative_to(root) and SKIPPED.isdisjoint(folder.real.parts)


def _is_skill(folder: Path, names: set[str], within: list[SkillFolder]) -> bool:
    if within:
        between = folder.parts[len(within[-1].path.parts) :]
        return SKILL_FILE in names and _SPECIMENS.isdisjoint(between)
    misspelt = (folder / name for name in names if name.lower() == "skill.md")
    return SKILL_FILE in names or any(map(_names_a_skill, misspelt))


def _names_a_skill(path: Path) -> bool:
    """Whether a `skill.md` has a skill's frontmatter, and is no page of somebody's manual."""
    try:
        data = read_bytes(path, MAX_PAGE_BYTES)
    except LedgerError:
        return False
    return b"\nname:" in data and b"\ndescription:" in data
