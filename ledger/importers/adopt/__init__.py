"""Turning hand-written skills into a source that builds back to the same bytes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ledger.compiler import compile_family
from ledger.engine.base.errors import Refusal
from ledger.engine.base.findings import Finding, Verdict
from ledger.importers.adopt.directives import directives_of, draft_ledger
from ledger.importers.adopt.originals import FileTree, Originals, contents, read_originals
from ledger.importers.adopt.sharing import share
from ledger.loader.family import load_family
from ledger.model.files import Source
from ledger.model.package import Package
from ledger.workspace.baseline import render_baseline
from ledger.workspace.generated import write_source
from ledger.workspace.project import BASELINE, examine

_FAMILY = """\
format: 1
name: {name}
version: 0.1.0

# Each folder in roles/ is one skill, and keeps its name.
package_name: "{{role}}{{suffix}}"

# To give one skill a gate and tiers, name it here, and call protocol() in its SKILL.md.j2 (rename
# its SKILL.md if it has none). The others stay as they are.
# roles:
#   {role}: {{mode: write}}
"""


@dataclass(frozen=True)
class Adoption:
    originals: Originals
    #: What is under `roles/` and `blocks/`.
    files: FileTree
    directives: int
    #: What the baseline records.
    known: Verdict

    @property
    def near_copies(self) -> list[Finding]:
        return [finding for finding in self.known.findings if finding.id == "drifted-copy"]

    @property
    def bytes_before(self) -> int:
        return sum(len(f.data) for files in self.originals.skills.values() for f in files.values())

    @property
    def bytes_saved(self) -> int:
        return max(0, self.bytes_before - sum(len(file.data) for file in self.files.values()))

    @property
    def blocks(self) -> list[str]:
        return sorted(name for name in self.files if name.startswith("blocks/"))


def adopt(folder: Path, into: Path) -> Adoption:
    """Write the source whole, or not at all."""
    originals = read_originals(folder, into)
    family = _FAMILY.format(name=_family_name(folder), role=min(originals.skills))
    files = proven_source(originals.skills, family)
    directives = directives_of(originals.skills)
    placed = {name: replace(file, path=(into / name).as_posix()) for name, file in files.items()}
    settings = {"family.yaml": family.encode(), "ledger.yaml": draft_ledger(directives).encode()}
    source = Source(into.as_posix(), placed).edited(settings)
    project = examine(source)
    if differing := differing_files(originals.skills, project.packages):
        message = f"{min(differing)} would not build back as it is, so nothing was written"
        raise Refusal(message, "move it out of the folder, and adopt the rest")
    if project.verdict.findings:
        source = source.edited({BASELINE: render_baseline(project.verdict.findings, into)})
    write_source(into, source.files)
    return Adoption(originals, files, len(directives), project.verdict)


def _family_name(folder: Path) -> str:
    """The name of the nearest folder that has a telling one: not `skills`, nor `.claude`."""
    for part in reversed(folder.resolve().parts):
        name = "-".join(re.findall("[a-z0-9]+", part.lower()))
        if name and name != "skills" and not part.startswith("."):
            return name
    return "skills"


def proven_source(skills: dict[str, FileTree], family_yaml: str) -> FileTree:
    """The files of `roles/` and `blocks/`. One that no template gives back stays a plain copy."""
    copied: set[str] = set()
    while True:
        files = share(skills, copied)
        family, _ = load_family(Source(".", files).edited({"family.yaml": family_yaml.encode()}))
        packages = compile_family(family, with_engine=False)[0] if family else ()
        differing = differing_files(skills, packages)
        if differing <= copied:
            return files
        copied |= differing


def differing_files(skills: dict[str, FileTree], packages: Iterable[Package]) -> set[str]:
    """The paths of the original files that the packages do not hold as they were."""
    built = {package.name: contents(dict(package.files)) for package in packages}
    return {
        files[name].path
        for skill, files in skills.items()
        for name, content in contents(files).items()
        if built.get(skill, {}).get(name) != content
    }
