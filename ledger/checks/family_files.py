"""A family as files to check: the texts of its source, and the pages that are built from them."""

from collections.abc import Sequence
from contextlib import suppress

from ledger.checks.files import AgentFile, FileType
from ledger.engine.base.files import DOCUMENT_SUFFIXES, MARKDOWN_SUFFIXES, SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.model.family import Family
from ledger.model.package import Package, Skill, with_folders

_TEXT_SUFFIXES = (*DOCUMENT_SUFFIXES, ".yaml", ".yml")


def files_of(family: Family, packages: Sequence[Package]) -> tuple[list[AgentFile], list[Finding]]:
    """The files, and a finding for each `SKILL.md` that is not text."""
    files, faults = [], []
    for package in packages:
        gate = ["scripts/gate.py"] if package.role.gated else []
        skill = Skill(package.name, with_folders([*package.files, *gate]), package)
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
