"""Lint a source, and only if it passes, write its packages or install them.

An install puts them where a host will load them: it stages, verifies, then swaps.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ledger.compiler import compile_family
from ledger.compiler.plugin import plugin_files
from ledger.compiler.targets import archives, package_folder
from ledger.engine.base.contract import CONTRACT_API
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.package.assertions.harness import Verification
from ledger.model.family import Family, Layout, Target
from ledger.model.files import File
from ledger.model.package import Package
from ledger.workspace import attributes
from ledger.workspace.differences import Difference, differences
from ledger.workspace.output import ChangeKind, Output, Update, write_output
from ledger.workspace.project import examine, out_of
from ledger.workspace.source import is_bundled
from ledger.workspace.verify import verify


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
        _require_apart(place, project.root)
    extras = plugin_files(family, project.plugin) | (_zips(family) if zip else {})
    output = Output(family.name, {at: package.files for at, package in packages.items()}, extras)
    summaries = tuple(map(_summarise, project.packages))
    update = Update.plan(folder, output) if check else write_output(folder, output, force=force)
    changes = dict(update.changes)
    if (marks := attributes.attributes_for(folder, output, generated=family.generated)) is not None:
        changes[attributes.NAME] = "changed" if (folder / attributes.NAME).exists() else "added"
        if not check:
            attributes.write_attributes(folder, marks)
    if not check:
        return Build(project.verdict, folder, summaries, changes)
    if not changes and update.is_misrecorded:
        changes[update.manifest.name] = "changed"
    differing = differences(update, packages, project.plugin)
    return Build(project.verdict, folder, summaries, changes, bool(changes), differing)


def _summarise(package: Package) -> PackageSummary:
    role, tier = package.role, package.tier
    return PackageSummary(
        package.name,
        role.id,
        tier=tier.id if role.spec.tiers else None,
        passes=tier.spec.passes if role.gated else None,
        characters=package.residence_tax,
        home=role.gated and CONTRACT_API in package.files,
    )


def _require_apart(folder: Path, source: Path) -> None:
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


class Host(NamedTuple):
    """Where a host looks for skills: from a project's root, and from the user's home."""

    project: str
    user: str


HOSTS = {
    "claude-code": Host(".claude/skills", ".claude/skills"),
    "codex": Host(".agents/skills", ".agents/skills"),
    "gemini": Host(".gemini/skills", ".gemini/skills"),
    "copilot": Host(".github/skills", ".copilot/skills"),
    "cursor": Host(".cursor/skills", ".cursor/skills"),
    "opencode": Host(".opencode/skills", ".config/opencode/skills"),
}


@dataclass(frozen=True)
class Install:
    build: Build
    verification: Verification

    @property
    def exit_code(self) -> int:
        return max(self.build.exit_code, self.verification.exit_code)

    def to_json(self) -> dict[str, Any]:
        return {**self.build.to_json(), **self.verification.to_json(), "ok": not self.exit_code}


def install(
    source: Path,
    folder: Path,
    *,
    force: bool = False,
    layout: Layout | None = None,
    target: Target | None = None,
) -> Install:
    project = examine(source, layout=layout, target=target, with_engine=True)
    if project.family is None or not project.verdict.ok:
        return Install(Build(project.verdict), Verification(()))
    _require_apart(folder, project.root)
    output = Output(project.family.name, {p.name: p.files for p in project.packages})
    changes, verification = put_in_place(output, folder, force=force)
    summaries = tuple(map(_summarise, project.packages))
    verdict = project.verdict
    if (plugin := project.family.plugin) and project.family.target == "plugin":
        message = "`install` puts only skills in place, and nothing of plugin/"
        help = "run `ledger build`, and add its output to the host as a plugin"
        left = Finding(plugin.span, message, help, level="warning", id="unshipped-file")
        verdict = Verdict.of([*verdict.findings, left])
    return Install(Build(verdict, folder, summaries, changes), verification)


def put_in_place(
    output: Output, folder: Path, *, force: bool
) -> tuple[Mapping[str, ChangeKind], Verification]:
    """Verify some packages, and only if they pass, write them."""
    Update.plan(folder, output).require_safe(force=force)

    # Away from the host's folder, so that no interruption leaves it an unproved package to load.
    with TemporaryDirectory() as stage:
        write_output(Path(stage), output)
        verification = verify(Path(stage), ledger_path="")
    changes = write_output(folder, output, force=force).changes if verification.ok else {}
    return changes, verification


def uninstall(family: str, folder: Path, *, force: bool = False) -> list[str]:
    """Remove what the family wrote, and return the packages that it was in."""
    if not folder.exists():
        return []
    return sorted(write_output(folder, Output(family), force=force).recorded.packages)
