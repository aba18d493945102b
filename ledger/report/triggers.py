"""A measurement of triggers, for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.diagnostics import first_of, listed
from ledger.engine.base.terminal import clipped, counted, paint, printable
from ledger.evals.stats import CONFIDENCE
from ledger.evals.triggers.catalogue import LONGEST_DESCRIPTION
from ledger.evals.triggers.result import UNVERIFIED, QueryOutcome, TriggerResult
from ledger.evals.triggers.revision import RevisionResult
from ledger.evals.triggers.sweep import LoadStats
from ledger.report.tables import render_table

_MOST_PAIRS = 8
_MOST_QUERIES = 40
_MOST_LOADED = 3
_ENDS = {
    "saturated": "at its lowest threshold, no query loads all the skills that it matches",
    "silent": "at its highest threshold, some query still loads a skill",
}


def render_triggers(result: TriggerResult) -> str:
    parts = (_headline, _sweep, _misses, _held_out, _competing, _budgets, _faults)
    return "\n\n".join(text for part in parts if (text := "\n".join(part(result))))


def render_revision(result: RevisionResult) -> str:
    shift, found = result.deciding, result.deciding.estimate
    which = "held-out " if result.after.held_out else ""
    queries = counted(len(shift.pairs), f"{which}query", f"{which}queries")
    counts = f"{len(shift.mended):,} mended and {len(shift.broken):,} broken, of {queries}"
    lines = [f"{paint(result.verdict, 'bold')}: " + printable(f"against {result.name}, {counts}.")]
    if found:
        interval = f"{found.low:+.2f} to {found.high:+.2f}"
        lines.append(f"delta {found.delta:+.2f} ({interval}), a {CONFIDENCE:.0%} interval")
    lines += _unanswered(result.before, f" at {result.name}")
    changes = (("mended", result.shown.mended), ("broken", result.shown.broken))
    tables = ("\n".join(_queries(heading, outcomes)) for heading, outcomes in changes)
    return "\n\n".join(filter(None, (render_triggers(result.after), *tables, "\n".join(lines))))


def _headline(result: TriggerResult) -> Iterator[str]:
    skills, queries = len(result.catalogue.offers), len(result.turns)
    size = f"{counted(queries, 'query', 'queries')}, {counted(skills, 'skill')}"
    if result.model:
        yield printable(f"{size}, chosen by {result.model}.")
    else:
        label = paint(UNVERIFIED, "yellow")
        yield f"{label}: keyword scores price the mechanism; they do not predict a model. {size}."
    if result.accuracy is not None:
        yield f"Top-1 accuracy: {result.accuracy:.2f} on the queries that should fire a skill."
    if result.agreement is not None:
        yield f"Agreement: the model and the keywords choose alike for {result.agreement:.0%}."


def _sweep(result: TriggerResult) -> Iterator[str]:
    def row(label: str, saturated: object, loads: LoadStats) -> list[object]:
        cost = [f"{loads.tokens:,}", f"{loads.saved:.1%}"]
        labels = [loads.right, loads.missed, loads.wrong]
        return [label, f"{loads.per_query:.2f}", loads.silent, saturated, *cost, *labels]

    rows = [row(f"{step.threshold:.3g}", step.saturated, step.loads) for step in result.sweep]
    if loads := result.model_loads:
        rows.append(row("the model", "", loads))
    headings = "threshold loaded silent saturated tokens saved right missed wrong"
    yield render_table(headings.split(), rows, "<>>>>>>>>")


def _misses(result: TriggerResult) -> Iterator[str]:
    if result.outcomes:
        who = "The model" if result.model else f"The best threshold, {result.threshold:.3g},"
        yield f"{who} gets {_right(result.outcomes)} right."
    yield from _queries("query", result.misses)


def _held_out(result: TriggerResult) -> Iterator[str]:
    if result.held_outcomes:
        yield f"Held out, and not shown above: {_right(result.held_outcomes)} right."


def _right(outcomes: Sequence[QueryOutcome]) -> str:
    right = sum(outcome.is_right for outcome in outcomes)
    return f"{right:,} of {counted(len(outcomes), 'query', 'queries')}"


def _queries(heading: str, outcomes: Sequence[QueryOutcome]) -> Iterator[str]:
    def row(outcome: QueryOutcome) -> list[str]:
        query, loaded = outcome.query, outcome.loaded
        wanted = query.skill or "nothing"
        if query.skill and not query.should_trigger:
            wanted = f"not {query.skill}"
        names = first_of(loaded, _MOST_LOADED)
        return [_brief(query.text), wanted, names or "nothing"]

    yield from _some([heading, "should load", "loads"], [*map(row, outcomes)], "", _MOST_QUERIES)


def _competing(result: TriggerResult) -> Iterator[str]:
    rows = [[" and ".join(r.skills), r.queries, _brief(r.example)] for r in result.competing]
    yield from _some(["competing descriptions", "queries", "such as"], rows, "<>", _MOST_PAIRS)


def _budgets(result: TriggerResult) -> Iterator[str]:
    rows = [
        [b.host, f"{b.used:,}", f"{b.limit:,}", b.unit, "OVER" if b.used > b.limit else ""]
        for b in result.catalogue.budgets(result.context)
    ]
    yield render_table(["resident descriptions", "used", "budget", "", ""], rows, "<>>")
    if cut := result.catalogue.cut_short:
        yield printable(f"Claude Code cuts {listed(cut)} at {LONGEST_DESCRIPTION:,} characters.")


def _faults(result: TriggerResult) -> Iterator[str]:
    for path, why in result.catalogue.skipped.items():
        yield printable(f"Skipped {path.as_posix()}: {why}")
    yield from _unanswered(result)
    for end in result.ends_missed:
        yield f"The sweep misses its {end} end: {_ENDS[end]}."


def _unanswered(result: TriggerResult, where: str = "") -> Iterator[str]:
    for error, times in Counter(turn.error for turn in result.unanswered).most_common(3):
        queries = counted(times, "query", "queries")
        yield printable(f"No answer for {queries}{where}, left out: {error}")


def _some(
    headings: list[str], rows: Sequence[Sequence[object]], align: str, most: int
) -> Iterator[str]:
    if rows:
        yield render_table(headings, rows[:most], align)
    if len(rows) > most:
        yield f"and {len(rows) - most:,} more, in --format json"


def _brief(text: str) -> str:
    return clipped(" ".join(text.split()), 47)
