"""`ledger eval calibrate`."""

from pathlib import Path

import click

from ledger.cli.eval.models import Asking, again, model_options
from ledger.cli.options import PATH, format_option, source_option
from ledger.compiler.contract import contract_of
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.evals.calibration.result import Pending, Result
from ledger.evals.calibration.run import Calibration
from ledger.evals.plans import read_plan, require
from ledger.report.calibration import render_pending, render_rehearsal, render_report, render_result
from ledger.workspace.contract import open_family
from ledger.workspace.sealed import HTML_SEAL, write_sealed


@click.command("calibrate")
@click.argument("plan_path", metavar="PLAN", type=PATH)
@source_option
@model_options()
@click.option(
    "--rerun-spoiled", is_flag=True, help="Spend a round on the cases that the judge misquoted."
)
@click.option("--out", type=PATH, help="The HTML report.  [default: report.html in the run folder]")
@click.option("--force", is_flag=True, help="Replace a report that ledger did not write.")
@format_option
def command(
    plan_path: Path,
    source: Path,
    spec: str,
    asking: Asking,
    rerun_spoiled: bool,
    out: Path | None,
    force: bool,
    form: str,
) -> int:
    """Measure whether a model applies the cards as written."""
    model = asking.model(spec)
    plan = read_plan(plan_path, source, "calibration")
    require(plan)
    session = asking.session()
    contract = contract_of(open_family(source))
    calibration = Calibration(plan, contract, model, session, rerun_spoiled=rerun_spoiled)
    if asking.dry_run:
        rehearsal = calibration.rehearse()
        show(form, rehearsal.to_json(), render_rehearsal(rehearsal))
        return 0
    asking.announce(session)
    result = calibration.run()
    if isinstance(result, Pending):
        show(form, result.to_json(), render_pending(result), f"Then {again(result.run)}")
        return 3
    report = out or result.run / "report.html"
    write_sealed(report, render_report(result), HTML_SEAL, force=force)
    data = {**result.to_json(), "report": report.as_posix()}
    show(form, data, render_result(result), printable(f"Report: {report}"), *_next_step(result))
    return result.exit_code


def _next_step(result: Result) -> list[str]:
    if result.gaps:
        return [f"To ask only the spoiled cases again, {again(result.run)}"]
    spoiled = any(outcome.spoiled for outcome in result.outcomes)
    if spoiled and result.verdict == "failed" and result.sitting.round < result.sitting.rounds:
        return [f"To ask the misquoted cases again, {again(result.run)} --rerun-spoiled"]
    return []
