"""`ledger lint`: check a source, or any folder of skills."""

from pathlib import Path

import click

from ledger.checks import CHECKS
from ledger.cli.options import PATH
from ledger.cli.verdicts import Reporting, conclude, verdict_options
from ledger.workspace.lint import lint


@click.command("lint")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--fix", is_flag=True, help="Apply the safe fixes, then report what is left.")
@click.option("--diff", is_flag=True, help="Print the safe fixes as a patch; change nothing.")
@verdict_options
def command(paths: tuple[Path, ...], fix: bool, diff: bool, reporting: Reporting) -> int:
    """Check a source, a project that holds source/, or any skills.

    PATH is one skill, a folder of skills, a plugin or a repository, and defaults to the
    working folder. Linting runs none of your code.
    """
    paths = paths or (Path(),)
    verdict = lint(paths, baseline=not reporting.new_baseline)
    describe = {id: f"{c.summary}\n\n{c.explanation}".strip() for id, c in CHECKS.items()}
    return conclude(verdict, reporting, describe)
