"""The result of a run: its verdict, and all that a reader needs in order to weigh it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..base.contract import Rubric, Tier
from ..base.installation import Installation
from ..base.terminal import counted
from .dose import Dose
from .machine import state_of
from .run import Entry, Run
from .status import entry_to_json


def result_of(
    run: Run, dose: Dose, installation: Installation, *, unresolved: bool
) -> dict[str, Any]:
    contract, tier = installation.contract, installation.tier
    counting = [entry for entry in run.standing if not entry.doubtful]
    score = None if dose.writes else _score(counting, contract.rubric)
    causes = list(_causes(counting, dose, score, contract.rubric))
    if asked := sum(entry.awaits_person for entry in run.entries):
        causes.append(f"{counted(asked, 'question is', 'questions are')} still open")
    if unresolved and not causes:
        causes.append("the work was delivered as unresolved")
    described = {entry.id: _describe(entry, run, dose, installation) for entry in run.entries}
    return {
        "format": 1,
        "ok": not causes,
        "verdict": "not passed" if causes else "passed",
        "causes": causes,
        **({} if score is None else {"score": score, "pass_mark": contract.rubric.pass_mark}),
        "state": state_of(run, dose),
        "role": installation.role.name,
        "tier": tier.name,
        "model": run.model,
        "notes": list(_notes(run, dose, tier)),
        "counts": {
            "rules": dict(Counter(entry.level for entry in counting if entry.rule)),
            "reviewers": dict(Counter(entry.level for entry in counting if entry.card)),
            "axes": dict(Counter(entry.axis for entry in counting if entry.axis)),
        },
        "findings": [described[entry.id] for entry in run.standing],
        "rulings": [
            {**described[step["finding"]], **step, "question": None} for step in run.rulings
        ],
        "repaired": {e.id: e.rule or e.card for e in run.entries if e.closed == "repaired"},
        "disproved": [entry.id for entry in run.entries if entry.closed == "disproved"],
        "rounds": [
            {"purpose": past.purpose, "briefs": {brief.id: brief.reviewer for brief in past.briefs}}
            for past in run.rounds
        ],
        "unchecked": run.unchecked,
        "unexamined": [] if run.rounds else [card.id for card in dose.cards],
    }


def _score(counting: list[Entry], rubric: Rubric) -> float:
    # An `ask` finding counts only once a person has upheld it, and then it is an error.
    levels = ("error" if entry.level == "ask" else entry.level for entry in counting)
    return max(0, round(100 - sum(rubric.weights.get(level, 0) for level in levels), 2))


def _causes(
    counting: list[Entry], dose: Dose, score: float | None, rubric: Rubric
) -> Iterator[str]:
    """Why the work does not pass."""
    faults = [entry for entry in counting if entry.is_fault]
    if gates := sorted({entry.rule for entry in faults if entry.rule}):
        yield f"a gate fails: {', '.join(gates)}"
    if dose.writes and (cards := sorted({entry.card for entry in faults if entry.card})):
        yield f"a reviewer's finding is not repaired: {', '.join(cards)}"
    if score is not None:
        if grave := sorted({e.card for e in faults if e.card and e.level == "P0"}):
            yield f"a P0 finding stands: {', '.join(grave)}"
        if score < rubric.pass_mark:
            yield f"the score is below {rubric.pass_mark:g}"


def _notes(run: Run, dose: Dose, tier: Tier) -> Iterator[str]:
    """Each way in which this was less than a full, independent review."""
    if dose.cards and not run.rounds:
        why = "the gates failed first" if dose.passes else f"the {tier.name} tier has none"
        titles = "; ".join(f"{card.id} {card.title}" for card in dose.cards)
        yield f"No reviewer read the text, because {why}. Not examined: {titles}."
    elif not dose.cards:
        yield "No reviewer read the text, because no card applies to this role."
    if run.rounds and run.unread:
        yield "No reviewer read the last repairs."
    scans = [past for past in run.rounds if past.purpose == "scan"]
    if len(scans) == dose.passes > 1 and scans[-1].confirmed_new:
        yield f"The last of {len(scans)} scans still confirmed something new, so more may remain."
    if own := [b.id for past in run.rounds for b in past.briefs if b.reviewer == "self"]:
        yield f"Self-reviewed, not independent: the agent answered its own {', '.join(own)}."
    if run.unchecked:
        yield f"Rules that could not run on this input: {', '.join(run.unchecked)}."
    if run.model and tier.model and not _is_model(run.model, tier.model):
        yield f"The model was {run.model}, not {tier.model}, which the {tier.name} tier names."


def _is_model(given: str, named: str) -> bool:
    """A tier may name a model by one word of its full name."""
    return named.casefold() in (given.casefold(), *re.findall(r"[^\W\d_]+", given.casefold()))


def _describe(entry: Entry, run: Run, dose: Dose, installation: Installation) -> dict[str, Any]:
    data = entry_to_json(run, dose, entry)
    if dose.writes and "path" in data and not entry.in_original:
        # Repairs have moved the lines, so they are those of the delivered file.
        data["path"] = installation.role.output
    artifact = entry.rule or entry.card
    row = next((row for row in installation.contract.judgments if artifact in row.artifacts), None)
    plane = "L" if entry.card else "H" if entry.level == "ask" else "D"
    return {**data, "owner": row.owner if row else plane, "judgment": row.id if row else None}
