"""The flags that say what a run reads and reports. They lie over the project file."""

import click

from ledger.cli.options import exclude_option, option_group
from ledger.engine.base.errors import UsageError
from ledger.workspace.changes import Changes
from ledger.workspace.config import find_config
from ledger.workspace.policy import Policy


def _policy(
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    exclude: tuple[str, ...],
    since: str | None,
    no_ignore: bool,
) -> Policy:
    if since is not None and click.get_current_context().params.get("write_baseline"):
        message = "with --since, --write-baseline would drop every older finding"
        raise UsageError(message, "leave out --since")
    config, changes = find_config(), None if since is None else Changes.since(since)
    return Policy(config, _ids(select), _ids(ignore), exclude, no_ignore, changes)


def _ids(given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(id.strip() for each in given for id in each.split(","))


policy_options = option_group(
    "policy",
    _policy,
    click.option("--select", metavar="ID", multiple=True, help="Report only this check or rule."),
    click.option("--ignore", metavar="ID", multiple=True, help="Leave out this check or rule."),
    exclude_option,
    click.option("--since", metavar="REF", help="Report only what is new since a git ref."),
    click.option("--no-ignore", is_flag=True, help="Read what git or the project file leaves out."),
)
