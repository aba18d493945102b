"""`ledger init`: write a starter source."""

import shlex
from pathlib import Path

import click

from ledger.cli.options import PATH
from ledger.engine.base.terminal import printable
from ledger.workspace.output.generated import write_starter


@click.command("init")
@click.argument("folder", metavar="[DIR]", type=PATH, default=".")
@click.option(
    "--from",
    "model",
    type=PATH,
    metavar="SOURCE",
    help="Copy this source, or the bundled family of this name, to adapt it.",
)
def command(folder: Path, model: Path | None) -> None:
    """Write a starter source for a family of skills to DIR/source."""
    source = folder / "source"
    write_starter(source, model)
    shown = printable(source.as_posix())
    argument = "" if folder == Path() else f" {shlex.quote(shown)}"
    if model:
        print(f"Copied {printable(model.as_posix())} to {shown}. Name it in family.yaml.")
    else:
        print(f"Wrote {shown}. Its comments explain the format; start at family.yaml.")
    print(f"Next: ledger lint{argument}, then ledger build{argument}")
