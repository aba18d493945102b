"""`ledger eval compare`: measure whether one version of a skill beats another."""

from pathlib import Path

import click

from ledger.cli.eval.logged import open_log
from ledger.cli.model_options import ModelOptions, model_options, rerun_hint, show_dry_run
from ledger.cli.options import PATH, format_option, plan_argument, source_option
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.evals.comparison.plan import read_comparison
from ledger.evals.comparison.run import Comparison
from ledger.evals.plans import read_plan
from ledger.report.comparison import comparison_page, render_comparison
from ledger.report.pending import render_pending
from ledger.runners import Pending
from ledger.workspace.log_copies import keep_copy
from ledger.workspace.output.generated import HTML_SEAL, write_sealed


@click.command("compare")
@plan_argument
@source_option
@model_options(multiple=True)
@click.option("--judge", metavar="SPEC", help="Who grades and votes.  [default: the first model]")
@click.option(
    "--exploratory", is_flag=True, help="Run a plan that is not registered, and log nothing."
)
@click.option("--out", type=PATH, help="The HTML report.  [default: report.html in the run folder]")
@click.option("--force", is_flag=True, help="Replace a report that ledger did not write.")
@format_option
def command(
    plan_path: Path,
    source: Path,
    specs: tuple[str, ...],
    options: ModelOptions,
    judge: str | None,
    exploratory: bool,
    out: Path | None,
    force: bool,
    form: str,
) -> int:
    """Measure whether one version of a skill beats another. Repeat --model for a matrix."""
    models = list(dict.fromkeys(options.model(spec) for spec in specs))
    file, session = read_plan(plan_path, source, "comparison"), options.session()
    if not exploratory:
        open_log(file, options)
    grader = options.model(judge) if judge else models[0]
    plan = read_comparison(file, options.run, exploratory=exploratory)
    comparison = Comparison(plan, models, grader, session)
    if options.dry_run:
        needed = comparison.calls_needed()
        parts = ", ".join(f"{kind} {calls:,}" for kind, calls in needed.items())
        return show_dry_run(form, sum(needed.values()), needed, f": {parts}")
    options.announce(session)
    result = comparison.run()
    going_on = f"To go on, {rerun_hint(result.run)}"
    if isinstance(result, Pending):
        why = {"reason": "answers are missing or awaited", "errors": result.errors}
        unscored = {"verdict": "inconclusive", "delta": None, "exploratory": exploratory, **why}
        show(form, result.to_json() | unscored, render_pending(result), going_on)
        return 3
    if not exploratory:
        keep_copy(file.log, result.run)
    report = out or result.run / "report.html"
    write_sealed(report, comparison_page(result), HTML_SEAL, force=force)
    closing = [printable(f"Report: {report}")]
    if result.errors:
        closing.append(going_on)
    data = {**result.to_json(), "report": report.as_posix()}
    show(form, data, render_comparison(result), "", *closing)
    return result.exit_code
