"""`ledger eval calibrate`."""

import shlex
from pathlib import Path

import click

from ledger.cli.eval.models import model_options
from ledger.cli.options import PATH, format_option, source_option
from ledger.compiler.contract import contract_of
from ledger.engine.terminal import as_json, printable
from ledger.evals.calibration.result import Result, Waiting
from ledger.evals.calibration.run import Calibration
from ledger.evals.plans import read_plan, require
from ledger.evals.runners import Model, Session
from ledger.report.calibration import render_rehearsal, render_report, render_result, render_waiting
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
    base_url: str | None,
    run: Path | None,
    jobs: int,
    timeout: float,
    max_calls: int | None,
    dry_run: bool,
    rerun_spoiled: bool,
    out: Path | None,
    force: bool,
    form: str,
) -> int:
    """Measure whether a model applies the cards as written."""
    model = Model.parse(spec, base_url)
    plan = read_plan(plan_path, source, "calibration")
    require(plan)
    session = Session(run, jobs, timeout, max_calls)
    contract = contract_of(open_family(source))
    calibration = Calibration(plan, contract, model, session, rerun_spoiled=rerun_spoiled)
    if dry_run:
        rehearsal = calibration.rehearse()
        _show(form, rehearsal.to_json(), render_rehearsal(rehearsal))
        return 0
    if run is None:
        # Said first, so that an interrupted run can be found again.
        click.echo(f"Answers are kept in {printable(str(session.run))}", err=True)
    result = calibration.run()
    if isinstance(result, Waiting):
        _show(form, result.to_json(), render_waiting(result), f"Then {_again(result.run)}")
        return 3
    report = out or result.run / "report.html"
    write_sealed(report, render_report(result), HTML_SEAL, force=force)
    data = {**result.to_json(), "report": report.as_posix()}
    _show(form, data, render_result(result), f"Report: {report}", *_next_step(result))
    return result.exit_code


def _next_step(result: Result) -> list[str]:
    if result.gaps:
        return [f"To ask only the spoiled cases again, {_again(result.run)}"]
    spoiled = any(outcome.spoiled for outcome in result.outcomes)
    if spoiled and result.verdict == "failed" and result.sitting.round < result.sitting.rounds:
        return [f"To ask the misquoted cases again, {_again(result.run)} --rerun-spoiled"]
    return []


def _again(run: Path) -> str:
    return f"repeat this command with --run {shlex.quote(str(run))}"


def _show(form: str, data: object, text: str, *remarks: str) -> None:
    if form == "json":
        print(as_json(data), end="")
    else:
        print(text, *map(printable, remarks), sep="\n")
