"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def option_group(name: str, combine: Callable[..., object], *options: Decorator) -> Decorator:
    """Options that reach the command as one argument, which `combine` makes of their values."""
    keys = inspect.signature(combine).parameters

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def combined(**given: Any) -> Any:
            value = combine(**{key: given.pop(key) for key in keys})
            return command(**{name: value}, **given)

        decorated: Callable[..., Any] = combined
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def formats_option(*formats: str) -> Decorator:
    """`--format`, passed to the command as `form`."""
    choice, help = click.Choice(formats, case_sensitive=False), "How to print the result."
    return click.option(
        "--format", "form", type=choice, default="text", show_default=True, help=help
    )


def rules_option(help: str) -> Decorator:
    """`--rules`, which may be repeated, passed to the command as `rules_files`."""
    return click.option(
        "--rules", "rules_files", type=PATH, metavar="FILE", multiple=True, help=help
    )


def _default_source() -> Path:
    from ledger.workspace.config import find_config

    return find_config().existing_source or Path("source")


SOURCE_HELP = "A source folder, or a bundled family.  [default: the project file's, or source]"
source_argument = click.argument("source", type=PATH, default=_default_source)
plan_argument = click.argument("plan_path", metavar="PLAN", type=PATH)
source_option = click.option("--source", type=PATH, default=_default_source, help=SOURCE_HELP)
format_option = formats_option("text", "json")
findings_format_option = formats_option("text", "concise", "json", "sarif", "github")
strict_option = click.option("--strict", is_flag=True, help="Treat warnings as errors.")
exclude_option = click.option(
    "--exclude", metavar="GLOB", multiple=True, help="Leave out what GLOB matches."
)
original_option = click.option(
    "--original", metavar="PATH", help="The file or folder that was rewritten."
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
