"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)


def formats_option(*formats: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`--format`, passed to the command as `form`."""
    choice, help = click.Choice(formats, case_sensitive=False), "How to print the result."
    return click.option(
        "--format", "form", type=choice, default="text", show_default=True, help=help
    )


source_argument = click.argument("source", type=PATH, default="source")
source_option = click.option(
    "--source", type=PATH, default="source", show_default=True, help="The family's source folder."
)
format_option = formats_option("text", "json")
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
