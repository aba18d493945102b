"""`ledger eval register`."""

from pathlib import Path

import click

from ledger.cli.options import PATH, format_option, source_option
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import print_json
from ledger.evals.plans import changes, read_plan, register
from ledger.workspace.decisions import trusted_entries


@click.command("register")
@click.argument("plan_path", metavar="PLAN", type=PATH)
@source_option
@format_option
def command(plan_path: Path, source: Path, form: str) -> None:
    """Record a plan's hash in the decision log, before anyone has seen a result."""
    plan = read_plan(plan_path, source)
    is_new = register(plan)
    changed = changes(trusted_entries(plan.log))[plan.hash]
    path, log = plan.path.as_posix(), plan.log.as_posix()
    if form == "json":
        data = {"plan": path, "plan_hash": plan.hash, "log": log, "new": is_new, "changes": changed}
        print_json({"format": 1, "ok": True, **data})
        return
    done = "Registered" if is_new else "Already registered:"
    print(printable(f"{done} {path} ({plan.hash[:12]}) in {log}"))
    if changed:
        print(printable(f"It replaces an earlier plan, and changes {', '.join(changed)}."))
