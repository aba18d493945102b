"""Reading the skills to adopt, every byte and run bit of them."""

from dataclasses import dataclass, field
from pathlib import Path

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.package.launcher import LITTER
from ledger.model.files import File
from ledger.workspace.skills import SkillFolder, Survey
from ledger.workspace.source import read_file

#: By path inside a skill, or inside the source.
FileTree = dict[str, File]


@dataclass
class Originals:
    skills: dict[str, FileTree] = field(default_factory=dict)
    #: Each path that is not adopted, with the reason.
    left_out: dict[str, str] = field(default_factory=dict)


def read_originals(folder: Path, into: Path) -> Originals:
    survey = Survey()
    survey.add(folder)
    originals = Originals(left_out={fault.span.path: fault.message for fault in survey.faults})
    outer: Path | None = None
    for skill in survey.skills:
        # A skill inside another is adopted as part of it.
        if outer and skill.path.is_relative_to(outer):
            continue
        outer = skill.path
        if into.resolve().is_relative_to(skill.path.resolve()):
            message = f"{into.as_posix()} would be inside the skill {skill.name}"
            raise UsageError(message, "name a folder outside it with --into")
        _add(skill, originals)
    if not originals.skills:
        causes = "".join(f"\n{path}: {why}" for path, why in originals.left_out.items())
        message = f"there is no hand-written skill to adopt in {folder.as_posix()}{causes}"
        raise UsageError(message, f"name a folder that holds a {SKILL_FILE} at any depth")
    return originals


def _add(skill: SkillFolder, originals: Originals) -> None:
    if skill.generated:
        originals.left_out[skill.path.as_posix()] = "ledger built it, so it has a source"
        return
    files = _read(skill, originals.left_out)
    if SKILL_FILE not in files:
        originals.left_out[skill.path.as_posix()] = f"it has no readable {SKILL_FILE}"
        return
    namesake = originals.skills.setdefault(skill.name, files)
    if contents(namesake) != contents(files):
        paths = f"{namesake[SKILL_FILE].path} and {files[SKILL_FILE].path}"
        message = f"two different skills are called `{skill.name}`: {paths}"
        raise UsageError(message, "rename one, or adopt their folders as two families")


def _read(skill: SkillFolder, left_out: dict[str, str]) -> FileTree:
    files = {}
    for name, path in skill.files.items():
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
