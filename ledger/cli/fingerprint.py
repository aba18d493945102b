"""`ledger fingerprint`: find a model's habits, and draft rules for them."""

import sys
from pathlib import Path

import click

from ledger.cli import options
from ledger.cli.dropped import warn_unused
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.evals.fingerprint import fingerprint
from ledger.evals.fingerprint.drafts import FALSE_ALARMS, draft_rules
from ledger.report.fingerprint import render_fingerprint
from ledger.workspace.output.generated import YAML_SEAL, write_sealed


@click.command("fingerprint")
@click.argument("human", metavar="HUMAN_DIR", type=options.PATH)
@click.argument("machine", metavar="MACHINE_DIR", type=options.PATH)
@click.option("--out", type=options.PATH, metavar="FILE", help="Write draft rules there.")
@click.option(
    "--false-alarms",
    type=click.IntRange(0, 100),
    default=round(100 * FALSE_ALARMS),
    show_default=True,
    metavar="PERCENT",
    help="The most human pages on which the drafts may fire.",
)
@click.option(
    "--top", type=click.IntRange(1), default=30, show_default=True, help="Habits to print."
)
@options.force_option
@options.format_option
def command(
    human: Path,
    machine: Path,
    out: Path | None,
    false_alarms: int,
    top: int,
    force: bool,
    form: str,
) -> int:
    """Rank the habits that mark the pages of MACHINE_DIR against those of HUMAN_DIR.

    Pages with the same path in both are taken as versions of one page.
    """
    if not out:
        warn_unused("force", reason="without --out")
    result = fingerprint(human, machine)
    if out:
        drafts = draft_rules(result, human, machine, false_alarms / 100)
        write_sealed(out, drafts.text, YAML_SEAL, force=force)
        print(
            f"Wrote draft rules to {printable(out.as_posix())}. They fire on "
            f"{drafts.machine:.0%} of the machine pages and {drafts.human:.0%} of the human ones.",
            file=sys.stderr,
        )
    show(form, result.to_json(), render_fingerprint(result, top))
    return 0
