"""Deciding which edits go into a source together, and what the source is afterwards."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations

from ledger.diagnostics import FAULT_IDS
from ledger.diffs import merged
from ledger.engine.base.errors import Rejection
from ledger.engine.base.findings import Finding, Verdict
from ledger.importers.adopt import differing_files
from ledger.importers.adopt.originals import Originals
from ledger.importers.update.carrying import Carried, Carrier, Changes
from ledger.importers.update.edits import Edit
from ledger.importers.update.membership import with_skills, without_roles
from ledger.importers.update.tracing import Untraceable
from ledger.model.family import Family
from ledger.model.files import File, Source, role_root
from ledger.model.package import Package
from ledger.workspace.baseline import render_baseline, subtract
from ledger.workspace.project import BASELINE, Project, examine

_COPIES = ("duplicate-text", "drifted-copy")


@dataclass
class UpdatePlan:
    """A source, and what it becomes. Nothing here writes."""

    source: Source
    family: Family
    #: Examined without its baseline.
    before: Project
    carried: list[Carried] = field(default_factory=list)
    #: The edits that stay for a person, each with the reason.
    left: dict[Edit, str] = field(default_factory=dict)
    new_source: Source = field(init=False)
    after: Project = field(init=False)
    #: What the new source has that its baseline does not list, and the old one did not have.
    findings: list[Finding] = field(default_factory=list)

    def settle(
        self, edits: Iterable[Edit], new: Originals, dropped: Collection[str], *, detach: bool
    ) -> None:
        """Carry every edit with which the source builds, beside new skills and less some roles."""
        carrier = Carrier(self.source, self.family, detach=detach)
        for edit in edits:
            try:
                self.carried.append(carrier.carry(edit))
            except Untraceable as why:
                self.left[edit] = str(why)
        while stuck := self._conflicts() or self._waiting() or self._attempt(new, dropped):
            self.left |= stuck
            self.carried = [each for each in self.carried if each.edit not in stuck]
        if differing := differing_files(new.skills, self.after.packages):
            message = f"{min(differing)} would not build back as it is, so nothing was written"
            raise Rejection(message, "move it out of the folder, and take in the rest")

    def reached_by(self, changes: Iterable[str]) -> list[Package]:
        """The packages that are built from any of these files."""
        names = set(changes)
        paths = {self.source.path_of(name) for name in names}
        return [
            package
            for package in self.before.rendered
            if any(name.startswith(role_root(package.role.id)) for name in names)
            or any(file.path in paths for file in package.files.values())
            or any(not names.isdisjoint(blocks) for blocks in package.blocks.values())
        ]

    def _versions(self) -> dict[str, dict[Edit, File | None]]:
        versions: dict[str, dict[Edit, File | None]] = defaultdict(dict)
        for each in self.carried:
            for name, file in each.changes.items():
                versions[name][each.edit] = file
        return versions

    def _conflicts(self) -> dict[Edit, str]:
        stuck = {}
        for name, versions in self._versions().items():
            if self._merged(name, versions.values()) is None:
                for pair in combinations(versions, 2):
                    if self._merged(name, map(versions.__getitem__, pair)) is None:
                        for one, other in (pair, pair[::-1]):
                            place = self.source.path_of(name)
                            stuck[one] = f"it and {other.path} change {place} differently"
        return stuck

    def _waiting(self) -> dict[Edit, str]:
        """Edits that would change a file which is left, so that its own edit could not be told."""
        needed = {
            name: edit
            for edit in self.left
            for name in (
                *edit.package.blocks.get(edit.name, ()),
                *(role_root(edit.package.role.id) + edit.name + end for end in ("", ".j2")),
            )
        }
        return {
            each.edit: f"it would also change {needed[name].path}, so settle that first"
            for each in self.carried
            for name in each.changes.keys() & needed.keys()
        }

    def _merged(self, name: str, versions: Iterable[File | None]) -> Changes | None:
        """The one change that holds all these, or None if they conflict."""
        first, *others = distinct = set(versions)
        if not others:
            return {name: first}
        files, base = [file for file in distinct if file], self.source.files.get(name)
        with suppress(UnicodeDecodeError):
            if base and len(files) == len(distinct):
                text = merged(base.data.decode(), (file.data.decode() for file in files))
                executable = any(file.executable for file in files)
                return None if text is None else {name: File(base.path, text.encode(), executable)}
        return None

    def _attempt(self, new: Originals, dropped: Collection[str]) -> dict[Edit, str]:
        """Make the new source, and return the edits that keep it from building."""
        files: Changes = dict(self.source.files)
        for name, versions in self._versions().items():
            files |= self._merged(name, versions.values()) or {}
        source = replace(self.source, files={name: file for name, file in files.items() if file})
        source = without_roles(source, self.family, dropped) if dropped else source
        if new.skills:
            used = (p for role in self.family.roles for prose in role.prose for p in prose.includes)
            reached = {n for p in self.before.packages for ns in p.blocks.values() for n in ns}
            source = with_skills(source, self.family, new, reached.intersection(used))
        is_same = source.files == self.source.files
        self.new_source = source
        self.after = self.before if is_same else examine(source, baseline=False, with_engine=True)
        self._keep_known(new.skills)
        errors = [f for f in self.findings if f.level == "error" or f.id == "conflict-marker"]
        return self._blamed(errors[0]) if errors else {}

    def _keep_known(self, new_roles: Collection[str]) -> None:
        """Put in the baseline what it knew under another path, and what new skills came with."""
        told = set(unlisted(self.source, self.before).findings)
        known = {(f.id, f.span.text) for f in self.before.verdict.findings if f not in told}
        path_of = self.source.path_of
        added = tuple(path_of(f"roles/{role}/") for role in new_roles)
        edited = {path_of(name) for each in self.carried for name in each.changes}
        detached = {
            path_of(name) for each in self.carried if each.detached for name in each.changes
        }
        new_blocks = set(map(path_of, self.new_source.files.keys() - self.source.files.keys()))

        def is_old(finding: Finding) -> bool:
            paths = {span.path for span in finding.spans}
            has_moved = finding.span.path not in edited - detached or finding.id in _COPIES
            return (
                any(path.startswith(added) for path in paths)
                or finding.span.path in new_blocks - edited
                or (finding.id in _COPIES and not detached.isdisjoint(paths))
                or (has_moved and (finding.id, finding.span.text) in known)
            )

        fresh = unlisted(self.source, self.after).findings
        news = {f for f in fresh if f.id in FAULT_IDS or not is_old(f)}
        if len(news) < len(fresh):
            listed = (finding for finding in self.after.verdict.findings if finding not in news)
            baseline = render_baseline(listed, self.before.root)
            self.new_source = self.new_source.edited({BASELINE: baseline})
        had = {(finding.id, finding.span.text) for finding in told}
        self.findings = [f for f in fresh if f in news and (f.id, f.span.text) not in had]

    def _blamed(self, error: Finding) -> dict[Edit, str]:
        """The edits that may have caused an error: those of its file, its skill, or else all."""
        why = f"the source would have a fault: {error.span}: {error.message} ({error.id})"
        changing = [each for each in self.carried if each.changes]
        path, path_of = error.span.path, self.source.path_of
        in_file = [each for each in changing if path in map(path_of, each.changes)]
        roles = [e for e in changing if path.startswith(path_of(role_root(e.edit.package.role.id)))]
        if not changing:
            raise Rejection(f"{why}\nNothing was changed.", error.help)
        return {each.edit: why for each in in_file or roles or changing}


def unlisted(source: Source, project: Project) -> Verdict:
    """The findings that the source's baseline, as it is on disk, does not list."""
    has_baseline = BASELINE in source.files
    return subtract(project.verdict, project.root / BASELINE) if has_baseline else project.verdict
