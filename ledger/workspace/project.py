"""A source read, loaded, compiled and checked: what `lint` reports and `build` writes."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ledger.checks import run_checks
from ledger.checks.files import AgentFile, files_of, plugin_files_of
from ledger.checks.index import Index
from ledger.checks.tree import Location
from ledger.compiler import compile_family
from ledger.compiler.plugin import compile_plugin, plugin_files
from ledger.compiler.targets import package_folder
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.engine.base.walker import real_path
from ledger.loader.family import load_family
from ledger.model.family import Family, Layout, Target
from ledger.model.files import PLUGIN_MANIFEST, Source
from ledger.model.package import Package
from ledger.workspace.baseline import subtract
from ledger.workspace.disk import Planned
from ledger.workspace.output.manifest import path_in
from ledger.workspace.plugins import planned_plugins
from ledger.workspace.source import find_source, read_file, read_source

BASELINE = "baseline.json"
#: Without these a template would fail, or render as it never will, through no fault of its own.
_NEEDED_TO_RENDER = {"tier", "mode", "value", "file"}


@dataclass(frozen=True)
class Project:
    root: Path
    #: None if `family.yaml` cannot be read.
    family: Family | None
    packages: tuple[Package, ...]
    verdict: Verdict
    #: What `plugin/` renders to.
    plugin: Package | None = None
    #: How many findings its baseline left out.
    known: int = 0

    @property
    def rendered(self) -> tuple[Package, ...]:
        return (*self.packages, self.plugin) if self.plugin else self.packages


def examine(
    source: Path | Source,
    *,
    layout: Layout | None = None,
    target: Target | None = None,
    with_engine: bool = False,
    baseline: bool = True,
    unsaved: Mapping[str, bytes] | None = None,
    switches: Mapping[str, bool] | None = None,
    rules: Sequence[Path] = (),
) -> Project:
    """Read, load, compile and check a source, leaving out what its baseline already lists.

    `unsaved` holds, by real path, what to read in place of files on disk. `rules` are a project's
    own files of rules, which join the source's and need no row in its ledger.
    """
    if isinstance(source, Path):
        source = read_source(find_source(source))
    source = overlaid(source, unsaved) if unsaved else source
    added = [Source(file.as_posix(), {"rules.yaml": read_file(file)}) for file in rules]
    source = replace(source, included=(*source.included, *added))
    root = Path(source.root)
    family, faults = load_family(source)
    if family is None:
        return Project(root, None, (), Verdict.of(faults))
    family = replace(family, layout=layout or family.layout, target=target or family.target)
    can_render = not family.unread & _NEEDED_TO_RENDER
    packages, failures = compile_family(family, with_engine=with_engine) if can_render else ((), [])
    plugin, unrendered = compile_plugin(family) if can_render else (None, [])
    failures += [failure for failure in unrendered if failure not in failures]
    files, undecoded = files_of(family, packages)
    index = _in_plugin(files, family, root, packages, plugin) if plugin else Index(files)
    findings = undecoded + run_checks(
        family=family,
        packages=packages,
        plugin=plugin,
        index=index,
        complete=can_render and not failures,
        switches=switches,
    )
    unowned = {("orphan-rule", file.root) for file in added}
    findings = [f for f in findings if (f.id, f.span.path) not in unowned]
    known = 0
    if baseline and BASELINE in source.files:
        found, findings = set(findings), _new_since(root / BASELINE, findings)
        known = len(found.difference(findings)) if found.issuperset(findings) else 0
    # Faults come after the baseline and the waivers, which must not hide a missing package.
    findings += [*faults, *_not_yet_told(failures, [*faults, *findings], source)]
    return Project(root, family, packages, Verdict.of(findings), plugin, known)


def out_of(family: Family, source: Path) -> Path:
    """The folder into which a source builds."""
    return (source / ".." if source.name in ("", "..") else source.parent) / family.out


def _in_plugin(
    own: list[AgentFile], family: Family, source: Path, packages: Sequence[Package], plugin: Package
) -> Index:
    """The skills' files and the plugin's, each at the place that it will have among the others."""
    is_shipped, files = family.target == "plugin", dict(plugin.files)
    family = replace(family, target="plugin")
    with suppress(UsageError):  # The checks say what is wrong with the author's hooks.
        files = plugin_files(family, plugin)
    manifest = plugin.files.get(PLUGIN_MANIFEST)
    if manifest and manifest != files[PLUGIN_MANIFEST]:
        # It is only a part of the manifest, and would be blamed for what the build adds.
        plugin = replace(plugin, files={n: f for n, f in plugin.files.items() if f is not manifest})
    for package in packages:
        at = package_folder(family, package)
        files |= {path_in(at, name): file for name, file in package.files.items()}
    root = real_path(out_of(family, source)).as_posix()
    alone = planned_plugins(root, files)

    def placed(file: AgentFile) -> AgentFile:
        if not (is_shipped and file.skill.package):
            return file
        at = package_folder(family, file.skill.package)
        whole = f"{root}/{at}" if f"{root}/{at}" in alone else root
        location = Location(f"{root}/{path_in(at, file.name)}", root, plugin=whole)
        return replace(file, location=location)

    return Index([*map(placed, own), *plugin_files_of(plugin, root)], Planned(root, files))


def overlaid(source: Source, unsaved: Mapping[str, bytes]) -> Source:
    """The source with these contents, by real path, in place of those on disk."""
    real = {name: os.path.realpath(file.path) for name, file in source.files.items()}
    edited = source.edited({name: unsaved[path] for name, path in real.items() if path in unsaved})
    return replace(edited, included=tuple(overlaid(other, unsaved) for other in source.included))


def _new_since(baseline: Path, findings: list[Finding]) -> list[Finding]:
    try:
        return list(subtract(Verdict.of(findings), baseline).findings)
    except UsageError as error:
        return [Finding(Span(baseline.as_posix()), error.message, error.help, id="syntax")]


def _not_yet_told(
    failures: Sequence[Finding], findings: Sequence[Finding], source: Source
) -> list[Finding]:
    """The compiler stumbles on a missing or unreadable file that has been reported already."""
    errors = [finding for finding in findings if finding.level == "error"]
    lines = {(f.span.path, f.span.line) for f in errors if f.id in ("unknown-file", "unreadable")}
    unreadable = any(folder.faults for folder in (source, *source.included))
    return [
        failure
        for failure in failures
        if (failure.span.path, failure.span.line) not in lines
        and not (unreadable and failure.id == "unknown-file")
    ]
