"""`ledger eval compare`."""

import shlex
from pathlib import Path

import click

from ledger.cli.eval.models import model_options
from ledger.cli.options import PATH, format_option, source_option
from ledger.engine.terminal import as_json, counted, printable
from ledger.evals.comparison.design import read_design
from ledger.evals.comparison.result import Pending
from ledger.evals.comparison.run import Comparison
from ledger.evals.plans import read_plan, require
from ledger.evals.runners import Model, Session
from ledger.report.comparison import render_pending, render_report, render_result
from ledger.workspace.sealed import HTML_SEAL, write_sealed


@click.command("compare")
@click.argument("plan_path", metavar="PLAN", type=PATH)
@source_option
@model_options(multiple=True)
@click.option("--judge", metavar="SPEC", help="Who grades and votes.  [default: the first model]")
@click.option("--out", type=PATH, help="The HTML report.  [default: report.html in the run folder]")
@click.option("--force", is_flag=True, help="Replace a report that ledger did not write.")
@format_option
def command(
    plan_path: Path,
    source: Path,
    specs: tuple[str, ...],
    base_url: str | None,
    run: Path | None,
    jobs: int,
    timeout: float,
    max_calls: int | None,
    dry_run: bool,
    judge: str | None,
    out: Path | None,
    force: bool,
    form: str,
) -> int:
    """Measure whether one version of a skill beats another. Repeat --model for a matrix."""
    models = list(dict.fromkeys(Model.parse(spec, base_url) for spec in specs))
    plan = read_plan(plan_path, source, "comparison")
    require(plan)
    budgets = [limit for limit in (max_calls, plan.data.get("budget")) if limit is not None]
    session = Session(run, jobs, timeout, min(budgets, default=None))
    grader = Model.parse(judge, base_url) if judge else models[0]
    comparison = Comparison(read_design(plan, source, run), models, grader, session)

    def show(data: object, *lines: str) -> None:
        print(as_json(data) if form == "json" else "\n".join(lines) + "\n", end="")

    if dry_run:
        needed = comparison.calls_needed()
        calls, parts = sum(needed.values()), ", ".join(f"{k} {n:,}" for k, n in needed.items())
        data = {"format": 1, "dry_run": True, "calls": calls, **needed}
        show(data, f"Would make {counted(calls, 'call')}: {parts}.")
        return 0
    if run is None:
        # Said first, so that an interrupted run can be found again.
        click.echo(f"Answers are kept in {printable(str(session.run))}", err=True)
    result = comparison.run()
    again = printable(f"To go on, repeat this command with --run {shlex.quote(str(result.run))}")
    if isinstance(result, Pending):
        show(result.to_json(), render_pending(result), again)
        return 3
    report = out or result.run / "report.html"
    write_sealed(report, render_report(result), HTML_SEAL, force=force)
    closing = [printable(f"Report: {report}"), *[again] * bool(result.errors)]
    show({**result.to_json(), "report": report.as_posix()}, render_result(result), "", *closing)
    return result.exit_code
