"""Lint a source, and only if it passes, write its packages."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ledger.compiler import compile_family
from ledger.compiler.plugin import plugin_files
from ledger.compiler.targets import archives, package_folder
from ledger.engine.base.contract import CONTRACT_API
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Verdict
from ledger.model.family import Family, Layout, Target
from ledger.model.files import File
from ledger.model.package import Package
from ledger.workspace.output.attributes import update_attributes
from ledger.workspace.output.differences import Difference, differences
from ledger.workspace.output.update import ChangeKind, Output, Update, write_output
from ledger.workspace.project import examine, out_of
from ledger.workspace.source import is_bundled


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
    """What a build wrote, or under `check` would write."""

    verdict: Verdict
    #: None where lint stopped the build.
    out: Path | None = None
    packages: tuple[PackageSummary, ...] = ()
    #: By path in `out`: what was done, or under `check` what would be.
    changes: Mapping[str, ChangeKind] = field(default_factory=dict)
    stale: bool = False
    #: Under `check`, for each file that would be changed.
    differences: Mapping[str, Difference] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return self.verdict.ok and not self.stale

    @property
    def exit_code(self) -> int:
        return max(self.verdict.exit_code, int(self.stale))

    def to_json(self) -> dict[str, Any]:
        differing = {name: asdict(difference) for name, difference in self.differences.items()}
        return {
            **self.verdict.to_json(),
            "ok": self.ok,
            "out": self.out and self.out.as_posix(),
            "packages": [vars(package) for package in self.packages],
            "changes": dict(self.changes),
            **({"differences": differing} if differing else {}),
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
    folder = out or (Path(family.out) if is_bundled(source) else out_of(family, project.root))
    packages = by_folder(family, project.packages)
    for place in (folder, *(folder / at for at in packages)):
        require_apart(place, project.root)
    extras = plugin_files(family, project.plugin) | (_zips(family) if zip else {})
    output = Output(family.name, {at: package.files for at, package in packages.items()}, extras)
    summaries = tuple(map(summarise, project.packages))
    update = Update.plan(folder, output) if check else write_output(folder, output, force=force)
    marks = update_attributes(folder, output, generated=family.generated, check=check)
    changes = {**update.changes, **marks}
    if not check:
        return Build(project.verdict, folder, summaries, changes)
    if not changes and update.is_misrecorded:
        changes[update.manifest.name] = "changed"
    differing = differences(update, packages, project.plugin)
    return Build(project.verdict, folder, summaries, changes, bool(changes), differing)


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


def by_folder(family: Family, packages: Iterable[Package]) -> dict[str, Package]:
    """Each package under its folder in the output. Raises `UsageError` if two have the same."""
    placed: dict[str, Package] = {}
    for package in packages:
        folder = package_folder(family, package)
        if (other := placed.setdefault(folder, package)) is not package:
            message = f"`{other.name}` and `{package.name}` would both be built in {folder}"
            raise UsageError(message, "change one of them under `folders` in family.yaml")
    return placed


def _zips(family: Family) -> dict[str, File]:
    """An archive of each package. It is uploaded alone: with the contract, and no host's keys."""
    packages, _ = compile_family(replace(family, layout="standalone", target="portable"))
    return archives(packages)
