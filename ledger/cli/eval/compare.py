"""`ledger eval compare`."""

from pathlib import Path

import click

from ledger.cli.eval.models import Asking, again, model_options
from ledger.cli.options import PATH, format_option, source_option
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import show
from ledger.evals.comparison.design import read_design
from ledger.evals.comparison.result import Pending
from ledger.evals.comparison.run import Comparison
from ledger.evals.plans import read_plan, require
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
    asking: Asking,
    judge: str | None,
    out: Path | None,
    force: bool,
    form: str,
) -> int:
    """Measure whether one version of a skill beats another. Repeat --model for a matrix."""
    models = list(dict.fromkeys(asking.model(spec) for spec in specs))
    plan = read_plan(plan_path, source, "comparison")
    require(plan)
    session = asking.session(plan.data.get("budget"))
    grader = asking.model(judge) if judge else models[0]
    comparison = Comparison(read_design(plan, source, asking.run), models, grader, session)
    if asking.dry_run:
        needed = comparison.calls_needed()
        calls, parts = sum(needed.values()), ", ".join(f"{k} {n:,}" for k, n in needed.items())
        rehearsal = {"format": 1, "dry_run": True, "calls": calls, **needed}
        show(form, rehearsal, f"Would make {counted(calls, 'call')}: {parts}.")
        return 0
    asking.announce(session)
    result = comparison.run()
    going_on = f"To go on, {again(result.run)}"
    if isinstance(result, Pending):
        show(form, result.to_json(), render_pending(result), going_on)
        return 3
    report = out or result.run / "report.html"
    write_sealed(report, render_report(result), HTML_SEAL, force=force)
    closing = [printable(f"Report: {report}"), *[going_on] * bool(result.errors)]
    data = {**result.to_json(), "report": report.as_posix()}
    show(form, data, render_result(result), "", *closing)
    return result.exit_code
