"""Lint a source, and only if it passes, write its packages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ledger.compiler import compile_family
from ledger.compiler.targets import archives, package_folder, plugin_manifests
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Verdict
from ledger.engine.base.installation import CONTRACT_API
from ledger.model.family import Family, Layout, Target
from ledger.model.files import File
from ledger.model.package import Package
from ledger.workspace.output import ChangeKind, Output, Update, write_output
from ledger.workspace.project import examine


@dataclass(frozen=True)
class PackageSummary:
    name: str
    role: str
    #: None for a role that is one package.
    tier: str | None
    #: None for a plain skill.
    passes: int | None
    #: The length of its `SKILL.md`.
    characters: int
    home: bool


@dataclass(frozen=True)
class Build:
    verdict: Verdict
    #: None where lint stopped the build.
    out: Path | None = None
    packages: tuple[PackageSummary, ...] = ()
    #: By path in `out`: what was done, or under `check` what would be.
    changes: Mapping[str, ChangeKind] = field(default_factory=dict)
    stale: bool = False

    @property
    def ok(self) -> bool:
        return self.verdict.ok and not self.stale

    @property
    def exit_code(self) -> int:
        return max(self.verdict.exit_code, int(self.stale))

    def to_json(self) -> dict[str, Any]:
        return {
            **self.verdict.to_json(),
            "ok": self.ok,
            "out": self.out and self.out.as_posix(),
            "packages": [vars(package) for package in self.packages],
            "changes": dict(self.changes),
        }


def build(
    source: Path,
    out: Path | None = None,
    *,
    check: bool = False,
    force: bool = False,
    layout: Layout | None = None,
    target: Target | None = None,
    zip: bool = False,
) -> Build:
    project = examine(source, layout=layout, target=target, with_engine=True)
    if project.family is None or not project.verdict.ok:
        return Build(project.verdict)
    family = project.family
    folder = out or _beside(project.root) / family.out
    require_apart(folder, project.root)
    packages = {package_folder(family, package): package.files for package in project.packages}
    output = Output(
        family.name, packages, plugin_manifests(family) | (_zips(family) if zip else {})
    )
    update = Update.plan(folder, output) if check else write_output(folder, output, force=force)
    summaries = tuple(map(summarise, project.packages))
    return Build(project.verdict, folder, summaries, update.changes, check and bool(update.changes))


def summarise(package: Package) -> PackageSummary:
    role, tier = package.role, package.tier
    return PackageSummary(
        package.name,
        role.id,
        tier=tier.id if role.spec.tiers else None,
        passes=tier.spec.passes if role.gated else None,
        characters=package.residence_tax,
        home=role.gated and CONTRACT_API in package.files,
    )


def require_apart(folder: Path, source: Path) -> None:
    if folder.resolve().is_relative_to(source.resolve()):
        raise UsageError(
            f"{folder.as_posix()} is inside the source, where packages would be read as input",
            "choose a folder outside it",
        )


def _beside(source: Path) -> Path:
    return source / ".." if source.name in ("", "..") else source.parent


def _zips(family: Family) -> dict[str, File]:
    """An archive of each package. One is uploaded alone, so each carries the contract."""
    packages, _ = compile_family(replace(family, layout="standalone"))
    return archives(packages)
