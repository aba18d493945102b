"""A calibration, in a terminal and as a page."""

from collections.abc import Iterator

from ledger.engine.base.terminal import counted, paint, printable
from ledger.evals.calibration.cases import GoldCase, Passage, count_cases
from ledger.evals.calibration.metrics import Metric, Share
from ledger.evals.calibration.result import CalibrationResult, CalibrationRound
from ledger.report.html import render_page
from ledger.report.tables import render_table

_MOST_FAILURES = 10
_LONGEST_EVIDENCE = 160
_COLOURS = {"passed": "green", "failed": "red", "incomplete": "yellow"}


def render_calibration(result: CalibrationResult) -> str:
    metrics = [
        [m.label, _share(m.share), _interval(m.share), _needs(m), "met" if m.met else "missed"]
        for m in result.metrics
    ]
    cards = [
        [card.id, card.severity, f"{recall.hits}/{recall.total}", false_hits, card.title]
        for card, recall, false_hits in result.cards
    ]
    blocks = [
        render_round(result.round),
        *_failures(result),
        render_table(["card", "severity", "found", "false hits", "title"], cards, "<<>>"),
        render_table(["metric", "result", "95% interval", "threshold", ""], metrics, "<>"),
        "\n".join(
            [*map(printable, _notes(result)), paint(_verdict(result), _COLOURS[result.verdict])]
        ),
    ]
    return "\n\n".join(blocks)


def calibration_page(result: CalibrationResult) -> str:
    return render_page(
        "calibration",
        result=result,
        verdict=_verdict(result),
        notes=[_case_counts(result.round), *_notes(result)],
        share=_share,
        interval=_interval,
        needs=_needs,
        pieces=_pieces,
    )


def render_round(this: CalibrationRound) -> str:
    family, model = this.plan.contract.family, printable(this.model)
    title = f"{family} judged by {model}, round {this.number} of {this.plan.rounds}"
    return f"{paint(title, 'bold')}\n{_case_counts(this)}"


def _case_counts(this: CalibrationRound) -> str:
    total, faulty, clean, faults, documents = count_cases(this.plan.cases)
    line = f"{total} cases: {faulty} with a fault, {clean} clean."
    if faults < faulty or documents < total:
        distinct = f"{counted(faults, 'distinct fault')} in {documents} distinct documents"
        line += f"\nThe examples give only {distinct}."
    return line


def _failures(result: CalibrationResult) -> Iterator[str]:
    failures = [(each.number, failure) for each in result.outcomes for failure in each.failures]
    # Gaps first: they are why there is no verdict.
    failures.sort(key=lambda numbered: numbered[1].cause != "protocol")
    for number, failure in failures[:_MOST_FAILURES]:
        yield (
            f"case {number}: {paint(failure.cause, 'red')}: {printable(failure.message)}\n"
            f"  | {printable(failure.evidence[:_LONGEST_EVIDENCE])}\n"
            f"  {paint('fix', 'cyan')}: {failure.fix}"
        )
    if len(failures) > _MOST_FAILURES:
        yield f"The report has {counted(len(failures) - _MOST_FAILURES, 'more failure')}."


def _notes(result: CalibrationResult) -> Iterator[str]:
    if result.changes:
        yield f"This plan replaced an earlier one, and changed {', '.join(result.changes)}."
    if causes := result.causes:
        yield f"Failed cases by cause: {', '.join(f'{c} {n}' for c, n in sorted(causes.items()))}."
    if result.missed and result.verdict == "passed":
        yield f"This pass does not vouch for {', '.join(result.missed)}, which was never found."
    tokens, cost = result.usage["tokens"], result.usage["cost"]
    if tokens is not None:
        yield f"The answers took {tokens:,} tokens" + (
            "." if cost is None else f" and ${cost:.2f}."
        )


def _verdict(result: CalibrationResult) -> str:
    if result.gaps:
        gaps = counted(result.gaps, "case has", "cases have")
        return f"No verdict: {gaps} no readable answer. Each counts against every figure."
    missed = [metric.label for metric in result.metrics if not metric.met]
    return f"Failed on {', '.join(missed)}." if missed else "Passed."


def _percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def _share(share: Share) -> str:
    return f"{_percent(share.value)} ({share.hits}/{share.total})" if share.total else "no cases"


def _interval(share: Share) -> str:
    return "{:.0%} to {:.0%}".format(*share.interval)


def _needs(metric: Metric) -> str:
    return f"at {'most' if metric.is_ceiling else 'least'} {_percent(metric.threshold)}"


def _pieces(case: GoldCase) -> tuple[str, str, str]:
    """The text before the fault, the fault, and the text after it."""
    start, end = (case.fault or Passage((0, 0))).extent
    return case.text[:start], case.text[start:end], case.text[end:]
