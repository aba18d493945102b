"""Carrying hand edits of built skills, and new skills beside them, into their source."""

import shlex
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from ledger.compiler.plugin import plugin_files
from ledger.engine.base.contract import IDENTITY
from ledger.engine.base.errors import Rejection, UsageError
from ledger.engine.base.files import read_bytes, require_readable, sha256
from ledger.importers.adopt.originals import Originals, add_skills, find_skills
from ledger.importers.adopt.plugins import find_parts, parts_of
from ledger.importers.update.edits import Inspection
from ledger.importers.update.planning import UpdatePlan, unlisted
from ledger.model.family import Family
from ledger.model.files import PLUGIN_MANIFEST, File
from ledger.model.package import Package
from ledger.workspace.build import by_folder
from ledger.workspace.linting.survey import SkillFolder
from ledger.workspace.output.manifest import Manifest, path_in, read_manifest
from ledger.workspace.output.swap import exclusive
from ledger.workspace.output.update import replace_files
from ledger.workspace.project import examine, out_of
from ledger.workspace.source import read_source


@dataclass(frozen=True)
class UpdateOutcome:
    """What an update did, or in a dry run would do."""

    folder: Path
    plan: UpdatePlan
    new: Originals
    #: By folder, the packages that are gone from it; and the roles that left the source for that.
    deleted: Mapping[str, Package]
    dropped: frozenset[str]
    dry_run: bool

    @property
    def source_changes(self) -> dict[str, File | None]:
        old, new = self.plan.source.files, self.plan.new_source.files
        return {
            name: new.get(name) for name in sorted({*old, *new}) if old.get(name) != new.get(name)
        }


def update(
    folder: Path, into: Path, *, dry_run: bool = False, detach: bool = False, prune: bool = False
) -> UpdateOutcome:
    """Change the source, and then the built files that those changes reach."""
    require_readable(folder)
    if not (into / "family.yaml").is_file():
        help = "name the source with --into, or leave out --update to make one"
        raise UsageError(f"there is no source to update in {into.as_posix()}", help)
    if folder.resolve().is_relative_to(into.resolve()):
        raise UsageError(f"{folder.as_posix()} is part of the source", "name the built skills")
    with ExitStack() as locks:
        if not dry_run:
            locks.enter_context(exclusive(folder))
            locks.enter_context(exclusive(into))
        plan = _start(into)
        manifest = read_manifest(folder, plan.family.name)
        inspection = Inspection(folder)
        plugin = plan.before.plugin
        parts = parts_of(folder) if plugin else ()
        skills = find_skills(folder, into, inspection.left_out, in_place=True, parts=parts)
        if plugin and parts:
            found = find_parts(folder, into, skills, inspection.left_out, in_place=True)
            inspection.add_plugin(plugin, plugin_files(plan.family, plugin), manifest.files, found)
        is_output = bool(manifest.hashes) or _is_output(folder, plan, skills)
        places = _places(plan.family, plan.before.packages, manifest, skills)
        for at, package in places.items():
            inspection.add(at, package, manifest.packages.get(at, {}), skills.get(at))
        new = Originals(left_out=inspection.left_out)
        strangers = {at: s for at, s in skills.items() if at not in places and not s.generated}
        add_skills(new, strangers, in_place=True, taken=[role.id for role in plan.family.roles])
        if not is_output:
            new.folders = {role: role for role in new.skills}
        staying = {p.role.id for at, p in places.items() if at not in inspection.deleted}
        dropped = frozenset(p.role.id for p in inspection.deleted.values() if prune) - staying
        _require_unmoved([p for p in inspection.deleted.values() if p.role.id in dropped], skills)
        plan.settle(inspection.edits, new, dropped, detach=detach)
        outcome = UpdateOutcome(folder, plan, new, inspection.deleted, dropped, dry_run)
        if not dry_run:
            replace_files(into, outcome.source_changes)
            if manifest.hashes:
                replace_files(folder, _rebuilt(outcome, places, manifest))
    return outcome


