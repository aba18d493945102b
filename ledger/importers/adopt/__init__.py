"""Turning hand-written skills into a source that builds back to the same bytes."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ledger.compiler import compile_family
from ledger.compiler.frontmatter import NOTICE_LINE
from ledger.compiler.plugin import compile_plugin, plugin_files
from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding, Verdict
from ledger.importers.adopt.directives import directives_of
from ledger.importers.adopt.originals import (
    FileTree,
    Originals,
    contents,
    declared_name,
    read_originals,
)
from ledger.importers.adopt.plugins import manifest_of
from ledger.importers.adopt.sharing import Sharing, SourceLayout
from ledger.importers.adopt.tags import INCLUDE, escaped
from ledger.loader.family import load_family
from ledger.model.files import PLUGIN, PLUGIN_MANIFEST, File, Source
from ledger.model.package import Package
from ledger.workspace.baseline import render_baseline
from ledger.workspace.build import by_folder
from ledger.workspace.git import ignored_in
from ledger.workspace.output.generated import write_source
from ledger.workspace.output.manifest import Manifest
from ledger.workspace.output.update import Output, Update, write_output
from ledger.workspace.project import BASELINE, examine

_FAMILY = """\
format: 1
name: {name}
version: {version}

# Each folder in roles/ is one skill, and keeps its name.
package_name: "{{role}}{{suffix}}"
{places}
# To give one skill a gate and tiers, name it here, and call protocol() in its SKILL.md.j2 (rename
# its SKILL.md if it has none). The others stay as they are.
# roles:
#   {role}: {{mode: write}}
"""
_PLUGIN = """
# Subagents, commands, hooks and the manifest, with the plugin's own version, are in plugin/.
target: plugin
"""
_VERSION = re.compile(r"(?:(?:0|[1-9][0-9]{0,8})\.){2}(?:0|[1-9][0-9]{0,8})(?:-[0-9A-Za-z.-]+)?")
#: With so many links out of their skills, the skills are meant to be installed together.
_HABIT = 10
_LOWERED = """
# These skills often link to files outside their own folders, so one more link stops no build.
lint:
  outside-reference: warning
"""


@dataclass(frozen=True)
class Adoption:
    """What `adopt` read and wrote."""

    originals: Originals
    layout: SourceLayout
    #: How many sentences of each skill give an order.
    directives: Mapping[str, int]
    #: What the baseline records.
    known: Verdict
    #: The folder into which the source builds, if that is where the skills stand.
    in_place: Path | None
    #: What git would leave out of a commit of the source.
    ignored: list[str]

    @property
    def near_copies(self) -> list[Finding]:
        return [finding for finding in self.known.findings if finding.id == "drifted-copy"]

    @property
    def bytes_before(self) -> int:
        return sum(len(f.data) for files in self.originals.trees.values() for f in files.values())

    @property
    def bytes_saved(self) -> int:
        return max(0, self.bytes_before - sum(len(f.data) for f in self.layout.files.values()))

    @property
    def blocks(self) -> list[str]:
        return sorted(name for name in self.layout.files if name.startswith("blocks/"))

    @property
    def includes(self) -> int:
        """The lines that stand for a block."""
        texts = (file.data.decode(errors="replace") for file in self.layout.files.values())
        return sum(len(INCLUDE.findall(text)) + text.startswith("{{ file(") for text in texts)


def adopt(folder: Path, into: Path, *, in_place: bool = False) -> Adoption:
    """Write the source whole, or not at all. In place, it then takes over the skills' files."""
    if (into / "family.yaml").exists():
        help = "--update carries edits and new skills into it; --into names another folder"
        raise UsageError(f"{into.as_posix()} exists already", help)
    originals = read_originals(folder, into, in_place=in_place)
    out = Path(os.path.relpath(folder.resolve(), into.resolve().parent)) if in_place else None
    said = manifest_of(folder) if originals.plugin else {}
    settings = {"family.yaml": _family_yaml(folder, said, originals, out).encode()}
    source = Source.of(settings, into.as_posix())
    layout = proven_layout(originals.trees, source, Sharing(hides_skills=in_place))
    source = with_files(source, layout.files if in_place else _with_version(layout.files, said))
    project = examine(source)
    if (differing := differing_files(originals.trees, project.rendered)) or not project.family:
        message = f"{min(differing)} would not build back as it is, so nothing was written"
        raise Refusal(message, "move it out of the folder, and adopt the rest")
    if sum(f.id == "outside-reference" for f in project.verdict.errors) >= _HABIT:
        source = source.edited({"family.yaml": settings["family.yaml"] + _LOWERED.encode()})
    if project.verdict.findings:
        source = source.edited({BASELINE: render_baseline(project.verdict.findings, into)})
    packages = by_folder(project.family, project.packages)
    files = {at: package.files for at, package in packages.items()}
    output = Output(project.family.name, files, plugin_files(project.family, project.plugin))
    if in_place:
        _require_unclaimed(folder, output)
    write_source(into, source.files)
    if in_place:
        write_output(folder, output)
    counts = {role: len(directives_of(files)) for role, files in originals.skills.items()}
    taken_over = folder if in_place else None
    return Adoption(originals, layout, counts, project.verdict, taken_over, ignored_in(into))


