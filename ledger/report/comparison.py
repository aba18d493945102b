"""A comparison, for a terminal and as one page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.diagnostics import listed
from ledger.engine.base.terminal import counted, paint, printable
from ledger.evals.comparison.grading import Graded
from ledger.evals.comparison.result import ComparisonResult, Cost
from ledger.evals.comparison.verdict import Conclusion, grouped, mean_score
from ledger.evals.stats import CONFIDENCE
from ledger.report.html import render_page
from ledger.report.patch import marked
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

    def render(self) -> str:
        return render_table(
            self.headings, self.rows, ("<" * self.labels).ljust(len(self.headings), ">")
        )


def render_comparison(result: ComparisonResult) -> str:
    tables = _tables(result)
    if len(result.matrix) == 1:
        del tables["models"]
    blocks = [
        _headline(result),
        *(table.render() for table in tables.values() if table.rows),
        printable(_rubric_sentence(result)),
        "\n".join(map(printable, _remarks(result))),
    ]
    return "\n\n".join(filter(None, blocks))


def comparison_page(result: ComparisonResult) -> str:
    return render_page(
        "comparison",
        result=result,
        delta=_delta,
        confidence=CONFIDENCE,
        errors=_errors(result),
        notes=grouped((note for note in result.notes if note.warns), lambda note: note.id),
        tables=_tables(result),
        costs=_costs(result),
        rubric_sentence=_rubric_sentence(result),
        rounds=grouped(result.runs, lambda r: (r.trial.case, r.trial.model, r.trial.repeat)),
        stretches=_stretches,
    )


def _headline(result: ComparisonResult) -> str:
    found, (first, *_, last) = result.conclusion, result.plan.arms
    word = paint(found.verdict, _COLOURS.get(found.verdict, "bold"))
    if result.plan.exploratory:
        word += " (exploratory, not logged)"
    lines = [f"{word}: " + printable(f"`{last.name}` against `{first.name}`: {found.reason}.")]
    if found.estimate:
        pairs = counted(found.estimate.pairs, "pair")
        lines.append(f"delta {_delta(found)}, a {CONFIDENCE:.0%} interval from {pairs} of runs")
    return "\n".join(lines)


def _remarks(result: ComparisonResult) -> Iterator[str]:
    yield from _remark("error", _errors(result))
    warnings_first = sorted(result.notes, key=lambda note: not note.warns)
    for id, notes in grouped(warnings_first, lambda note: note.id).items():
        label = f"{'warning' if notes[0].warns else 'note'}[{id}]"
        yield from _remark(label, [note.fact for note in notes])
        if notes[0].advice:
            yield f"  {notes[0].advice}"


def _remark(label: str, facts: Sequence[str]) -> list[str]:
    if len(facts) < 2:
        return [f"{label}: {fact}" for fact in facts]
    if (more := len(facts) - _MOST_LINES) > 0:
        facts = [*facts[:_MOST_LINES], f"{more:,} more, in the report"]
    return [f"{label}:", *(f"  - {fact}" for fact in facts)]


def _errors(result: ComparisonResult) -> list[str]:
    """One line for each cause of a missing result."""
    by_cause = grouped((run for run in result.runs if run.error), lambda run: run.error)
    return [
        f"{run.trial}, and {len(others):,} more: {cause}" if others else f"{run.trial}: {cause}"
        for cause, (run, *others) in by_cause.items()
    ]


def _tables(result: ComparisonResult) -> dict[str, Table]:
    arms = result.plan.arms
    names = [arm.name for arm in arms]
    by_arm = [
        [arm.name]
        + [_share(result.score(arm, kind)) for kind in ("target", "guardrail")]
        + [f"{len(arm.text):,}", *_cost_cells(result.cost(arm))]
        for arm in arms
    ]
    by_model = [
        [str(model), found.verdict]
        + [_share(result.score(arm, "target", model)) for arm in arms]
        + [_delta(found)]
        for model, found in result.matrix.items()
    ]
    by_case = [
        [case.id, case.kind, *(_share(mean_score(result.of(arm, case))) for arm in arms)]
        for case in result.plan.cases
    ]
    axes = [[axis, *(_number(n, ".2f") for n in own.values())] for axis, own in result.axes.items()]
    by_rubric = [
        [tally.rubric, tally.winner or "level"]
        + [f"{tally.means[name]:.2f} ({tally.firsts[name]})" for name in names]
        for tally in (result.panel.tallies if result.panel else ())
    ]
    return {
        "arms": Table(["arm", "targets", "guardrails", "skill chars", *_COSTS], by_arm),
        "models": Table(["model", "verdict", *names, "delta"], by_model, 2),
        "cases": Table(["case", "kind", *names], by_case, 2),
        "axes": Table(["findings per output", *names], axes),
        "panel": Table(["panel's rubric", "winner", *names], by_rubric, 2),
    }


def _costs(result: ComparisonResult) -> Table:
    rows = [
        [case.id, arm.name, *_cost_cells(result.cost(arm, case))]
        for case in result.plan.cases
        for arm in result.plan.arms
    ]
    return Table(["case", "arm", *_COSTS], rows, 2)


def _rubric_sentence(result: ComparisonResult) -> str:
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
    """An output, marked where it differs: the first arm's from the last, others from the first."""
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
        ("~" if cost.tokens_estimated else "") + _number(cost.tokens, ",.0f"),
        _number(cost.seconds, ".1f"),
        _number(cost.dollars, ".4f"),
    ]


def _delta(conclusion: Conclusion) -> str:
    found = conclusion.estimate
    return f"{found.delta:+.2f} ({found.low:+.2f} to {found.high:+.2f})" if found else "-"


def _share(value: float | None) -> str:
    return _number(value, ".0%")


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)
