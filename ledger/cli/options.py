"""Arguments and options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)

source_argument = click.argument("source", type=PATH, default="source")
source_option = click.option(
    "--source", type=PATH, default="source", show_default=True, help="The family's source folder."
)
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
    help="How to print the result.",
)
layout_option = click.option(
    "--layout",
    type=click.Choice(["thin", "standalone"], case_sensitive=False),
    help="Keep the rules in one package, or in each.  [default: from family.yaml]",
)
target_option = click.option(
    "--target",
    type=click.Choice(["portable", "claude-code", "plugin"], case_sensitive=False),
    help="The hosts to build for.  [default: from family.yaml]",
)
force_option = click.option("--force", is_flag=True, help="Discard hand edits of the output.")
