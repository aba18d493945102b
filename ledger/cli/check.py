"""`ledger check`: run the rules of a source, or of one rules file, on documents."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from ledger.cli.options import PATH
from ledger.cli.verdicts import Reporting, report_verdict, verdict_options
from ledger.engine.base.contract import Rule
from ledger.engine.base.files import read_text
from ledger.engine.base.findings import Verdict
from ledger.engine.output.display import print_verdicts
from ledger.engine.run.batch import DEADLINE, Settings
from ledger.engine.run.paths import batch_of, run_and_report
from ledger.report.ci import strictly
from ledger.workspace.contract import rules_to_run


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--original", metavar="PATH", help="The file or folder that was rewritten.")
@click.option(
    "--context", type=PATH, metavar="FILE", multiple=True, help="Facts the rewrite may add."
)
@click.option("--source", type=PATH, help="The family's source folder.  [default: source]")
@click.option("--rules", "rules_file", type=PATH, metavar="FILE", help="A rules.yaml alone.")
@click.option("--role", metavar="NAME", help="Run only this role's rules.")
@click.option("--exclude", metavar="GLOB", multiple=True, help="Leave out what GLOB matches.")
@click.option("--fix", is_flag=True, help="Apply substitutions in place.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes.")
@click.option(
    "--deadline",
    type=float,
    default=DEADLINE,
    show_default=True,
    metavar="SECONDS",
    help="The time that one rule may take on one megabyte.",
)
@verdict_options
def command(
    paths: tuple[str, ...],
    original: str | None,
    context: tuple[Path, ...],
    source: Path | None,
    rules_file: Path | None,
    role: str | None,
    exclude: tuple[str, ...],
    fix: bool,
    jobs: int | None,
    deadline: float,
    reporting: Reporting,
) -> int:
    """Run your writing rules on documents.

    A PATH is a file, a folder, or - for standard input.
    """
    rules, scripts, faults = rules_to_run(source, rules_file, role)
    if not faults.ok:
        return report_verdict(faults, Reporting(reporting.form))
    texts = tuple(map(read_text, context))
    settings = Settings(role, scripts, deadline, jobs, fix, texts)
    batch = batch_of(rules, paths, settings, original, exclude)
    return run_and_report(batch, partial(_report, rules, reporting))


def _report(rules: tuple[Rule, ...], reporting: Reporting, verdicts: Iterator[Verdict]) -> int:
    if reporting.form in ("text", "json") and not (reporting.baseline or reporting.write_baseline):
        return print_verdicts(
            map(strictly, verdicts) if reporting.strict else verdicts, reporting.form
        )
    return report_verdict(
        Verdict.merge(verdicts), reporting, {rule.id: rule.message for rule in rules}
    )
