"""`ledger install`, and the place that it and `uninstall` work on."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from ledger.cli import options
from ledger.cli.dropped import warn, warn_unused
from ledger.cli.options import PATH, option_group
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.findings import Verdict
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import print_json
from ledger.engine.output.display import print_refusals, print_verdict
from ledger.report.hooks import render_hooks
from ledger.workspace.build import Build
from ledger.workspace.config import find_config
from ledger.workspace.installing.enforcing import install_family, install_rules, lone_name
from ledger.workspace.installing.packages import SKILL_FOLDERS, Install
from ledger.workspace.installing.sites import Site
from ledger.workspace.installing.verify import merged

#: As `gate.py hook` and `--model` call it.
_ALIASES = {"claude": "claude-code"}


class Destination(NamedTuple):
    folder: Path
    agent: str | None
    user: bool

    def site(self, flag: str) -> Site:
        if not self.agent:
            raise click.UsageError(f"{flag} needs --agent NAME, in place of --to.")
        return Site.of(self.agent, user=self.user)


def _destination(to: Path | None, agent: str | None, user: bool) -> Destination:
    if agent and not to:
        agent = _ALIASES.get(agent, agent)
        folder = (
            Path.home() / SKILL_FOLDERS[agent].user if user else Path(SKILL_FOLDERS[agent].project)
        )
        return Destination(folder, agent, user)
    if to and not agent and not user:
        return Destination(to.expanduser(), None, user)
    raise click.UsageError("Say where: either --to DIR, or --agent NAME with or without --user.")


destination_options = option_group(
    "where",
    _destination,
    click.option("--to", type=PATH, metavar="DIR", help="A folder of skills."),
    click.option(
        "--agent",
        type=click.Choice([*SKILL_FOLDERS, *_ALIASES], case_sensitive=False),
        help="That host's folder of skills, in this project.",
    ),
    click.option("--user", is_flag=True, help="With --agent: the one in your home folder."),
)


def is_source_meant(rules_files: Sequence[Path]) -> bool:
    """Whether to work on the source too. Beside `--rules`, it must be named."""
    given = click.get_current_context().get_parameter_source("source")
    return not rules_files or given is ParameterSource.COMMANDLINE


@click.command("install")
@options.source_argument
@click.option("--hooks", is_flag=True, help="With --agent: enforce the rules on every step.")
@options.rules_option("Rules to add to the skills of SOURCE, or with --hooks, to enforce alone.")
@options.force_option
@options.layout_option
@options.target_option
@options.format_option
@destination_options
def command(
    source: Path,
    where: Destination,
    rules_files: tuple[Path, ...],
    hooks: bool,
    force: bool,
    form: str,
    **choices: Any,
) -> int:
    """Build SOURCE (default: source), verify it, and only then put its skills in place."""
    if not (hooks or is_source_meant(rules_files)):
        raise click.UsageError(
            "With --rules, name the SOURCE whose skills get them, or add --hooks."
        )
    if hooks and len({lone_name(file) for file in rules_files}) < len(set(rules_files)):
        raise click.UsageError(
            "Rules are installed under their file's name, and two have the same."
        )
    site = where.site("--hooks") if hooks else None
    if not rules_files:
        _warn_of_project_rules(source)
    done = []
    if is_source_meant(rules_files):
        added = () if hooks else tuple(dict.fromkeys(rules_files))
        done.append(
            install_family(source, where.folder, hooks=hooks, force=force, rules=added, **choices)
        )
    else:
        warn_unused(*choices, reason="beside --rules")
    for file in dict.fromkeys(rules_files):
        if site and not any(result.exit_code for result, _ in done):
            done.append(install_rules(file, site, force=force))
    results, installed = [result for result, _ in done], [one for _, one in done if one]
    whole = _together(results)
    print_refusals(whole.build.verdict)
    if form == "json":
        about_hooks = {"hooks": [one.to_json() for one in installed]} if hooks or installed else {}
        print_json(whole.to_json() | about_hooks)
        return whole.exit_code
    for number, result in enumerate(results):
        is_lone = site and (number or not is_source_meant(rules_files))
        _print(result, site.lone if site and is_lone else where.folder)
    if installed:
        print(render_hooks(installed))
    return whole.exit_code


def _warn_of_project_rules(source: Path) -> None:
    """`check` runs the project file's rules beside its source, so one would expect them here."""
    with suppress(LedgerError):
        config = find_config()
        if config.rules and (own := config.existing_source) and own.resolve() == source.resolve():
            flags = " ".join(f"--rules {file.as_posix()}" for file in config.rules)
            warn(f"the `rules` of {config.name} are left out; name the source and add {flags}")


def _together(results: Sequence[Install]) -> Install:
    if len(results) == 1:
        return results[0]
    first, verdict = results[0].build, Verdict.merge([each.build.verdict for each in results])
    verification = merged([each.verification for each in results])
    return Install(Build(verdict, first.out, first.packages, first.changes), verification)


def _print(result: Install, folder: Path) -> None:
    if result.build.verdict.findings:
        print_verdict(result.build.verdict)
    if result.verification.assertions:
        print(result.verification.render())
    shown = printable(folder.as_posix())
    if result.exit_code:
        print(f"Nothing was installed, and {shown} is as it was.")
    elif result.build.packages:
        print(f"Installed {counted(len(result.build.packages), 'package')} in {shown}.")
    else:
        print(f"Installed a copy of the rules in {shown}. After you change them, run this again.")
