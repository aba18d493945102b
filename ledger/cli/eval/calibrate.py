"""`ledger eval calibrate`: measure whether a model applies the cards as written."""

from pathlib import Path

import click

from ledger.cli.eval.logged import open_log
from ledger.cli.model_options import ModelOptions, model_options, rerun_hint, show_dry_run
from ledger.cli.options import PATH, format_option, plan_argument, source_option
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.evals.calibration.plan import read_calibration
from ledger.evals.calibration.result import CalibrationResult
from ledger.evals.calibration.run import Calibration
from ledger.evals.plans import read_plan
from ledger.report.calibration import calibration_page, render_calibration, render_round
from ledger.report.pending import render_pending
from ledger.runners import Pending
from ledger.workspace.contract import open_family
from ledger.workspace.log_copies import keep_copy
from ledger.workspace.output.generated import HTML_SEAL, write_sealed


@click.command("calibrate")
@plan_argument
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
    options: ModelOptions,
    rerun_spoiled: bool,
    out: Path | None,
    force: bool,
    form: str,
) -> int:
    """Measure whether a model applies the cards as written."""
    model, session = options.model(spec), options.session()
    file = read_plan(plan_path, source, "calibration")
    open_log(file, options)
    plan = read_calibration(file, open_family(source).contract)
    calibration = Calibration(plan, model, session, rerun_spoiled=rerun_spoiled)
    this_round = calibration.round
    if options.dry_run:
        if form == "text":
            print(render_round(this_round), end="\n\n")
        size = sum(len(call.prompt) for call in calibration.due)
        details = {**this_round.to_json(), "characters": size}
        text = f", with {size:,} characters of prompts"
        return show_dry_run(form, len(calibration.due), details, text)
    options.announce(session)
    result = calibration.run()
    if isinstance(result, Pending):
        unscored = {"verdict": "awaited", "metrics": {}, "failures": [], **this_round.to_json()}
        lines = render_round(this_round), "", render_pending(result)
        show(form, result.to_json() | unscored, *lines, f"Then {rerun_hint(result.run)}")
        return 3
    keep_copy(file.log, result.run)
    report = out or result.run / "report.html"
    write_sealed(report, calibration_page(result), HTML_SEAL, force=force)
    data = {**result.to_json(), "report": report.as_posix()}
    show(
        form, data, render_calibration(result), printable(f"Report: {report}"), *_next_step(result)
    )
    return result.exit_code


def _next_step(result: CalibrationResult) -> list[str]:
    if result.gaps:
        return [f"To ask only the spoiled cases again, {rerun_hint(result.run)}"]
    spoiled = any(outcome.spoiled for outcome in result.outcomes)
    if spoiled and result.verdict == "failed" and result.round.number < result.round.plan.rounds:
        return [f"To ask the misquoted cases again, {rerun_hint(result.run)} --rerun-spoiled"]
    return []
