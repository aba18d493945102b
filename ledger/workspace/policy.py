"""What a run reads and reports: the project file, with the flags laid over it."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ledger.diagnostics import FAULT_IDS, did_you_mean, listed, nearest
from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.base.walker import Filter, Visit
from ledger.engine.rules.files import is_excluded
from ledger.workspace.changes import Changes
from ledger.workspace.config import Config, Globs, Setting
from ledger.workspace.git import ignored_in

_ALWAYS = "is always reported, since what cannot be read is not checked"


@dataclass(frozen=True)
class Policy:
    config: Config = field(default_factory=Config)
    select: Collection[str] = ()
    ignore: Collection[str] = ()
    #: Globs that match the end of a path. They add to those of the project file.
    exclude: Sequence[str] = ()
    no_ignore: bool = False
    #: Set by `--since`.
    changes: Changes | None = None

    def keep(self, folder: Path, *, git: bool = True) -> Filter:
        """What to read inside a folder that was named. It is read even if it is left out itself."""
        excluded = self.excluded_in(folder)
        asks_git = git and not self.no_ignore
        ignored = set(ignored_in(folder) if asks_git else ())

        def keep(entry: Visit) -> bool:
            # The name alone says where the entry is, so this fits a copy of the folder as well.
            path = f"{folder.as_posix()}/{entry.name}"
            if entry.name in ignored or is_excluded(path, self.exclude):
                return False
            if excluded and excluded.match(path, is_folder=entry.is_folder):
                return False
            if asks_git and entry.is_folder and os.path.lexists(f"{path}/.git"):
                ignored.update(f"{entry.name}/{name}" for name in ignored_in(Path(path)))
            return True

        return keep

    def excludes(self, path: str) -> bool:
        """Whether a flag or the project file leaves out a file that is not named."""
        globs = None if self.no_ignore else self.config.exclude
        return is_excluded(path, self.exclude) or bool(globs and globs.match(path))

    def excluded_in(self, named: Path) -> Globs | None:
        """The project's `exclude`, unless it would leave out the whole of what was named."""
        globs = None if self.no_ignore else self.config.exclude
        # A glob such as `vendor/**` leaves out a folder by matching whatever it holds.
        return None if globs and (globs.match(named) or globs.match(named / "\x01")) else globs

    def levels(self, path: str | None = None) -> dict[str, Setting]:
        """The levels that the project file sets for a file, less any `off` that is selected."""
        levels = dict(self.config.levels)
        for override in self.config.overrides:
            if path and override.files.match(path):
                levels.update(override.levels)
        return {id: to for id, to in levels.items() if not (to == "off" and id in self.select)}

    def is_wanted(self, id: str) -> bool:
        """Whether `--select` and `--ignore` let an id through."""
        return id not in self.ignore and (not self.select or id in self.select)

    def is_on(self, id: str, path: str | None = None) -> bool:
        return self.is_wanted(id) and self.levels(path).get(id) != "off"

    def apply(self, verdict: Verdict) -> Verdict:
        """The verdict at the project's levels, without the findings that are off."""
        if not (self.select or self.ignore or self.config.levels or self.config.overrides):
            return verdict
        levels = {path: self.levels(path) for path in {f.span.path for f in verdict.findings}}
        found = (self._levelled(f, levels[f.span.path]) for f in verdict.findings)
        return replace(verdict, findings=tuple(filter(None, found)))

    def _levelled(self, finding: Finding, levels: Mapping[str, Setting]) -> Finding | None:
        if finding.id in FAULT_IDS:
            return finding
        level = levels.get(finding.id, finding.level)
        if level == "off" or not self.is_wanted(finding.id):
            return None
        return finding if level == finding.level else replace(finding, level=level)

    def pointed(self, finding: Finding) -> Finding:
        """A finding as it is reported. Baselines and fixes know it by its first place."""
        return self.changes.pointed(finding) if self.changes else finding

    def waive(self, page: SourceText, verdict: Verdict, ids: Collection[str]) -> Verdict:
        """The verdict on a page after its comments, if the project honours them.

        `ids` are those of the rules and cards in this run.
        """
        if not self.config.waivers:
            return verdict
        from ledger.loader.page_waivers import waive

        left = waive(page, verdict.findings, lambda id: self.knows(id, ids), ids)
        return Verdict.of(left, verdict.unchecked, verdict.refusals)

    def require_known(self, ids: Collection[str]) -> None:
        """Raises `UsageError` for an id that is not among these, the checks or the project's."""
        for flag, given in (("--select", self.select), ("--ignore", self.ignore)):
            for id in given:
                if fault := self._fault(id, ids, lowered=flag == "--ignore"):
                    raise UsageError(f"{flag}: {fault[0]}", fault[1])
        # A run that could find nothing must not pass for a clean one.
        if self.select and {*ids, *FAULT_IDS, "bad-waiver"}.isdisjoint(self.select):
            help = "`ledger lint` runs checks, `ledger check` rules, and `ledger review` cards"
            raise UsageError(f"--select: this run has no {listed(self.select, 'or')}", help)
        for path, id, level in self.config.settings():
            if self.config.table and (fault := self._fault(id, ids, lowered=level != "error")):
                raise self.config.table.fault(path, *fault)

    def knows(self, id: str, ids: Collection[str] = ()) -> bool:
        """Whether an id is among these, or may be that of a check or of the project's own rules."""
        return id in ids or self._other_ids is None or id in self._other_ids

    def _fault(self, id: str, ids: Collection[str], *, lowered: bool) -> tuple[str, str] | None:
        if id in FAULT_IDS and lowered:
            return f"`{id}` {_ALWAYS}", "mend the file, or exclude it"
        if self.knows(id, ids):
            return None
        otherwise = (
            f"copy the id from a finding; a rule's file goes under `rules` in {self.config.name}"
        )
        help = did_you_mean(nearest(id, [*ids, *(self._other_ids or ())])) or otherwise
        return f"there is no check or rule `{id}`", help

    @cached_property
    def _other_ids(self) -> frozenset[str] | None:
        """The ids of checks, and of the project's rules and cards. None if those do not load."""
        try:
            return frozenset(_ids_in(self.config))
        except LedgerError:
            return None


def _ids_in(config: Config) -> Iterator[str]:
    # Imported here: `lint` seldom needs the rules, and `check` seldom needs the checks.
    from ledger.checks import CHECKS
    from ledger.workspace.contract import load_rules, open_family

    yield from CHECKS
    if source := config.existing_source:
        family = open_family(source)
        yield from (*family.declared["rule"], *family.declared["card"])
    for file in config.rules:
        rules, verdict = load_rules(read_text(file))
        if not verdict.ok:
            raise UsageError(verdict.errors[0].message)
        yield from (rule.id for rule in rules)
