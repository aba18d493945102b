"""The options of every command that asks a model."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import click

from ledger.cli.dropped import warn_unused
from ledger.cli.options import Decorator, option_group
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import show
from ledger.runners import Model, Session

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
class ModelOptions:
    base_url: str | None
    run: Path | None
    jobs: int
    timeout: float
    max_calls: int | None
    dry_run: bool

    def model(self, spec: str) -> Model:
        model = Model.parse(spec, self.base_url)
        if not model.base_url:
            warn_unused("base_url", reason=f"on {model}")
        return model

    def session(self) -> Session:
        return Session(self.run, self.jobs, self.timeout, self.max_calls)

    def announce(self, session: Session) -> None:
        """Say where answers are kept, so that an interrupted run can be found again."""
        if self.run is None:
            click.echo(f"Answers are kept in {printable(str(session.run))}", err=True)


def show_dry_run(form: str, calls: int, details: Mapping[str, object], text: str = "") -> int:
    """Print how many calls a run would make. `text` goes on with that sentence."""
    data = {"format": 1, "dry_run": True, "calls": calls, **details}
    show(form, data, f"Would make {counted(calls, 'call')}{text}.")
    return 0


def rerun_hint(run: Path) -> str:
    return printable(f"repeat this command with --run {shlex.quote(str(run))}")


def model_options(*, multiple: bool = False, required: bool = True) -> Decorator:
    """A decorator that adds --model as `spec` (or `specs`), and the rest as `options`."""
    model = click.option(
        "--model",
        "specs" if multiple else "spec",
        multiple=multiple,
        required=required,
        metavar="SPEC",
        help=_SPECS,
    )
    return option_group("options", ModelOptions, model, *_OPTIONS)
