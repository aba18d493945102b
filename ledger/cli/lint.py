"""`ledger lint`: check a source, or any folder of skills."""

import sys
from functools import partial
from pathlib import Path

import click

from ledger.checks import CHECKS
from ledger.cli.options import PATH
from ledger.cli.policy import policy_options
from ledger.cli.verdicts import Reporting, apply_options, print_report, settled, verdict_options
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Verdict
from ledger.engine.base.terminal import counted, printable
from ledger.report.patch import render_patch
from ledger.workspace.linting.coverage import Coverage
from ledger.workspace.linting.fixes import FixedFile, apply_safe_fixes, fix_files
from ledger.workspace.linting.run import lint_project
from ledger.workspace.policy import Policy


@click.command("lint")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--fix", is_flag=True, help="Apply the safe fixes, then report what is left.")
@click.option("--diff", is_flag=True, help="Print the safe fixes as a patch; change nothing.")
@policy_options
@verdict_options
def command(
    paths: tuple[Path, ...], fix: bool, diff: bool, policy: Policy, reporting: Reporting
) -> int:
    """Check skills, a source, and all else that an agent loads.

    PATH is a skill, an AGENTS.md, a plugin, a repository or a file of rules, and defaults to
    the working folder. Linting runs none of your code.
    """
    coverage, baseline = Coverage(), not reporting.write_baseline
    run = partial(lint_project, paths or [Path()], policy, baseline=baseline, coverage=coverage)
    if diff:
        return _preview(run(), reporting)
    verdict, changes = fix_files(run) if fix else (run(), [])
    describe = {id: f"{c.summary}\n\n{c.explanation}".strip() for id, c in CHECKS.items()}
    shown = settled(verdict, reporting)
    code = print_report(shown, reporting, describe, policy, folded=not policy.select)
    sys.stdout.flush()
    for note in coverage.notes(is_clean=reporting.form == "text" and not verdict.findings):
        print(printable(note), file=sys.stderr)
    if fix:
        print(f"Made {_tally(changes)}.", file=sys.stderr)
    elif reporting.form == "text" and any(finding.safe for finding in verdict.findings):
        print("--fix applies the safe fixes, and --diff shows them.", file=sys.stderr)
    return code


def _preview(verdict: Verdict, reporting: Reporting) -> int:
    if reporting.form != "text" or reporting.write_baseline:
        raise UsageError("--diff prints a patch, so it takes no --format or --write-baseline")
    changes = apply_safe_fixes(verdict.findings)
    patch = "".join(render_patch(change.old, change.new) for change in changes)
    # A patch has to keep its bytes, but a terminal must not act on them.
    print(printable(patch, keep_lines=True) if sys.stdout.isatty() else patch, end="", flush=True)
    print(f"Would make {_tally(changes)}.", file=sys.stderr)
    return apply_options(verdict, reporting).exit_code


def _tally(changes: list[FixedFile]) -> str:
    fixes = counted(sum(change.fixes for change in changes), "fix", "fixes")
    return f"{fixes} in {counted(len({change.new.path for change in changes}), 'file')}"
