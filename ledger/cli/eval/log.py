"""`ledger eval log`."""

from pathlib import Path

import click

from ledger.cli.options import format_option, source_option
from ledger.engine.display import render_finding
from ledger.engine.terminal import as_json, counted, printable
from ledger.evals.plans import changes
from ledger.model.decisions import Entry
from ledger.workspace.decisions import log_path, read_log


@click.command("log")
@source_option
@format_option
def command(source: Path, form: str) -> int:
    """Read the decision log and check its chain.

    With no source, it reads the log in this folder, or in the one that --source names.
    """
    path = log_path(source, Path())
    entries, findings = read_log(path)
    changed = changes(entries)
    if form == "json":
        data = {
            "format": 1,
            "ok": not findings,
            "log": path.as_posix(),
            "entries": [entry.data for entry in entries],
            "changes": {plan: found for plan, found in changed.items() if found},
            "findings": [finding.to_json() for finding in findings],
        }
        print(as_json(data), end="")
    else:
        for entry in entries:
            print(_render(entry, changed))
        for finding in findings:
            print(render_finding(finding))
        chain = "is broken" if findings else "holds"
        state = f"{counted(len(entries), 'entry', 'entries')}; the chain {chain}."
        print(printable(f"{path.as_posix()}: {state if entries or findings else 'no entries.'}"))
    return 1 if findings else 0


def _render(entry: Entry, changed: dict[str, list[str]]) -> str:
    data = entry.data
    plan = f"{data['plan']} ({entry.plan_hash[:12]})"
    if entry.is_verdict:
        when = f" in round {data['round']}" if "round" in data else ""
        lines = [f"{data['verdict']}{when} under {plan}", f"model: {data['model']}"]
        lines += [data["summary"]] if "summary" in data else []
    else:
        terms = ", ".join(f"{key} {value}" for key, value in data["terms"].items() if key != "kind")
        lines = [f"registered the {data['kind']} plan {plan}", terms]
        lines += [f"changed {change}" for change in changed[entry.plan_hash]]
    return f"{printable(data['time'])} " + "\n  ".join(map(printable, lines)) + "\n"
