"""The options of every command that asks a model."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ledger.engine.base.terminal import printable
from ledger.runners import Model, Session

Command = Callable[..., int]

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


@dataclass(frozen=True)
class Asking:
    base_url: str | None
    run: Path | None
    jobs: int
    timeout: float
    max_calls: int | None
    dry_run: bool

    def model(self, spec: str) -> Model:
        return Model.parse(spec, self.base_url)

    def session(self, budget: int | None = None) -> Session:
        limits = [limit for limit in (self.max_calls, budget) if limit is not None]
        return Session(self.run, self.jobs, self.timeout, min(limits, default=None))

    def announce(self, session: Session) -> None:
        """Said before the first call, so that an interrupted run can be found again."""
        if self.run is None:
            click.echo(f"Answers are kept in {printable(str(session.run))}", err=True)


def again(run: Path) -> str:
    return printable(f"repeat this command with --run {shlex.quote(str(run))}")


def model_options(*, multiple: bool = False, required: bool = True) -> Callable[[Command], Command]:
    """Adds --model as `spec` (or `specs`), and passes the other options as `asking`."""
    model = click.option(
        "--model",
        "specs" if multiple else "spec",
        multiple=multiple,
        required=required,
        metavar="SPEC",
        help=_SPECS,
    )

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_asking(**options: Any) -> int:
            asking = Asking(*(options.pop(field.name) for field in fields(Asking)))
            return command(asking=asking, **options)

        decorated: Command = with_asking
        for option in reversed((model, *_OPTIONS)):
            decorated = option(decorated)
        return decorated

    return decorate
