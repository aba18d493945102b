"""Running a project's rules on its documents: what `ledger check` adds to a package's gate."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.kinds import kind_of
from ledger.engine.run.batch import Batch, CheckText, Settings
from ledger.engine.run.paths import jobs_for
from ledger.engine.run.walking import STANDARD_INPUT, find_documents
from ledger.workspace.config import Config
from ledger.workspace.contract import rules_to_run
from ledger.workspace.policy import Policy


class RuleSet(NamedTuple):
    rules: tuple[Rule, ...]
    #: What `{scripts}` stands for.
    scripts: Path
    #: If it has an error, the rules must not run.
    faults: Verdict


def project_rules(
    config: Config, source: Path | None = None, files: Sequence[Path] = (), role: str | None = None
) -> RuleSet:
    """The rules of a source and of rules files. Each argument overrides the project file's key."""
    # `--rules` stands alone, unless a source is named as well.
    source = source or (config.source if files else config.existing_source)
    distinct = {os.path.realpath(file): file for file in files or config.rules}.values()
    if source is None and not distinct:
        source = config.folder / "source"
    parts = {file: RuleSet(*rules_to_run(None, file, role)) for file in distinct}
    if source:
        parts = {source: RuleSet(*rules_to_run(source, None, role)), **parts}
    scripts = next(iter(parts.values())).scripts
    homes: dict[str, Path] = {}
    rules = []
    for home, part in parts.items():
        for rule in part.rules:
            if (other := homes.setdefault(rule.id, home)) != home:
                both = f"{other.as_posix()} and {home.as_posix()}"
                raise UsageError(f"both {both} define `{rule.id}`", "rename one of the two rules")
            rules.append(rule if part.scripts == scripts else _with_scripts(rule, part.scripts))
    return RuleSet(tuple(rules), scripts, Verdict.merge(part.faults for part in parts.values()))


def _with_scripts(rule: Rule, folder: Path) -> Rule:
    """The rule with its own folder in place of `{scripts}`, which a run has only one of."""
    kind = kind_of(rule)
    for _, script in kind.scripts():
        if not Path(path := script.replace("{scripts}", str(folder))).exists():
            raise Refusal(f"the program of rule `{rule.id}` cannot start ({path} does not exist)")
    words = [word.replace("{scripts}", str(folder)) for _, word in kind.listed("run")]
    return kind.setting("run", words) if words else rule


def documents(
    paths: Sequence[str],
    policy: Policy,
    original: str | None = None,
    unread: set[str] | None = None,
) -> dict[str, str | None]:
    """The files that some paths name or hold and the policy keeps, each with its original."""
    keep = partial(policy.keep, git=policy.config.table is not None)
    files = find_documents(paths, original, policy.exclude, keep, unread)
    if not (changes := policy.changes):
        return files
    if STANDARD_INPUT in files:
        raise UsageError("--since cannot tell what changed in standard input", "name the file")
    return {path: partner for path, partner in files.items() if changes.touches(path)}


def project_batch(
    rules: RuleSet,
    paths: Sequence[str],
    policy: Policy,
    settings: Settings,
    original: str | None = None,
) -> Batch:
    """A batch with a job for each document, whose findings and fixes follow the policy."""
    screen = Screen(policy, frozenset(rule.id for rule in rules.rules))
    policy.require_known(screen.ids)
    settings = replace(settings, scripts=rules.scripts, screen=screen)
    unread: set[str] = set()
    jobs = jobs_for(documents(paths, policy, original, unread), settings)
    return Batch(rules.rules, jobs, settings, unread)


@dataclass(frozen=True)
class Screen:
    """A policy at work on one text. It runs in the worker, so that `--fix` obeys it too."""

    policy: Policy
    ids: frozenset[str]

    def __call__(self, text: SourceText, check: CheckText) -> Verdict:
        policy, levels = self.policy, self.policy.levels(text.path)
        off = {id for id in self.ids if levels.get(id) == "off" or not policy.is_wanted(id)}

        def verdict_on(page: SourceText) -> Verdict:
            return policy.apply(policy.waive(page, check(page, off), self.ids))

        if not (changes := policy.changes):
            return verdict_on(text)
        old = changes.compare(text)

        def before() -> list[Finding]:
            return [changes.named(found) for found in verdict_on(old).findings] if old else []

        return changes.own(verdict_on(text), before)