def _start(into: Path) -> UpdatePlan:
    source = read_source(into)
    project = examine(source, baseline=False, with_engine=True)
    errors = unlisted(source, project).errors
    if errors or not project.family:
        first = (errors or project.verdict.errors)[0]
        raise Rejection(
            f"{first.span}: {first.message}", "mend the source first: see `ledger lint`"
        )
    return UpdatePlan(source, project.family, project)


def _is_output(folder: Path, plan: UpdatePlan, skills: Mapping[str, SkillFolder]) -> bool:
    """Whether the source builds here. Raises `UsageError` if it builds just above or below."""
    out = out_of(plan.family, plan.before.root)
    if folder.resolve() == out.resolve():
        return True
    if skills and all(s.path.resolve().is_relative_to(out.resolve()) for s in skills.values()):
        message = f"{plan.source.root} builds into {out.as_posix()}, not {folder.as_posix()}"
        raise UsageError(message, f"run `ledger adopt {shlex.quote(out.as_posix())} --update`")
    return False


def _require_unmoved(deleted: Iterable[Package], skills: Mapping[str, SkillFolder]) -> None:
    """Refuse to prune a role with a gate that has only moved. It would not be taken in again."""
    roles = {
        package.files[IDENTITY].data: package.role.id for package in deleted if package.role.gated
    }
    for skill in skills.values():
        if IDENTITY in skill.files and (role := roles.get(read_bytes(skill.files[IDENTITY]))):
            message = f"{skill.path.as_posix()} is a moved copy of `{role}`, which has a gate"
            raise UsageError(message, "move it back, and rename the role in the source")


def _places(
    family: Family,
    packages: tuple[Package, ...],
    built: Manifest,
    skills: Mapping[str, SkillFolder],
) -> dict[str, Package]:
    """Each package by its folder: where a build or an install put it, or where it was adopted."""
    by_name = {skill.name: at for at, skill in skills.items() if not built.packages}
    known = {*built.packages, *skills}
    return {
        at if at in known else by_name.get(package.name, package.name): package
        for at, package in by_folder(family, packages).items()
    }


def _rebuilt(
    outcome: UpdateOutcome, places: Mapping[str, Package], manifest: Manifest
) -> dict[str, File | None]:
    """The built files that the update changes, and the manifest. What is left keeps its record."""
    plan, files = outcome.plan, dict[str, File | None]()
    after = {package.name: package for package in plan.after.packages}
    carried = {each.edit.path for each in plan.carried}
    left = {edit.path for edit in plan.left}
    recorded = {at: dict(hashes) for at, hashes in manifest.packages.items()}
    extras = dict(manifest.files)

    def renew(
        at: str, old: Mapping[str, File], new: Mapping[str, File], hashes: dict[str, str]
    ) -> None:
        for name in {*old, *new}:
            path, file = path_in(at, name), new.get(name)
            is_ours = name in hashes or not (outcome.folder / path).exists()
            if path in carried or (file != old.get(name) and is_ours and path not in left):
                files[path] = file
                hashes.pop(name, None)
                hashes |= {name: sha256(file.data)} if file else {}

    if PLUGIN_MANIFEST in extras:
        family = replace(plan.family, target="plugin")
        old, new = (plugin_files(family, each.plugin) for each in (plan.before, plan.after))
        renew(".", old, new, extras)
    for at, package in places.items():
        if package.role.id in outcome.dropped:
            hashes = recorded.pop(at, {}).items()
            rest = {name: hash for name, hash in hashes if (outcome.folder / at / name).exists()}
            recorded |= {at: rest} if rest else {}
        elif at in recorded and at not in outcome.deleted:
            renew(at, package.files, after[package.name].files, recorded[at])
    for role, at in outcome.new.folders.items():
        recorded[at] = {name: sha256(file.data) for name, file in outcome.new.skills[role].items()}
    packages = {at: dict(sorted(hashes.items())) for at, hashes in sorted(recorded.items())}
    renewed = Manifest(manifest.family, packages, dict(sorted(extras.items())))
    if renewed != manifest:
        files[manifest.name] = File("", renewed.encode())
    return files
