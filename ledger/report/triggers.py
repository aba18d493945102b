"""A measurement of triggers, for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.diagnostics import listed
from ledger.engine.base.terminal import clipped, counted, paint, printable
from ledger.evals.triggers.catalogue import LONGEST_DESCRIPTION
from ledger.evals.triggers.result import UNVERIFIED, TriggerResult
from ledger.evals.triggers.sweep import LoadStats
from ledger.report.tables import render_table

_MOST_ROWS = 8
_ENDS = {
    "saturated": "at its lowest threshold, no query loads all the skills that it matches",
    "silent": "at its highest threshold, some query still loads a skill",
}


def render_triggers(result: TriggerResult) -> str:
    parts = (_headline, _sweep, _misses, _competing, _budgets, _faults)
    return "\n\n".join(text for part in parts if (text := "\n".join(part(result))))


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
    rows = [
        [turn.query.skill, turn.best or "nothing", _brief(turn.query.text)]
        for turn in result.answered
        if turn.query.should_trigger and turn.best != turn.query.skill
    ]
    yield from _some(["should come first", "came first", "query"], rows, "")


def _competing(result: TriggerResult) -> Iterator[str]:
    rows = [[" and ".join(r.skills), r.queries, _brief(r.example)] for r in result.competing]
    yield from _some(["competing descriptions", "queries", "such as"], rows, "<>")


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
    for error, times in Counter(turn.error for turn in result.turns if turn.error).most_common(3):
        yield printable(f"No answer for {counted(times, 'query', 'queries')}, left out: {error}")
    for end in result.ends_missed:
        yield f"The sweep misses its {end} end: {_ENDS[end]}."


def _some(headings: list[str], rows: Sequence[Sequence[object]], align: str) -> Iterator[str]:
    if rows:
        yield render_table(headings, rows[:_MOST_ROWS], align)
    if len(rows) > _MOST_ROWS:
        yield f"and {len(rows) - _MOST_ROWS:,} more, in --format json"


def _brief(text: str) -> str:
    return clipped(" ".join(text.split()), 47)
