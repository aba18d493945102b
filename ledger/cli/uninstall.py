from pathlib import Path

import click

from ledger.cli import options
from ledger.cli.dropped import warn_unused
from ledger.cli.install import destination_options
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import show
from ledger.workspace.build import uninstall
from ledger.workspace.contract import open_family


@click.command("uninstall")
@options.source_argument
@click.option("--family", metavar="NAME", help="The family to remove, if its source is gone.")
@options.force_option
@options.format_option
@destination_options
def command(source: Path, folder: Path, family: str | None, force: bool, form: str) -> int:
    """Remove the files that `install` wrote for SOURCE (default: source), and no others."""
    if family:
        warn_unused("source", reason="beside --family")
    family = family or open_family(source).name
    removed = uninstall(family, folder, force=force)
    summary = f"Removed {counted(len(removed), 'package')} of {family} from {folder.as_posix()}."
    show(form, {"format": 1, "ok": True, "removed": removed}, printable(summary))
    return 0
