"""Warnings, above all of arguments that would otherwise be dropped without a word."""

from collections.abc import Sequence

import click
from click.core import ParameterSource

from ledger.engine.base.terminal import printable

#: These say what is judged, so dropping one could pass what was never checked.
_SUBJECTS = ("--source", "--rules", "--role", "--original", "--baseline", "--queries")


def refuse_repeats(command: click.Command, arguments: Sequence[str], ctx: click.Context) -> None:
    """Fail or warn where an option that takes one value is given two, of which click keeps one.

    A setting may be overridden, as an alias or a wrapper needs, so that gets only a warning.
    """
    if isinstance(command, click.Group):
        if arguments and (inner := command.get_command(ctx, arguments[0])):
            refuse_repeats(inner, arguments[1:], ctx)
        return
    options = [p for p in command.params if isinstance(p, click.Option) and not p.is_flag]
    given = _all_values(options, arguments)
    for option in options:
        flag, values = option.opts[-1], list(dict.fromkeys(given.get(option.name, ())))
        if option.multiple or len(values) < 2:
            continue
        if flag in _SUBJECTS:
            raise click.UsageError(f"{flag} takes one value, and was given {len(values)}.")
        warn(f"{flag} is given more than once, and only the last counts")


def warn_unused(*names: str, reason: str) -> None:
    """Warn of each of these parameters that the user gave to the running command."""
    ctx = click.get_current_context()
    for each in ctx.command.params:
        given = ctx.get_parameter_source(each.name or "") is ParameterSource.COMMANDLINE
        if given and each.name in names:
            name = each.opts[-1] if isinstance(each, click.Option) else each.human_readable_name
            warn(f"{name} has no effect {reason}")


def _all_values(
    options: Sequence[click.Option], arguments: Sequence[str]
) -> dict[str | None, list[str]]:
    repeatable = [click.Option([*each.opts, each.name or ""], multiple=True) for each in options]
    probe = click.Command(None, params=[*repeatable], add_help_option=False)
    ctx = click.Context(probe, resilient_parsing=True, ignore_unknown_options=True)
    values, _, _ = probe.make_parser(ctx).parse_args(list(arguments))
    return {name: value for name, value in values.items() if isinstance(value, list)}


def warn(text: str) -> None:
    click.echo(f"warning: {printable(text)}", err=True)
