"""`ledger eval log`: list the decision log, and check its chain."""

from pathlib import Path

import click

from ledger.cli.options import format_option, source_option
from ledger.engine.base.wire import show
from ledger.evals.plans import plan_changes
from ledger.report.evals import render_log
from ledger.workspace.decisions import log_path, read_log
from ledger.workspace.log_copies import lost_since_commit


@click.command("log")
@source_option
@format_option
def command(source: Path, form: str) -> int:
    """Read the decision log and check its chain.

    With no source, it reads the log in this folder, or in the one that --source names.
    """
    path = log_path(source, Path())
    entries, findings = read_log(path)
    findings = findings or lost_since_commit(path, entries)
    changed = plan_changes(entries)
    data = {
        "format": 1,
        "ok": not findings,
        "log": path.as_posix(),
        "entries": [entry.stored for entry in entries],
        "changes": {plan: found for plan, found in changed.items() if found},
        "findings": [finding.to_json() for finding in findings],
    }
    show(form, data, *render_log(path, entries, changed, findings))
    return 1 if findings else 0
