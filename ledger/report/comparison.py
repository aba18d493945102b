"""A comparison, for a terminal and as one page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.diagnostics import listed
from ledger.engine.base.terminal import counted, paint, printable
from ledger.evals.comparison.grading import Graded
from ledger.evals.comparison.interval import CONFIDENCE
from ledger.evals.comparison.notes import Note
from ledger.evals.comparison.result import Cost, Pending, Result
from ledger.evals.comparison.verdict import Standing, grouped, mean_score
from ledger.report.differences import marked
from ledger.report.html import render_page
from ledger.report.tables import render_table

_COLOURS = {"better": "green", "worse": "red", "trade-off": "yellow"}
_COSTS = ["prompt chars", "output chars", "tokens", "seconds", "dollars"]
_MOST_LINES = 5
_LONGEST_SHOWN = 50_000


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    #: How many columns at the left hold names; the rest hold figures.
    labels: int = 1


def render_result(result: Result) -> str:
    tables = [_arms(result), _cases(result), _axes(result), _panel(result)]
    if len(result.matrix) > 1:
        tables.insert(1, _matrix(result))
    blocks = [
        _headline(result),
        *(
            render_table(t.headings, t.rows, "<" * t.labels + ">" * (len(t.headings) - t.labels))
            for t in tables
            if t.rows
        ),
        printable(_rubric_sentence(result)),
        "\n".join(map(printable, _remarks(result))),
    ]
    return "\n\n".join(filter(None, blocks))


def render_pending(pending: Pending) -> str:
    lines = ["No verdict yet."]
    lines += [
        f"{counted(n, 'answer')} missing: {why}" for why, n in Counter(pending.errors).items()
    ]
    if pending.awaited:
        lines += [files.path.as_posix() for files in pending.awaited]
        lines.append(
            f"{counted(len(pending.awaited), 'answer')} awaited. Give each prompt file to a fresh"
            " model that sees nothing else; each names its answer file."
        )
    return "\n".join(map(printable, lines))


def render_report(result: Result) -> str:
    design, panel = result.design, result.panel
    return render_page(
        "comparison",
        result=result,
        design=design,
        delta=_delta,
        confidence=CONFIDENCE,
        errors=_errors(result),
        notes=_by_id(note for note in result.notes if note.warns),
        arms=_arms(result),
        matrix=_matrix(result),
        cases=_cases(result),
        axes=_axes(result),
        costs=_costs(result),
        panel=_panel(result),
        rubric_sentence=_rubric_sentence(result),
        votes=panel.votes if panel else (),
        rounds=grouped(result.runs, lambda r: (r.trial.case, r.trial.model, r.trial.repeat)),
        stretches=_stretches,
    )


def _headline(result: Result) -> str:
    found, (first, *_, last) = result.standing, result.design.arms
    word = paint(found.verdict, _COLOURS.get(found.verdict, "bold"))
    lines = [f"{word}: " + printable(f"`{last.name}` against `{first.name}`: {found.reason}.")]
    if found.estimate:
        pairs = counted(found.estimate.pairs, "pair")
        lines.append(f"delta {_delta(found)}, a {CONFIDENCE:.0%} interval from {pairs} of runs")
    return "\n".join(lines)


def _remarks(result: Result) -> Iterator[str]:
    yield from _remark("error", _errors(result))
    for id, notes in _by_id(sorted(result.notes, key=lambda note: not note.warns)).items():
        label = f"{'warning' if notes[0].warns else 'note'}[{id}]"
        yield from _remark(label, [note.fact for note in notes])
        if notes[0].advice:
            yield f"  {notes[0].advice}"


def _remark(label: str, facts: Sequence[str]) -> list[str]:
    if len(facts) < 2:
        return [f"{label}: {fact}" for fact in facts]
    more = [f"{len(facts) - _MOST_LINES:,} more, in the report"] * (len(facts) > _MOST_LINES)
    return [f"{label}:", *(f"  - {fact}" for fact in (*facts[:_MOST_LINES], *more))]


def _by_id(notes: Iterable[Note]) -> dict[str, list[Note]]:
    groups: dict[str, list[Note]] = {}
    for note in notes:
        groups.setdefault(note.id, []).append(note)
    return groups


def _errors(result: Result) -> list[str]:
    """One for each cause."""
    by_cause = grouped((run for run in result.runs if run.error), lambda run: run.error)
    return [
        f"{run.trial}{f', and {len(others):,} more' * bool(others)}: {cause}"
        for cause, (run, *others) in by_cause.items()
    ]


def _arms(result: Result) -> Table:
    rows = [
        [
            arm.name,
            *(_share(result.score(arm, kind)) for kind in ("target", "guardrail")),
            f"{len(arm.text):,}",
            *_cost_cells(result.cost(arm)),
        ]
        for arm in result.design.arms
    ]
    return Table(["arm", "targets", "guardrails", "skill chars", *_COSTS], rows)


def _matrix(result: Result) -> Table:
    arms = result.design.arms
    rows = [
        [str(model), found.verdict]
        + [_share(result.score(arm, "target", model)) for arm in arms]
        + [_delta(found)]
        for model, found in result.matrix.items()
    ]
    return Table(["model", "verdict", *(arm.name for arm in arms), "delta"], rows, 2)


def _cases(result: Result) -> Table:
    arms = result.design.arms
    rows = [
        [case.id, case.kind, *(_share(mean_score(result.of(arm, case))) for arm in arms)]
        for case in result.design.cases
    ]
    return Table(["case", "kind", *(arm.name for arm in arms)], rows, 2)


def _costs(result: Result) -> Table:
    rows = [
        [case.id, arm.name, *_cost_cells(result.cost(arm, case))]
        for case in result.design.cases
        for arm in result.design.arms
    ]
    return Table(["case", "arm", *_COSTS], rows, 2)


def _axes(result: Result) -> Table:
    rows = [[axis, *(_number(n, ".2f") for n in own.values())] for axis, own in result.axes.items()]
    return Table(["findings per output", *(arm.name for arm in result.design.arms)], rows)


def _panel(result: Result) -> Table:
    names = [arm.name for arm in result.design.arms]
    rows = [
        [tally.rubric, tally.winner or "level"]
        + [f"{tally.means[name]:.2f} ({tally.firsts[name]})" for name in names]
        for tally in (result.panel.tallies if result.panel else ())
    ]
    return Table(["panel's rubric", "winner", *names], rows, 2)


def _rubric_sentence(result: Result) -> str:
    if not (panel := result.panel):
        return ""
    votes = counted(len(panel.votes), "vote")
    sentence = f"The panel's mean score out of 5 (and first places) in {votes}."
    if len(panel.tallies) > 1:
        level = [tally.rubric for tally in panel.tallies if not tally.winner]
        if panel.winner_changes:
            sentence += " The winner changes with the rubric."
        elif len(level) == len(panel.tallies):
            sentence += " No rubric has a winner."
        else:
            though = f", though the top is level on {listed(level)}" if level else ""
            sentence += f" The winner does not change with the rubric{though}."
    return sentence


def _stretches(run: Graded, rivals: Sequence[Graded]) -> list[tuple[str, bool]]:
    """The first arm is marked against the last, and every other against the first."""
    other = rivals[-1] if run is rivals[0] else rivals[0]
    text = run.output.text
    compared = text if other.output.error else other.output.text
    cut = [(f"\n[{len(text) - _LONGEST_SHOWN:,} more characters]", False)]
    shown = marked(text[:_LONGEST_SHOWN], compared[:_LONGEST_SHOWN])
    return shown + cut * (len(text) > _LONGEST_SHOWN)


def _cost_cells(cost: Cost) -> list[str]:
    return [
        _number(cost.prompt_characters, ",.0f"),
        _number(cost.output_characters, ",.0f"),
        "~" * cost.tokens_estimated + _number(cost.tokens, ",.0f"),
        _number(cost.seconds, ".1f"),
        _number(cost.dollars, ".4f"),
    ]


def _delta(standing: Standing) -> str:
    found = standing.estimate
    return f"{found.delta:+.2f} ({found.low:+.2f} to {found.high:+.2f})" if found else "-"


def _share(value: float | None) -> str:
    return _number(value, ".0%")


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)
