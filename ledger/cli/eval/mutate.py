"""`ledger eval mutate`: list the changes to a source that nothing notices."""

from pathlib import Path

import click

from ledger.cli import options
from ledger.cli.dropped import warn_unused
from ledger.cli.verdicts import Reporting, report_verdict
from ledger.engine.base.wire import show
from ledger.evals.mutation import mutate
from ledger.report.evals import render_mutation
from ledger.workspace.project import examine


@click.command("mutate")
@click.argument("folder", metavar="[SOURCE]", type=options.PATH, required=False)
@options.source_option
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=0.0,
    help="Exit 1 if a smaller share of the mutants is killed.",
)
@options.format_option
def command(folder: Path | None, source: Path, min_score: float, form: str) -> int:
    """Break the source one step at a time, in memory, and list what no example or check notices."""
    if folder and folder != source:
        warn_unused("source", reason="beside SOURCE")
    project = examine(folder or source)
    if project.family is None or not project.verdict.ok:
        # Every mutant of a red source would look killed.
        return report_verdict(project.verdict, Reporting(form))
    mutation = mutate(project.family)
    ok = mutation.score >= min_score
    shortfall = "" if ok else f" That is below {min_score:.1%}."
    show(form, {"format": 1, "ok": ok, **mutation.to_json()}, render_mutation(mutation) + shortfall)
    return 0 if ok else 1
