"""Finding skills and sources on disk. What cannot be read is a finding, and the walk goes on."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ledger.engine.base.contract import IDENTITY
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import SKILL_FILE, read_bytes, require_readable
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.engine.base.walker import Filter, Visit, real_path, walk
from ledger.workspace.manifest import written_packages

MAX_PAGE_BYTES = 8 * 2**20
#: Inside a skill, a `SKILL.md` under one of these is a specimen and no skill of its own.
_SPECIMENS = frozenset(
    {"assets", "evals", "examples", "fixtures", "references", "templates", "test", "tests"}
)


@dataclass
class SkillFolder:
    path: Path
    generated: bool
    #: Everything in it, by path inside it, with the files of skills that it holds.
    files: dict[str, Path] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return Path(os.path.normpath(self.path.absolute())).name


@dataclass
class Survey:
    """The skills and sources under some folders, each once however many links lead to it."""

    skills: list[SkillFolder] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)
    _seen: set[Path] = field(default_factory=set)
    _listed: dict[Path, set[str]] = field(default_factory=dict)

    def add(self, folder: Path, keep: Filter | None = None) -> bool:
        """Search a folder, and say whether it has anything to lint. Raises if it is unreadable."""
        require_readable(folder)
        if real_path(folder) in self._seen:
            return True
        before = len(self.skills), len(self.sources), len(self.faults)
        within: list[SkillFolder] = []
        for entry in walk(folder, keep, follow_links=True):
            parts = entry.path.parts
            within = [s for s in within if parts[: len(s.path.parts)] == s.path.parts]
            if entry.error:
                self._fault(entry, entry.error)
            elif not entry.is_folder:
                for skill in within:
                    skill.files["/".join(parts[len(skill.path.parts) :])] = entry.path
            elif entry.name and entry.path.name == SKILL_FILE:
                self._fault(entry, "this is a folder, and should be a file")
            else:
                self._enter(entry, within)
        below = (skill.path.resolve().is_relative_to(folder.resolve()) for skill in self.skills)
        return before != (len(self.skills), len(self.sources), len(self.faults)) or any(below)

    def _enter(self, folder: Visit, within: list[SkillFolder]) -> None:
        names, is_new = set(folder.children), folder.real not in self._seen
        self._seen.add(folder.real)
        if not within and not is_new:
            folder.children.clear()
        elif not within and {"family.yaml", "roles"} <= names:
            self.sources.append(folder.path)
            folder.children.clear()
        elif is_new and _is_skill(folder.path, names, within):
            listed = (self._is_listed(folder.real, out) for out in folder.real.parents[:2])
            self.skills.append(SkillFolder(folder.path, IDENTITY in names or any(listed)))
            within.append(self.skills[-1])

    def _is_listed(self, package: Path, out: Path) -> bool:
        """Whether a manifest in `out` names this folder. A plugin's is two levels up."""
        if out not in self._listed:
            self._listed[out] = set()
            # A damaged manifest is for `build` to report.
            with suppress(LedgerError):
                if any(out.glob(".ledger-*.json")):
                    self._listed[out] = set(written_packages(out))
        return package.relative_to(out).as_posix() in self._listed[out]

    def _fault(self, entry: Visit, message: str) -> None:
        at = Span(entry.path.as_posix())
        self.faults.append(Finding(at, message, "repair or remove it", id="unreadable"))
        entry.children.clear()


def _is_skill(folder: Path, names: set[str], within: list[SkillFolder]) -> bool:
    if within:
        between = folder.parts[len(within[-1].path.parts) :]
        return SKILL_FILE in names and _SPECIMENS.isdisjoint(between)
    misspelt = (folder / name for name in names if name.lower() == "skill.md")
    return SKILL_FILE in names or any(map(_names_a_skill, misspelt))


def _names_a_skill(path: Path) -> bool:
    """A `skill.md` may just as well be a page of somebody's manual."""
    try:
        data = read_bytes(path, MAX_PAGE_BYTES)
    except LedgerError:
        return False
    return b"\nname:" in data and b"\ndescription:" in data
