import shlex
from pathlib import Path

import click

from ledger.cli.options import PATH
from ledger.engine.base.terminal import printable
from ledger.workspace.generated import write_starter


@click.command("init")
@click.argument("folder", metavar="[DIR]", type=PATH, default=".")
def command(folder: Path) -> None:
    """Write a starter source for a family of skills to DIR/source."""
    source = folder / "source"
    write_starter(source)
    shown = printable(source.as_posix())
    argument = "" if folder == Path() else f" {shlex.quote(shown)}"
    print(f"Wrote {shown}. Its comments explain the format; start at family.yaml.")
    print(f"Next: ledger lint{argument}, then ledger build{argument}")
