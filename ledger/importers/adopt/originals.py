"""Reading the skills to adopt, every byte and run bit of them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.engine.base.walker import Visit, real_path
from ledger.engine.package.launcher import LITTER
from ledger.importers.adopt.pages import reached
from ledger.importers.adopt.plugins import find_parts, parts_left, parts_of
from ledger.loader.frontmatter import read_frontmatter
from ledger.model.files import PLUGIN, File
from ledger.workspace.config import find_config
from ledger.workspace.linting.survey import SkillFolder, Survey
from ledger.workspace.output.manifest import written_files
from ledger.workspace.policy import Policy
from ledger.workspace.source import read_file

#: By path inside a skill, or inside the source.
FileTree = dict[str, File]

#: At the root of a repository with many skills, these may as well be its tooling.
_SKILLS_OWN = ("references/", "scripts/", "assets/")


@dataclass
class Originals:
    """The hand-written files that are to become a source."""

    #: By role.
    skills: dict[str, FileTree] = field(default_factory=dict)
    #: Where each role's skill stands in the folder.
    folders: dict[str, str] = field(default_factory=dict)
    #: Each path that is not adopted, with the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    #: If the folder is a plugin, what it has beside its skills.
    plugin: FileTree = field(default_factory=dict)

    @property
    def trees(self) -> dict[str, FileTree]:
        """The skills and any plugin, by the role that each becomes."""
        return {**self.skills, PLUGIN: self.plugin} if self.plugin else self.skills


def read_originals(folder: Path, into: Path, *, in_place: bool = False) -> Originals:
    """The hand-written skills in a folder. Raises `UsageError` if there is none."""
    originals = Originals()
    # A plugin that ledger built has a source already.
    parts = () if written_files(folder) else parts_of(folder)
    skills = find_skills(folder, into, originals.left_out, in_place=in_place, parts=parts)
    for skill in skills.values():
        if skill.generated:
            originals.left_out[skill.path.as_posix()] = "ledger built it, so it has a source"
        elif real_path(into).is_relative_to(real_path(skill.path)) and not (
            in_place and skill.path == folder
        ):
            message = f"{into.as_posix()} would be inside the skill {skill.name}"
            raise UsageError(message, "name a folder outside it with --into")
    written = {at: skill for at, skill in skills.items() if not skill.generated}
    add_skills(originals, written, in_place=in_place or bool(parts))
    if parts:
        found = find_parts(folder, into, skills, originals.left_out, in_place=in_place)
        originals.plugin = read_files(found, originals.left_out)
    originals.left_out.update(parts_left(folder, skills))
    if not originals.trees:
        causes = "".join(f"\n{path}: {why}" for path, why in originals.left_out.items())
        message = f"there is no hand-written skill to adopt in {folder.as_posix()}{causes}"
        raise UsageError(message, f"name a folder that holds a {SKILL_FILE} at any depth")
    return originals


def find_skills(
    folder: Path,
    source: Path,
    left_out: dict[str, str],
    *,
    in_place: bool,
    parts: tuple[str, ...] = (),
) -> dict[str, SkillFolder]:
    """The skills by their place in a folder. One that lies in another is part of it.

    A skill that is the folder itself is the exception: it holds none of those below it, nor the
    `parts` of a plugin.
    """
    is_wanted = Policy(find_config()).keep(folder) if in_place else lambda _: True
    links: list[Path] = []
    real_source = real_path(source)

    def keep(entry: Visit) -> bool:
        if entry.real == real_source or not is_wanted(entry):
            return False
        if is_link := in_place and entry.path.is_symlink():
            links.append(entry.path)
        return not is_link

    survey = Survey()
    survey.add(folder, keep)
    left_out.update({fault.span.path: fault.message for fault in survey.faults})
    skills: dict[str, SkillFolder] = {}
    outer: Path | None = None
    for skill in survey.to_lint()[1] if in_place else survey.skills:
        if not (outer and skill.path.is_relative_to(outer)):
            skills[skill.path.relative_to(folder).as_posix()] = skill
            outer = None if skill.path == folder else skill.path
    if root := skills.get("."):
        others = (*parts, *(f"{at}/" for at in skills))
        root.files = {n: path for n, path in root.files.items() if not f"{n}/".startswith(others)}
        if in_place and SKILL_FILE in root.files:
            root.files = _own_files(root.files, _SKILLS_OWN if len(skills) == 1 else ())
    for link in links:
        in_skill = any(at.relative_to(folder).as_posix() in skills for at in _between(folder, link))
        if in_skill or (link / SKILL_FILE).exists() or link.name == SKILL_FILE:
            left_out[link.as_posix()] = "it is a link, and stays one"
    return skills


def add_skills(
    originals: Originals,
    skills: dict[str, SkillFolder],
    *,
    in_place: bool,
    taken: Collection[str] = (),
) -> None:
    """Read skills, each under the name of a role. In place, namesakes get different roles."""
    read = {at: read_files(skill.files, originals.left_out) for at, skill in skills.items()}
    namesakes = Counter(skill.name.casefold() for skill in skills.values())
    used = {role.casefold() for role in taken}
    for at, files in read.items():
        skill = skills[at]
        if SKILL_FILE not in files:
            originals.left_out[skill.path.as_posix()] = f"it has no readable {SKILL_FILE}"
            continue
        role = skill.name
        if in_place:
            names = _role_names(skill, at, files, is_alone=namesakes[role.casefold()] == 1)
            role = next(name for name in names if name.casefold() not in used)
            used.add(role.casefold())
        namesake = originals.skills.setdefault(role, files)
        originals.folders.setdefault(role, at)
        if contents(namesake) != contents(files):
            paths = f"{namesake[SKILL_FILE].path} and {files[SKILL_FILE].path}"
            message = f"two different skills are called `{role}`: {paths}"
            raise UsageError(message, "rename one, or adopt them where they are with --in-place")


def read_files(paths: dict[str, Path], left_out: dict[str, str]) -> FileTree:
    files = {}
    for name, path in paths.items():
        if any(map(LITTER.fullmatch, name.split("/"))):
            left_out[path.as_posix()] = "an editor or the system left it, and no build ships it"
            continue
        try:
            files[name] = read_file(path)
        except LedgerError as error:
            left_out[path.as_posix()] = error.message.replace(path.as_posix(), "it")
    return files


def contents(files: FileTree) -> dict[str, tuple[bytes, bool]]:
    return {name: (file.data, file.executable) for name, file in files.items()}


def declared_name(page: File) -> str:
    """The `name` in the frontmatter of a `SKILL.md`, or nothing."""
    text = SourceText(page.path, page.data.decode("utf-8-sig", errors="replace"))
    fields = read_frontmatter(text).fields or {}
    return fields["name"].text.strip() if "name" in fields else ""


def _own_files(files: dict[str, Path], folders: tuple[str, ...]) -> dict[str, Path]:
    """Of all the files in a repository, those that its root skill names, or in some folders."""
    pages = set(reached(files, lambda name: _or_nothing(files[name])))
    return {n: path for n, path in files.items() if n in pages or n.startswith(folders)}


def _or_nothing(path: Path) -> bytes:
    return next((file.data for file in read_files({path.name: path}, {}).values()), b"")


def _between(folder: Path, path: Path) -> list[Path]:
    return [folder / parent for parent in path.relative_to(folder).parents[:-1]]


def _role_names(skill: SkillFolder, at: str, files: FileTree, *, is_alone: bool) -> Iterator[str]:
    """Its folder's name, then its whole path. A root goes by its `name`, since clones differ."""
    own = declared_name(files[SKILL_FILE]) or skill.name if at == "." else skill.name
    own, whole = (re.sub(r"[^\w.-]+", "-", n).strip(".-")[:100] or "skill" for n in (own, at))
    if is_alone or at.count("/") == 0 or at.startswith("skills/"):
        yield own
    yield whole
    yield from (f"{whole}-{number}" for number in range(2, 2**31))
