"""The folder that `install` and `uninstall` work on."""

from pathlib import Path

import click

from ledger.cli.options import PATH, option_group
from ledger.workspace.install import HOSTS


def _folder(to: Path | None, agent: str | None, user: bool) -> Path:
    if agent and not to:
        return Path.home() / HOSTS[agent].user if user else Path(HOSTS[agent].project)
    if to and not agent and not user:
        return to.expanduser()
    raise click.UsageError("Say where: either --to DIR, or --agent NAME with or without --user.")


destination_options = option_group(
    "folder",
    _folder,
    click.option("--to", type=PATH, metavar="DIR", help="A folder of skills."),
    click.option(
        "--agent",
        type=click.Choice(list(HOSTS), case_sensitive=False),
        help="That host's folder of skills, in this project.",
    ),
    click.option("--user", is_flag=True, help="With --agent: the one in your home folder."),
)
