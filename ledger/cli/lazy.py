"""Groups that import a command only to run it, so that `--help` stays instant."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

from ledger.cli.dropped import refuse_repeats


class LazyGroup(click.Group):
    """A group whose commands are each the `command` of the module of that name in `package`.

    `sections` gives each heading of `--help`, with the summary of each command under it.
    """

    def __init__(
        self, *args: Any, package: str, sections: Mapping[str, Mapping[str, str]], **kwargs: Any
    ):
        super().__init__(*args, **kwargs)
        self.package = package
        self.sections = sections
        self.summaries = {name: text for part in sections.values() for name, text in part.items()}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.summaries:
            return None
        # `import` is a keyword, so its module cannot have that name.
        module = "imports" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"{self.package}.{module}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in self.summaries and not name.startswith("-") and not ctx.resilient_parsing:
            from ledger.diagnostics import nearest

            if meant := nearest(name, self.summaries):
                ctx.fail(f"No such command {name!r}. Did you mean {meant!r}?")
        found, command, rest = super().resolve_command(ctx, args)
        # From the top only, since it descends into groups.
        if command and not ctx.parent and not ctx.resilient_parsing:
            refuse_repeats(command, rest, ctx)
        return found, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.summaries))
        for heading, summaries in self.sections.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, text in summaries.items()])
