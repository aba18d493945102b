"""The folder that `install` and `uninstall` work on."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ledger.cli.options import PATH
from ledger.workspace.install import HOSTS


def destination_options(command: Callable[..., int]) -> Callable[..., int]:
    """Add --to, --agent and --user, and pass them to the command as one `folder`."""

    @click.option("--to", type=PATH, metavar="DIR", help="A folder of skills.")
    @click.option(
        "--agent",
        type=click.Choice(list(HOSTS), case_sensitive=False),
        help="That host's folder of skills, in this project.",
    )
    @click.option("--user", is_flag=True, help="With --agent: the one in your home folder.")
    @wraps(command)
    def with_folder(to: Path | None, agent: str | None, user: bool, **others: Any) -> int:
        if agent and not to:
            host = HOSTS[agent]
            return command(folder=Path.home() / host.user if user else Path(host.project), **others)
        if to and not agent and not user:
            return command(folder=to.expanduser(), **others)
        raise click.UsageError(
            "Say where: either --to DIR, or --agent NAME with or without --user."
        )

    return with_folder
