"""`ledger lint` under a policy: its files, its levels, and `--since`."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ledger.checks import CHECKS
from ledger.diagnostics import FAULT_IDS
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.walker import Filter
from ledger.engine.rules.files import is_excluded
from ledger.workspace.changes import Changes, with_paths
from ledger.workspace.disk import Disk
from ledger.workspace.linting.coverage import Coverage
from ledger.workspace.linting.linter import lint
from ledger.workspace.policy import Policy
from ledger.workspace.source import bundled_or


def lint_project(
    paths: Iterable[Path],
    policy: Policy,
    *,
    baseline: bool = True,
    coverage: Coverage | None = None,
) -> Verdict:
    """The verdict on some paths. The keywords are those of `Linter`."""
    policy.require_known(CHECKS)
    named = [bundled_or(path) for path in paths if not is_excluded(path.as_posix(), policy.exclude)]
    run = partial(lint, switches=check_switches(policy), baseline=baseline)
    if changes := policy.changes:
        changes.refresh()
    disk = Disk(changes)
    verdict = reported(run(named, keep=policy.keep, tree=disk, coverage=coverage), policy, named)
    if coverage:
        is_left_out = _left_out(policy, named)
        coverage.read = {
            path: noun for path, noun in coverage.read.items() if not is_left_out(path)
        }
        coverage.lacks_history = disk.lacks_history
    if not changes:
        return verdict
    return changes.own(verdict, partial(_at_base, changes, named, policy.keep, run))


def check_switches(policy: Policy) -> dict[str, bool]:
    """The checks that need not run at all, and those that must although they are off by default."""
    somewhere = {id for _, id, level in policy.config.settings() if level != "off"}
    asked = {id: policy.is_wanted(id) for id in CHECKS if id in somewhere or id in policy.select}
    return {id: False for id in CHECKS if not policy.is_on(id)} | asked


def reported(verdict: Verdict, policy: Policy, named: Sequence[Path]) -> Verdict:
    """What the policy leaves of the findings in some paths."""
    is_left_out = _left_out(policy, named)
    overridden = {id for each in policy.config.overrides for id in each.levels if id in CHECKS}

    def stands(finding: Finding) -> bool:
        id, path = finding.id, finding.span.path
        if id == "bad-waiver" and policy.config.waivers and finding.span.text not in CHECKS:
            # A comment that names a rule is for `check` to judge.
            return not policy.knows(finding.span.text)
        if is_left_out(path):
            return id in FAULT_IDS
        # A check that is off by default may have run only for the files of an override.
        local = id in overridden and id not in policy.select and CHECKS[id].level == "off"
        return not local or id in policy.levels(path)

    return policy.apply(replace(verdict, findings=tuple(filter(stands, verdict.findings))))


def _left_out(policy: Policy, named: Sequence[Path]) -> Callable[[str], bool]:
    """The test for an excluded file. A source is read whole, so no walk has applied it there."""
    globs = policy.config.exclude if all(map(policy.excluded_in, named)) else None
    return lambda path: is_excluded(path, policy.exclude) or bool(globs and globs.match(path))


def _at_base(
    changes: Changes,
    paths: Sequence[Path],
    keep: Callable[[Path], Filter],
    run: Callable[..., Verdict],
) -> list[Finding]:
    """What the same run finds in the merge base, with paths from the repository's root."""
    repository = changes.repository
    names = dict.fromkeys(name for path in paths for name in sorted(changes.origins(path)))
    # Where the base has nothing to lint, every finding is new.
    with repository.exported(changes.base) as tree, suppress(LedgerError):
        copies = [tree / name for name in names if (tree / name).exists()]

        def keep_copy(folder: Path) -> Filter:
            return keep(Path(os.path.relpath(repository.root / folder.relative_to(tree))))

        name_in_copy = replace(repository, root=tree).name_of
        found = run(copies, keep=keep_copy, tree=Disk(changes, export=tree)).findings
        return [with_paths(f, lambda path: name_in_copy(path) or path) for f in found]
    return []
