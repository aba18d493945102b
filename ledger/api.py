"""The Python API. Each function does what the command of its name does, and prints nothing.

Findings and failed assertions are results. What the command would refuse raises `LedgerError`.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.engine.package.assertions.harness import Verification
from ledger.engine.run.batch import Settings
from ledger.model.family import Layout, Target
from ledger.workspace import build as builds
from ledger.workspace.build import Build
from ledger.workspace.config import find_config
from ledger.workspace.contract import project_rules
from ledger.workspace.documents import project_batch
from ledger.workspace.installing import verify as verifications
from ledger.workspace.installing.hook_proofs import with_hooks
from ledger.workspace.linting.run import lint_project
from ledger.workspace.policy import Policy

__all__ = ["Build", "Finding", "LedgerError", "Span", "Verdict", "Verification"]
__all__ += ["build", "check", "lint", "verify"]

AnyPath = str | os.PathLike[str]


def lint(*paths: AnyPath) -> Verdict:
    """Check sources, projects or any skills. With no path, the current folder."""
    return lint_project(map(Path, paths or ["."]), Policy(find_config()))


def build(
    source: AnyPath | None = None,
    *,
    out: AnyPath | None = None,
    check: bool = False,
    force: bool = False,
    layout: Layout | None = None,
    target: Target | None = None,
    zip: bool = False,
) -> Build:
    """Lint a source and, if it has no error, write its packages."""
    folder = _path(source) or find_config().existing_source or Path("source")
    return builds.build(
        folder, _path(out), check=check, force=force, layout=layout, target=target, zip=zip
    )


def check(
    *paths: AnyPath,
    source: AnyPath | None = None,
    rules: AnyPath | Iterable[AnyPath] | None = None,
    original: AnyPath | None = None,
    role: str | None = None,
) -> Verdict:
    """Run the rules of a source, and of rules files, on files and folders."""
    if not paths:
        raise UsageError("name a file or a folder to check")
    policy = Policy(find_config())
    files = [rules] if isinstance(rules, str | os.PathLike) else rules or ()
    loaded = project_rules(policy.config, _path(source), list(map(Path, files)), role)
    if not loaded.faults.ok:
        return loaded.faults
    before = None if original is None else os.fspath(original)
    batch = project_batch(loaded, [os.fspath(p) for p in paths], policy, Settings(role), before)
    return Verdict.merge(outcome.verdict for outcome in batch.outcomes())


def verify(folder: AnyPath = "build") -> Verification:
    """Run the assertions of every package that ledger wrote into a folder."""
    return with_hooks(verifications.verify(Path(folder)), Path(folder))


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
