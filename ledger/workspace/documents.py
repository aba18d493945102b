"""Running a project's rules on its documents: what `ledger check` adds to a package's gate."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import STANDARD_INPUT
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.caps import capped, caps_of, uncapped
from ledger.engine.rules.checker import Checker
from ledger.engine.rules.kinds import kind_of
from ledger.engine.run.batch import Batch, CheckText, Settings
from ledger.engine.run.paths import jobs_for
from ledger.engine.run.walking import PAGE_SUFFIXES, find_documents
from ledger.workspace.changes import Changes, with_paths
from ledger.workspace.contract import RuleSet, rules_at
from ledger.workspace.policy import Policy


def documents(
    paths: Sequence[str],
    policy: Policy,
    original: str | None = None,
    unread: set[str] | None = None,
    *,
    unchanged: bool = False,
) -> dict[str, str | None]:
    """The files that some paths name or hold and the policy keeps, each with its original.

    Under `--since`, these are the changed files, unless the `unchanged` are wanted too.
    """
    keep = partial(policy.keep, git=policy.config.table is not None)
    files = find_documents(
        paths, original, policy.exclude, keep, unread, hidden=policy.config.hidden
    )
    if not (changes := policy.changes):
        return files
    if STANDARD_INPUT in files:
        raise UsageError("--since cannot tell what changed in standard input", "name the file")
    return {path: partner for path, partner in files.items() if unchanged or changes.touches(path)}


def project_batch(
    rules: RuleSet,
    paths: Sequence[str],
    policy: Policy,
    settings: Settings,
    original: str | None = None,
) -> Batch:
    """A batch with a job for each document, whose findings and fixes follow the policy."""
    ids = frozenset(rule.id for rule in rules.rules)
    policy.require_known(ids)
    edits = rule_edits(rules, policy.changes, settings.role) if policy.changes else None
    screen = Screen(policy, ids, edits, caps_of(rules.rules))
    settings = replace(settings, scripts=rules.scripts, screen=screen)
    unread: set[str] = set()
    jobs = jobs_for(documents(paths, policy, original, unread, unchanged=bool(edits)), settings)
    return Batch(uncapped(rules.rules), jobs, settings, unread)


@dataclass(frozen=True)
class RuleEdits:
    """The rules that a branch added or changed, and all the rules of its base."""

    ids: frozenset[str]
    former: tuple[Rule, ...]
    role: str | None

    def check_as_then(self, check: CheckText, text: SourceText, off: Collection[str]) -> Verdict:
        """The verdict of the base's rules. `check` runs those that are still the same."""
        same = {rule.id for rule in self.former} - self.ids
        edited = self._checker.check(text, off={*off, *same})
        return Verdict.merge([check(text, {*off, *self.ids}), edited])

    @cached_property
    def _checker(self) -> Checker:
        rules = uncapped(r for r in self.former if not kind_of(r).runs_program)
        return Checker(rules, role=self.role)


def rule_edits(rules: RuleSet, changes: Changes, role: str | None) -> RuleEdits | None:
    """The rules that a branch changed, or None. Those outside the repository never count."""
    former: list[Rule] = []
    edited: set[str] = set()
    for origin in rules.origins:
        if not changes.touches_under(origin):
            continue
        then: list[Rule] = []
        with changes.repository.exported(changes.base) as tree:
            for name in changes.origins(origin):
                with suppress(LedgerError):
                    then += rules_at(tree / name).rules
        edited.update(rule.id for rule in rules_at(origin).rules if rule not in then)
        former += then
    return RuleEdits(frozenset(edited), tuple(former), role) if edited else None


@dataclass(frozen=True)
class Screen:
    """A policy at work on one text. It runs in the worker, so that `--fix` obeys it too."""

    policy: Policy
    ids: frozenset[str]
    edits: RuleEdits | None = None
    #: Each rule's `max_findings`, which counts only what the policy leaves.
    caps: Mapping[str, int] = field(default_factory=dict)

    def __call__(self, text: SourceText, check: CheckText) -> Verdict:
        policy = self.policy

        def verdict_on(page: SourceText, check: CheckText = check) -> Verdict:
            levels = policy.levels(page.path)
            off = {id for id in self.ids if levels.get(id) == "off" or not policy.is_wanted(id)}
            return policy.apply(policy.waive(page, check(page, off), self.ids))

        if not (changes := policy.changes):
            return capped(verdict_on(text), self.caps)
        old = changes.compare(text)

        def before() -> list[Finding]:
            # Under its old path, a page that has moved may have had other rules, or none.
            path = changes.old_path(text.path)
            if not old or not self._was_read(path, text.path):
                return []
            as_then = partial(self.edits.check_as_then, check) if self.edits else check
            found = verdict_on(replace(old, path=path), as_then).findings
            return [changes.named(with_paths(f, lambda _: text.path)) for f in found]

        return capped(changes.own(verdict_on(text), before), self.caps)

    def _was_read(self, then: str, now: str) -> bool:
        is_page = then.lower().endswith(PAGE_SUFFIXES) or Path(then).suffix == Path(now).suffix
        return then == now or (is_page and not self.policy.excludes(then))
