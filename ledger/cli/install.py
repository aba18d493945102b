"""`ledger install`, and the folder that it and `uninstall` work on."""

from pathlib import Path
from typing import Any

import click

from ledger.cli import options
from ledger.cli.options import PATH, option_group
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import print_json
from ledger.engine.output.display import print_refusals, print_verdict
from ledger.workspace.build import HOSTS, install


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


@click.command("install")
@options.source_argument
@options.force_option
@options.layout_option
@options.target_option
@options.format_option
@destination_options
def command(source: Path, folder: Path, form: str, **choices: Any) -> int:
    """Build SOURCE (default: source), verify it, and only then put its skills in place."""
    result = install(source, folder, **choices)
    print_refusals(result.build.verdict)
    if form == "json":
        print_json(result.to_json())
        return result.exit_code
    if result.build.verdict.findings:
        print_verdict(result.build.verdict)
    if result.verification.assertions:
        print(result.verification.render())
    shown = printable(folder.as_posix())
    if result.exit_code:
        print(f"Nothing was installed, and {shown} is as it was.")
    else:
        print(f"Installed {counted(len(result.build.packages), 'package')} in {shown}.")
    return result.exit_code
