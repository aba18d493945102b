"""A source read, loaded, compiled and checked: what `lint` reports and `build` writes."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ledger.checks import run_checks
from ledger.checks.files import files_of
from ledger.checks.index import Index
from ledger.compiler import compile_family
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.loader.family import load_family
from ledger.model.family import Family, Layout, Target
from ledger.model.files import Source
from ledger.model.package import Package
from ledger.workspace.baseline import subtract
from ledger.workspace.source import find_source, read_source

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


def examine(
    source: Path | Source,
    *,
    layout: Layout | None = None,
    target: Target | None = None,
    with_engine: bool = False,
    baseline: bool = True,
    unsaved: Mapping[str, bytes] | None = None,
    switches: Mapping[str, bool] | None = None,
) -> Project:
    """Read, load, compile and check a source, leaving out what its baseline already lists.

    `unsaved` holds, by real path, what to read in place of files on disk.
    """
    if isinstance(source, Path):
        source = read_source(find_source(source))
    source = overlaid(source, unsaved) if unsaved else source
    root = Path(source.root)
    family, faults = load_family(source)
    if family is None:
        return Project(root, None, (), Verdict.of(faults))
    family = replace(family, layout=layout or family.layout, target=target or family.target)
    can_render = not family.unread & _NEEDED_TO_RENDER
    packages, failures = compile_family(family, with_engine=with_engine) if can_render else ((), [])
    files, undecoded = files_of(family, packages)
    findings = undecoded + run_checks(
        family=family,
        packages=packages,
        index=Index(files),
        complete=can_render and not failures,
        switches=switches,
    )
    if baseline and BASELINE in source.files:
        findings = _new_since(root / BASELINE, findings)
    # Faults come after the baseline and the waivers, which must not hide a missing package.
    findings += [*faults, *_not_yet_told(failures, [*faults, *findings], source)]
    return Project(root, family, packages, Verdict.of(findings))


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
