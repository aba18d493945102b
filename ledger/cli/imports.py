"""`ledger import`."""

from pathlib import Path

import click

from ledger.cli.options import PATH, format_option
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.importers.vale import import_style
from ledger.report.imports import import_json, import_lines
from ledger.workspace.generated import YAML_SEAL, write_sealed


@click.group("import")
def command() -> None:
    """Convert another tool's rules."""


@command.command()
@click.argument("style_dir", type=PATH)
@click.option("--out", type=PATH, required=True, help="The rules file to write.")
@click.option("--force", is_flag=True, help="Replace a file that ledger did not write as it is.")
@format_option
def vale(style_dir: Path, out: Path, force: bool, form: str) -> int:
    """Convert a Vale style, or a folder of styles, to a rules file.

    Google/AMPM.yml becomes the rule google-ampm. What cannot be converted is listed, with why.
    """
    result = import_style(style_dir)
    if result.rules:
        write_sealed(out, result.text, YAML_SEAL, force=force)
    show(form, import_json(result, out), *map(printable, import_lines(result, out)))
    return 0 if result.rules else 1
