"""The options of every command that asks a model."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_SPECS = "anthropic:NAME, openai:NAME, claude:NAME, codex:NAME, command:COMMAND LINE or folder."
_OPTIONS = (
    click.option("--base-url", metavar="URL", help="The server, for `openai:` or `anthropic:`."),
    click.option(
        "--run",
        type=click.Path(path_type=Path, file_okay=False),
        help="The folder that keeps the answers.  [default: a new temporary one]",
    ),
    click.option(
        "--jobs", type=click.IntRange(1, 64), default=4, show_default=True, help="Calls at once."
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, 86_400, min_open=True),
        default=300,
        show_default=True,
        metavar="SECONDS",
        help="The time limit of one call.",
    ),
    click.option(
        "--max-calls", type=click.IntRange(0), help="Refuse to start if more calls are needed."
    ),
    click.option("--dry-run", is_flag=True, help="Count the calls, and make none."),
)


def model_options(*, multiple: bool = False, required: bool = True) -> Callable[[Command], Command]:
    """Adds `spec` (or `specs`), `base_url`, `run`, `jobs`, `timeout`, `max_calls` and `dry_run`."""
    model = click.option(
        "--model",
        "specs" if multiple else "spec",
        multiple=multiple,
        required=required,
        metavar="SPEC",
        help=_SPECS,
    )

    def decorate(command: Command) -> Command:
        for option in reversed((model, *_OPTIONS)):
            command = option(command)
        return command

    return decorate
