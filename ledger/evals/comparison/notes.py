"""Reasons to trust a verdict less: what the plan cannot see, and what else may have moved it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ledger.diagnostics import first_of, listed
from ledger.engine.base.errors import Refusal
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.engine.base.terminal import counted
from ledger.engine.markdown import read
from ledger.evals.comparison.arms import diff_arms
from ledger.evals.comparison.grading import Graded
from ledger.evals.comparison.plan import ComparisonPlan
from ledger.evals.comparison.verdict import GuardrailLoss, grouped, mean_score

_CEILING = 0.95
_MOST_PLACES = 4


@dataclass(frozen=True)
class Note:
    id: str
    fact: str
    #: The same for every note with this id, so that a report can give it once.
    advice: str = ""
    #: False for a fact that is no reason for doubt.
    warns: bool = True

    def to_json(self) -> dict[str, str]:
        return {"id": self.id, "message": f"{self.fact} {self.advice}".strip()}


def notes_on_losses(losses: Sequence[GuardrailLoss], *, name_model: bool) -> Iterator[Note]:
    for loss in losses:
        where = f" with {loss.model}" if name_model else ""
        yield Note(
            "guardrail-broke" if loss.broken else "guardrail-slipped",
            f"On `{loss.case}`{where}, passes of"
            f" `{loss.expectation}` fell from {loss.before} to {loss.after} of {loss.runs}.",
        )


def notes_on_plan(plan: ComparisonPlan) -> Iterator[Note]:
    if not any(case.guardrail and case.expectations for case in plan.cases):
        advice = "add a case that fails on the opposite fault"
        yield Note("no-guardrail", f"The plan has no guardrail, so overdoing it wins: {advice}.")
    for old, new in pairwise(plan.arms):
        found, both = diff_arms(old, new), listed([old.name, new.name])
        if not found and bool(old.writer) == bool(new.writer):
            yield Note("same-skill", f"The arms {both} have the same skill.")
        elif found and all(change.file != SKILL_FILE for change in found):
            blind = "A model that cannot open files sees no difference."
            yield Note("outside-prompt", f"The arms {both} have the same {SKILL_FILE}.", blind)
        if len(found) > 1:
            shown = first_of([f"{change.file}:{change.line}" for change in found], _MOST_PLACES)
            yield Note(
                "several-changes",
                f"The arms {both} differ in more than one place ({len(found)} places: {shown}).",
                "The result belongs to no single change.",
            )


def notes_on_runs(plan: ComparisonPlan, runs: Sequence[Graded]) -> Iterator[Note]:
    by_model = grouped((run for run in runs if not run.error), lambda run: run.trial.model)
    touched = "\n".join(c.text for c in diff_arms(plan.arms[0], plan.arms[-1])).casefold()
    for model, own in by_model.items():
        where = f" with {model}" if len(by_model) > 1 else ""
        yield from _ceiling(plan, own, where)
        for case, cell in grouped(own, lambda run: run.trial.case).items():
            place = f"On `{case.id}`{where}"
            yield from _flips(cell, place)
            yield from _stray_headings(plan, cell, touched, place)
        yield from _measure_nothing(plan, own, where)
    if undelivered := sum(run.output.undelivered for run in runs):
        runs_without = counted(undelivered, "run")
        yield Note("no-output-file", f"{runs_without} wrote no output file; the reply was graded.")


def _ceiling(plan: ComparisonPlan, runs: Sequence[Graded], where: str) -> Iterator[Note]:
    targets = grouped((r for r in runs if not r.trial.case.guardrail), lambda run: run.trial.arm)
    if all((mean_score(targets.get(arm, ())) or 0) >= _CEILING for arm in plan.arms):
        yield Note(
            "ceiling",
            f"All arms sit at the ceiling{where}.",
            "A strong model may be masking the change: try a weaker model, or harder cases.",
        )


def _flips(cell: Sequence[Graded], place: str) -> Iterator[Note]:
    for index, expectation in enumerate(cell[0].trial.case.expectations):
        counts = [
            f"{passed} of {len(own)} for `{arm.name}`"
            for arm, own in grouped(cell, lambda run: run.trial.arm).items()
            if 0 < (passed := sum(bool(run.grades[index].passed) for run in own)) < len(own)
        ]
        if counts:
            passes = ", ".join(counts)
            yield Note("flips", f"{place}, `{expectation}` flips between repeats: {passes}.")


def _measure_nothing(plan: ComparisonPlan, runs: Sequence[Graded], where: str) -> Iterator[Note]:
    cases = defaultdict[tuple[bool, bool, str], list[str]](list)
    for case, cell in grouped(runs, lambda run: run.trial.case).items():
        if len({run.trial.arm for run in cell}) == len(plan.arms):
            for index, expectation in enumerate(case.expectations):
                passed, *others = {bool(run.grades[index].passed) for run in cell}
                if not others:
                    cases[passed and case.guardrail, passed, str(expectation)].append(case.id)
    # One note for expectations that come out alike on the same cases.
    alike = defaultdict[tuple[bool, bool, str], list[str]](list)
    for (holds, passed, text), ids in cases.items():
        alike[holds, passed, listed(ids)].append(text)
    for (holds, passed, place), texts in sorted(alike.items()):
        fact = f"On {place}{where}, every arm {'passes' if passed else 'fails'} {listed(texts)}"
        if holds:
            yield Note("guardrail-holds", f"{fact}.", warns=False)
        else:
            advice = "An expectation that tells no arms apart measures nothing."
            yield Note("measures-nothing", f"{fact}.", advice)


def _stray_headings(
    plan: ComparisonPlan, cell: Sequence[Graded], touched: str, place: str
) -> Iterator[Note]:
    """A heading that one arm usually writes and the other never does."""
    by_arm = grouped(cell, lambda run: run.trial.arm)
    ends = [arm for arm in (plan.arms[0], plan.arms[-1]) if arm in by_arm]
    counts = [Counter(h for run in by_arm[arm] for h in _headings(run.output.text)) for arm in ends]
    if len(ends) < 2:
        return
    facts = []
    for arm, own, other in zip(ends, counts, reversed(counts), strict=True):
        elsewhere = {heading.casefold() for heading in other}
        if stray := [
            heading
            for heading, times in own.items()
            if 2 * times > len(by_arm[arm])
            and heading.casefold() not in elsewhere
            and heading.casefold() not in touched
        ]:
            facts.append(f"only `{arm.name}` writes {listed(stray[:_MOST_PLACES])}")
    if facts:
        yield Note(
            "stray-heading",
            f"{place}, {'; '.join(facts)}.",
            "The diff of the skills never touches these headings. If they are a confound, fix the"
            " headings for all arms in a `setup` file.",
        )


def _headings(text: str) -> list[str]:
    try:
        document = read(SourceText("output.md", text))
    except Refusal:
        return []
    found = (document.prose[b.start : b.end] for b in document.blocks if b.kind == "heading")
    return list(dict.fromkeys(heading.strip(" :：") for heading in found))
