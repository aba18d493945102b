"""`ledger eval register`: record a plan before it runs."""

from pathlib import Path

import click

from ledger.cli.options import format_option, plan_argument, source_option
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.evals.comparison.plan import read_comparison
from ledger.evals.plans import read_plan, register


@click.command("register")
@plan_argument
@source_option
@format_option
def command(plan_path: Path, source: Path, form: str) -> None:
    """Record a plan's hash in the decision log, before anyone has seen a result."""
    plan = read_plan(plan_path, source)
    if plan.kind == "comparison":
        # The log keeps a plan for good, so one that cannot run stays out of it.
        read_comparison(plan, None)
    is_new, changes = register(plan), plan.changes
    path, log = plan.path.as_posix(), plan.log.as_posix()
    data = {"plan": path, "plan_hash": plan.hash, "log": log, "new": is_new, "changes": changes}
    done = "Registered" if is_new else "Already registered:"
    lines = [f"{done} {path} ({plan.hash[:12]}) in {log}"]
    if changes:
        lines.append(f"It replaces an earlier plan, and changes {', '.join(changes)}.")
    show(form, {"format": 1, "ok": True, **data}, *map(printable, lines))
