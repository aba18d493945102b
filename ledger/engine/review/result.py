"""The result of a run: its verdict, and all that a reader needs in order to weigh it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..base.blank import is_blank
from ..base.contract import Card, Installation, Owner, Rubric
from ..base.terminal import counted
from .dose import Dose
from .machine import state_of
from .passages import Passage, passages_of
from .relevance import lenses_with_work
from .run import Entry, Run
from .status import ReviewFinding


@dataclass(frozen=True)
class Result:
    """A finished run, as it is reported."""

    run: Run
    dose: Dose
    installation: Installation
    #: Whether it was finished with --unresolved.
    unresolved: bool
    #: What was delivered. The delivered files themselves do not list it.
    files: tuple[Path, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.causes

    @property
    def verdict(self) -> str:
        return "passed" if self.ok else "not passed"

    @cached_property
    def score(self) -> float | None:
        """Out of 100. A role that repairs its text has none."""
        if self.dose.writes:
            return None
        return max(0, round(100 - sum(passage.points for passage in self.passages), 2))

    @cached_property
    def passages(self) -> list[Passage]:
        return passages_of(self.run.standing, self.installation.contract)

    @cached_property
    def causes(self) -> list[str]:
        """Why the work does not pass."""
        causes = list(self._failures())
        if asked := sum(entry.awaits_person for entry in self.run.entries):
            causes.append(f"{counted(asked, 'question is', 'questions are')} still open")
        return causes or (["the work was delivered as unresolved"] if self.unresolved else [])

    @property
    def notes(self) -> list[str]:
        """Each way in which this was less than a full, independent review."""
        return list(self._notes())

    @property
    def unexamined(self) -> list[Card]:
        """The cards that no reviewer applied."""
        briefed = {brief.lens for past in self.run.rounds for brief in past.briefs}
        return [card for card in self.dose.cards if card.lens not in briefed]

    @property
    def more_may_remain(self) -> bool:
        """Whether the last of several scans that the tier allows still confirmed something new."""
        scans = [past for past in self.run.rounds if past.purpose == "scan"]
        return len(scans) == self.dose.passes > 1 and scans[-1].confirmed_new

    @property
    def self_reviewed(self) -> list[str]:
        """The briefs that no fresh agent answered."""
        return [b.id for past in self.run.rounds for b in past.briefs if b.reviewer == "self"]

    @property
    def used_other_model(self) -> bool:
        given, named = self.run.model, self.installation.tier.model
        return bool(given and named and not _is_model(given, named))

    @property
    def counts(self) -> dict[str, Counter[str]]:
        return {
            "rules": Counter(entry.level for entry in self._counting if entry.rule),
            "reviewers": Counter(entry.level for entry in self._counting if entry.card),
            "axes": Counter(entry.axis for entry in self._counting if entry.axis),
        }

    @cached_property
    def findings(self) -> list[ReviewFinding]:
        return [ReviewFinding.of(entry, self.run, self.dose) for entry in self.run.standing]

    @property
    def rulings(self) -> list[tuple[Entry, str]]:
        entries = {entry.id: entry for entry in self.run.entries}
        return [(entries[step["finding"]], step["ruling"]) for step in self.run.rulings]

    @property
    def disproved(self) -> list[str]:
        return [entry.id for entry in self.run.entries if entry.closed == "disproved"]

    def owner_of(self, entry: Entry) -> tuple[Owner, str | None]:
        """Who decides such a finding, and the id of the judgment that says so, if one does."""
        for row in self.installation.contract.judgments:
            if (entry.rule or entry.card) in row.artifacts:
                return row.owner, row.id
        return "L" if entry.card else "H" if entry.level == "ask" else "D", None

    def to_json(self) -> dict[str, Any]:
        run, dose = self.run, self.dose
        scored = {"score": self.score, "pass_mark": self._rubric.pass_mark}
        return {
            "format": 1,
            "ok": self.ok,
            "verdict": self.verdict,
            "causes": self.causes,
            **({} if self.score is None else scored),
            "state": state_of(run, dose),
            "role": self.installation.role.name,
            "tier": self.installation.tier.name,
            "model": run.model,
            "notes": self.notes,
            "counts": self.counts,
            "findings": list(map(self._finding_json, self.findings)),
            "rulings": [
                self._finding_json(replace(ReviewFinding.of(entry, run, dose), question=None))
                | {"finding": entry.id, "ruling": ruling}
                for entry, ruling in self.rulings
            ],
            "repaired": {e.id: e.rule or e.card for e in run.entries if e.closed == "repaired"},
            "disproved": self.disproved,
            "rounds": [
                {"purpose": past.purpose, "briefs": {b.id: b.reviewer for b in past.briefs}}
                for past in run.rounds
            ],
            "unchecked": run.unchecked,
            "unexamined": [card.id for card in self.unexamined],
            **({"files": list(map(str, self.files))} if self.files else {}),
        }

    def _finding_json(self, finding: ReviewFinding) -> dict[str, Any]:
        data = finding.to_json()
        if self.dose.writes and finding.spans and not finding.entry.in_original:
            # Repairs have moved the lines, so they are those of the delivered file.
            data["path"] = self.installation.role.output
        owner, judgment = self.owner_of(finding.entry)
        return {**data, "owner": owner, "judgment": judgment}

    @cached_property
    def _counting(self) -> list[Entry]:
        return [entry for entry in self.run.standing if not entry.doubtful]

    @property
    def _rubric(self) -> Rubric:
        return self.installation.contract.rubric

    def _failures(self) -> Iterator[str]:
        if is_blank(self.run.draft.text):
            yield "the text is empty"
        faults = [entry for entry in self._counting if entry.is_fault]
        if gates := sorted({entry.rule for entry in faults if entry.rule}):
            yield f"a gate fails: {', '.join(gates)}"
        if self.dose.writes and (cards := sorted({entry.card for entry in faults if entry.card})):
            yield f"a reviewer's finding is not repaired: {', '.join(cards)}"
        if self.score is not None:
            if grave := sorted({e.card for e in faults if e.card and e.level == "P0"}):
                yield f"a P0 finding stands: {', '.join(grave)}"
            if self.score < self._rubric.pass_mark:
                yield f"the score is below {self._rubric.pass_mark:g}"

    def _notes(self) -> Iterator[str]:
        run, dose, tier = self.run, self.dose, self.installation.tier
        titles = "; ".join(f"{card.id} {card.title}" for card in self.unexamined)
        if not dose.cards:
            yield "No reviewer read the text, because no card applies to this role."
        elif not run.rounds:
            why = "the gates failed first" if lenses_with_work(run, dose) else "it has no original"
            why = why if dose.passes else f"the {tier.name} tier has none"
            yield f"No reviewer read the text, because {why}. Not examined: {titles}."
        elif titles:
            yield f"Not examined, for lack of an original: {titles}."
        if run.rounds and run.unread:
            yield "No reviewer read the last repairs."
        if self.more_may_remain:
            last = f"The last of {dose.passes} scans"
            yield f"{last} still confirmed something new, so more may remain."
        if own := ", ".join(self.self_reviewed):
            yield f"Self-reviewed, not independent: the agent answered its own {own}."
        if excused := sorted({str(e.rule) for e in run.entries if e.excused and not e.closed}):
            yield f"Cutting what a person upheld was allowed to break: {', '.join(excused)}."
        if run.unchecked:
            yield f"Rules that could not run on this input: {', '.join(run.unchecked)}."
        if self.used_other_model:
            yield f"The model was {run.model}, not {tier.model}, which the {tier.name} tier names."


def _is_model(given: str, named: str) -> bool:
    """Whether `given` is the model that a tier names, in full or by one word."""
    return named.casefold() in (given.casefold(), *re.findall(r"[^\W\d_]+", given.casefold()))