def proven_layout(skills: Mapping[str, FileTree], source: Source, sharing: Sharing) -> SourceLayout:
    """The skills as files of a source. One that no template gives back stays a plain copy."""
    copied: set[str] = set()
    while True:
        layout = sharing.lay_out(skills, copied)
        family, _ = load_family(with_files(source, layout.files))
        if family is None:
            return layout
        new = replace(family, roles=tuple(role for role in family.roles if role.id in skills))
        plugin = compile_plugin(new)[0] if PLUGIN in skills else None
        built = (*compile_family(new, with_engine=False)[0], plugin)
        differing = differing_files(skills, filter(None, built))
        # A `SKILL.md` that fails takes its whole package with it, so it is tried first.
        pages = (differing - copied) & {
            f[SKILL_FILE].path for f in skills.values() if SKILL_FILE in f
        }
        if differing <= copied:
            return layout
        copied |= pages or differing


def with_files(source: Source, files: FileTree) -> Source:
    placed = {name: replace(file, path=source.path_of(name)) for name, file in files.items()}
    return replace(source, files={**source.files, **placed})


def differing_files(skills: Mapping[str, FileTree], packages: Iterable[Package]) -> set[str]:
    """The paths of the original files that the packages do not hold as they were."""
    built = {package.role.id: contents(_unmarked(package.files)) for package in packages}
    return {
        files[name].path
        for skill, files in skills.items()
        for name, content in contents(_unmarked(files)).items()
        if built.get(skill, {}).get(name) != content
    }


def _unmarked(files: Mapping[str, File]) -> FileTree:
    """A skill without the line by which a family marks it as generated."""
    if not (page := files.get(SKILL_FILE)):
        return dict(files)
    data = re.sub(NOTICE_LINE.pattern.encode(), b"", page.data, count=1)
    return {**files, SKILL_FILE: replace(page, data=data)}


def _with_version(files: FileTree, said: Mapping[str, object]) -> FileTree:
    """The files, with a plugin's manifest as a template that takes the family's version."""
    name, files = PLUGIN + PLUGIN_MANIFEST, dict(files)
    text = files[name].data.decode(errors="replace") if name in files else ""
    entry = re.compile(rf'("version": *"){re.escape(_version(said))}"')
    if len(entry.findall(text)) == 1 and text.encode() == files[name].data.replace(b"\r", b""):
        template = entry.sub(r'\1{{ family.version }}"', escaped(text))
        files[f"{name}.j2"] = replace(files.pop(name), data=template.encode())
    return files


def _version(said: Mapping[str, object]) -> str:
    version = str(said.get("version"))
    return version if _VERSION.fullmatch(version) else "0.1.0"


def folder_entry(role: str, folder: str) -> str:
    """A line under `folders` in `family.yaml`, less its indent."""
    return f"{_scalar(role)}: {_scalar(folder)}\n"


def _family_yaml(
    folder: Path, said: Mapping[str, object], originals: Originals, out: Path | None
) -> str:
    """The text of `family.yaml`. `said` is the manifest, if the folder is a plugin."""
    usual, places = ("skills/", _PLUGIN) if originals.plugin else ("", "")
    if out:
        places += "\n# Where the skills are built, from the folder above this one.\n"
        places += f"out: {_scalar(out.as_posix())}\n"
    entries = [
        f"  {folder_entry(role, at)}"
        for role, files in sorted(originals.skills.items())
        # With an entry here, a skill also keeps a `name` that is not its folder's.
        if (at := originals.folders[role] if out or usual else role) != usual + role
        or declared_name(files[SKILL_FILE]) != role
    ]
    if entries:
        places += "".join(["folders:\n", *entries])
    name, role = _family_name(folder, said), min(originals.skills, default="writer")
    return _FAMILY.format(
        name=_scalar(name), version=_version(said), places=places, role=_scalar(role)
    )


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"(?!(?:true|false|null)$)[a-z][\w./-]*|\.", text, re.IGNORECASE)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _family_name(folder: Path, said: Mapping[str, object]) -> str:
    """A plugin's name, or the nearest folder's that is telling: not `skills`, nor `.claude`."""
    for part in (str(said.get("name", "")), *reversed(folder.resolve().parts)):
        name = "-".join(re.findall("[a-z0-9]+", part.lower()))
        if name and name != "skills" and not part.startswith("."):
            return name
    return "skills"


def _require_unclaimed(folder: Path, output: Output) -> None:
    """Refuse unless a build would only add its manifest. Another source's would lose its files."""
    manifest = folder / Manifest(output.family).name
    if manifest.exists():
        message = f"{manifest.as_posix()} shows that a source builds into {folder.as_posix()}"
        raise UsageError(message, "name that source with --into, and pass --update")
    Update.plan(folder, output).require_safe(force=False)
