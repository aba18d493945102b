"""`ledger adopt`: turn hand-written skills into a source."""

import sys
from pathlib import Path

import click

from ledger.cli.options import PATH, format_option
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.importers.adopt import adopt
from ledger.report.imports import adoption_json, adoption_lines


@click.command("adopt")
@click.argument("folder", metavar="SKILLS_DIR", type=PATH)
@click.option(
    "--into", type=PATH, metavar="DIR", default="source", show_default=True, help="Where to write."
)
@format_option
def command(folder: Path, into: Path, form: str) -> None:
    """Turn hand-written skills into a source that builds back to the same bytes.

    Passages and files that several skills share move to one place. SKILLS_DIR is only read.
    """
    adoption = adopt(folder, into)
    for path, why in adoption.originals.left_out.items():
        print(printable(f"left out: {path}: {why}"), file=sys.stderr)
    show(form, adoption_json(adoption, into), *map(printable, adoption_lines(adoption, into)))
