"""The Python API. Each function does what the command of its name does, and prints nothing.

Findings and failed assertions are results. What the command would refuse raises `LedgerError`.
"""

import os
from pathlib import Path

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.engine.package.assertions.harness import Verification
from ledger.engine.run.batch import Settings
from ledger.engine.run.paths import batch_of
from ledger.model.family import Layout, Target
from ledger.workspace import build as builds
from ledger.workspace import lint as lints
from ledger.workspace import verify as verifications
from ledger.workspace.build import Build
from ledger.workspace.contract import rules_to_run

__all__ = ["Build", "Finding", "LedgerError", "Span", "Verdict", "Verification"]
__all__ += ["build", "check", "lint", "verify"]

AnyPath = str | os.PathLike[str]


def lint(*paths: AnyPath) -> Verdict:
    """Check sources, projects or any skills. With no path, the current folder."""
    return lints.lint(map(Path, paths or ["."]))


def build(
    source: AnyPath = "source",
    *,
    out: AnyPath | None = None,
    check: bool = False,
    force: bool = False,
    layout: Layout | None = None,
    target: Target | None = None,
    zip: bool = False,
) -> Build:
    """Lint a source and, if it has no error, write its packages."""
    return builds.build(
        Path(source), _path(out), check=check, force=force, layout=layout, target=target, zip=zip
    )


def check(
    *paths: AnyPath,
    source: AnyPath | None = None,
    rules: AnyPath | None = None,
    original: AnyPath | None = None,
    role: str | None = None,
) -> Verdict:
    """Run the rules of a source, or of one `rules.yaml`, on files and folders."""
    if not paths:
        raise UsageError("name a file or a folder to check")
    loaded, scripts, faults = rules_to_run(_path(source), _path(rules), role)
    if not faults.ok:
        return faults
    before = None if original is None else os.fspath(original)
    batch = batch_of(loaded, [os.fspath(path) for path in paths], Settings(role, scripts), before)
    return Verdict.merge(outcome.verdict for outcome in batch.outcomes())


def verify(folder: AnyPath = "build") -> Verification:
    """Run the assertions of every package that ledger wrote into a folder."""
    return verifications.verify(Path(folder))


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
