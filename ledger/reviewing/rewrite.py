"""A writer's work on one text: a draft, the gates, a review by others, and anchored repairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Refusal
from ledger.engine.base.spans import SourceText
from ledger.engine.review import machine
from ledger.engine.review.edits import apply_edits
from ledger.engine.review.plane_d import hold_to_facts, rules_of_run, run_rules
from ledger.engine.review.result import Result
from ledger.engine.review.run import Entry, Run
from ledger.engine.rules.kinds import kind_of
from ledger.reviewing import writer
from ledger.reviewing.asking import Asker, Gap, Question, Task
from ledger.reviewing.assignment import Assignment, Unbuilt
from ledger.reviewing.lenses import review_round
from ledger.runners import Call

#: How often in a row a writer may repair a draft that still has faults afterwards.
MOST_REPAIRS = 3
#: Whether a person has already dismissed a finding in this draft.
Waived = Callable[[Entry, SourceText], bool]


@dataclass(frozen=True)
class Rewritten:
    #: None if an answer is missing. What was not checked is never delivered.
    result: Result | None
    #: Why, in that case.
    gaps: Sequence[Gap] = ()


@dataclass(frozen=True)
class Rewriter:
    """Takes a model through a writer's steps, one text at a time."""

    assignment: Assignment
    #: What `{scripts}` stands for in a `command` rule.
    scripts: Path
    asker: Asker

    @cached_property
    def skill(self) -> str:
        return writer.instructions(self.assignment)

    def rewrite(
        self,
        page: SourceText,
        rules: Sequence[Rule],
        context: tuple[SourceText, ...] = (),
        request: str = "",
        repeat: str = "",
        waived: Waived = lambda *_: False,
    ) -> Task[Rewritten]:
        """The work on a page. To a role that composes, the page is facts and no original.

        `request` is what a user asks for. `repeat` keeps apart the answers of runs that are alike.
        """
        role, tier = self.assignment.role, self.assignment.tier
        assert role
        on_text = tuple(rule for rule in rules if not kind_of(rule).judges_steps)
        contract = replace(self.assignment.contract, rules=on_text)
        package = Unbuilt(self.scripts, self.scripts, {}, contract, role, tier)
        rewrites = role.mode == "write"
        facts = context if rewrites or not page.text else (*context, page)
        run = Run({}, page, page if rewrites else None, facts, inputs={page.path: ""})
        try:
            gaps = yield from self._work(run, package, request, repeat, waived)
        except Refusal as refusal:
            gaps = [Gap(" ".join(refusal.message.split()))]
        result = Result(run, self.assignment.dose, package, unresolved=False)
        return Rewritten(None if gaps else result, gaps)

    def _work(
        self, run: Run, package: Unbuilt, request: str, repeat: str, waived: Waived
    ) -> Task[list[Gap]]:
        dose, asker = self.assignment.dose, self.asker

        def take_draft(reply: str) -> None:
            run.draft = writer.read_draft(reply, run.draft)
            machine.begin(run, dose, _check(run, package, run.draft, waived))

        prompt = writer.draft_prompt(self.skill, run, request, package.contract.samples)
        call = Call(f"{repeat}draft", prompt)
        gaps = yield from asker.ask([Question(run.draft.path, "the writer", call, take_draft)])
        repairs = 0
        while not gaps:
            state = machine.state_of(run, dose)
            if state == "review":
                repairs = 0
                gaps = yield from review_round(asker, run, dose, package.contract, repeat=repeat)
                for entry in run.standing:
                    if entry.card and entry.places and waived(entry, run.draft):
                        machine.decide(run, dose, entry.id, "dismiss")
            elif state == "repair" and repairs < MOST_REPAIRS:
                repairs += 1
                prompt = writer.repair_prompt(self.skill, run, request, self.assignment)
                call = Call(f"{repeat}repair-{len(run.revisions)}", prompt, writer.EDITS_SCHEMA)
                take_edits = partial(self._repair, run, package, waived)
                gaps = yield from asker.ask(
                    [Question(run.draft.path, "the writer", call, take_edits)]
                )
                # Edits that can be read and do not mend the draft leave it failed, not unchecked.
                if any(gap.was_refused for gap in gaps):
                    return []
            else:
                break
        return gaps

    def _repair(self, run: Run, package: Unbuilt, waived: Waived, reply: str) -> None:
        revision = apply_edits(run.draft, writer.read_edits(reply))
        if not run.original:
            hold_to_facts(package, revision, run.draft, run.context)
        found = _check(run, package, revision.source, waived)
        machine.repair(run, self.assignment.dose, revision, found, package.contract.rules)


def _check(run: Run, package: Unbuilt, draft: SourceText, waived: Waived) -> list[Entry]:
    rules = rules_of_run(package, run)
    found, run.unchecked = run_rules(package, draft, run.original, run.context, rules)
    return [entry for entry in found if not waived(entry, draft)]
