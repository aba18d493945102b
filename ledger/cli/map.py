"""`ledger map`: draw a source's ledger as one page."""

from pathlib import Path

import click

from ledger.cli import options
from ledger.engine.base.terminal import printable
from ledger.report.explanation import render_map
from ledger.workspace.contract import open_family
from ledger.workspace.output.generated import HTML_SEAL, write_sealed


@click.command("map")
@options.source_argument
@click.option("--out", type=options.PATH, default="map.html", show_default=True, help="The page.")
@options.force_option
def command(source: Path, out: Path, force: bool) -> int:
    """Draw the whole ledger of SOURCE (default: source) as one page that needs no network."""
    write_sealed(out, render_map(open_family(source)), HTML_SEAL, force=force)
    print(f"Wrote {printable(out.as_posix())}.")
    return 0
