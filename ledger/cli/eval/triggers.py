"""`ledger eval triggers`."""

from pathlib import Path

import click

from ledger.cli.dropped import warn_unused
from ledger.cli.model_options import ModelOptions, model_options, show_dry_run
from ledger.cli.options import PATH, format_option
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.wire import show
from ledger.evals.triggers.catalogue import read_catalogue
from ledger.evals.triggers.choices import calls_for, choose
from ledger.evals.triggers.queries import read_queries
from ledger.evals.triggers.result import measure_triggers
from ledger.report.triggers import render_triggers


def _thresholds(_: click.Context, __: click.Parameter, text: str) -> list[float]:
    return [click.FloatRange(0, 1)(number) for number in text.replace(",", " ").split()]


@click.command("triggers")
@click.argument("skills_dir", type=PATH)
@click.option("--queries", "queries_path", type=PATH, required=True, help="JSON or JSON Lines.")
@click.option(
    "--thresholds",
    default="",
    callback=_thresholds,
    metavar="0,0.1,...",
    help="The thresholds to try.  [default: from 0 until nothing fires]",
)
@click.option(
    "--context",
    type=click.IntRange(1, 10**9),
    default=200_000,
    show_default=True,
    metavar="TOKENS",
    help="The model's context, of which hosts give descriptions a share.",
)
@model_options(required=False)
@format_option
def command(
    skills_dir: Path,
    queries_path: Path,
    thresholds: list[float],
    context: int,
    spec: str | None,
    options: ModelOptions,
    form: str,
) -> int:
    """Score queries against descriptions, and sweep the threshold."""
    model = options.model(spec) if spec else None
    if not model:
        warn_unused("base_url", "run", "jobs", "timeout", "max_calls", reason="without --model")
    catalogue = read_catalogue(skills_dir)
    queries = read_queries(read_text(queries_path), catalogue)
    texts = [query.text for query in queries]
    session = options.session()
    if options.dry_run:
        if not model:
            raise UsageError("--dry-run counts the calls to a model", "name one with --model")
        calls = sum(not session.kept(model, c) for c in calls_for(model, catalogue, texts).values())
        return show_dry_run(form, calls, {})
    choices = {}
    if model:
        options.announce(session)
        choices = choose(session, model, catalogue, texts)
    result = measure_triggers(catalogue, queries, context, thresholds, model, choices)
    show(form, result.to_json(), render_triggers(result))
    return result.exit_code
