"""`ledger eval triggers`: show which skill each query would load."""

from pathlib import Path

import click

from ledger.cli.dropped import warn_unused
from ledger.cli.model_options import ModelOptions, model_options, show_dry_run
from ledger.cli.options import PATH, format_option
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.wire import show
from ledger.evals.triggers.catalogue import read_catalogue
from ledger.evals.triggers.choices import calls_needed, choose
from ledger.evals.triggers.queries import held_out, read_queries
from ledger.evals.triggers.result import measure_triggers
from ledger.evals.triggers.revision import RevisionResult, read_earlier
from ledger.report.triggers import render_revision, render_triggers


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
@click.option(
    "--against",
    metavar="REF",
    help="Compare with these skills at a git ref, in git:REF:PATH, or in another folder.",
)
@click.option(
    "--hold-out",
    type=click.FloatRange(0, 1, max_open=True),
    default=0,
    metavar="SHARE",
    help="Only count this share of the queries, so that no edit can be fitted to them.",
)
@model_options(required=False)
@format_option
def command(
    skills_dir: Path,
    queries_path: Path,
    thresholds: list[float],
    context: int,
    against: str | None,
    hold_out: float,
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
    texts, held = [query.text for query in queries], held_out(queries, hold_out)
    catalogues = [read_earlier(against, skills_dir), catalogue] if against else [catalogue]
    session = options.session()
    if options.dry_run:
        if not model:
            raise UsageError("--dry-run counts the calls to a model", "name one with --model")
        return show_dry_run(form, calls_needed(session, model, catalogues, texts), {})
    if model:
        session.require_budget(calls_needed(session, model, catalogues, texts))
        options.announce(session)
    results = []
    for each in catalogues:
        choices = choose(session, model, each, texts) if model else {}
        results.append(measure_triggers(each, queries, context, thresholds, model, choices, held))
    if against:
        revision = RevisionResult.of(against, *results)
        show(form, revision.to_json(), render_revision(revision))
        return revision.exit_code
    show(form, results[0].to_json(), render_triggers(results[0]))
    return results[0].exit_code
