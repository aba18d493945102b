"""Assertions that a package reviews as much as its tier says, tried in scripted runs.

The runs use the package's own role, tier and cards, and one scripted rule in place of the
family's, which might make anything of the scripted text and have their own assertions.
"""

import json
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import starmap
from pathlib import Path

from ...base.contract import Installation, Rule
from ...base.errors import LedgerError
from ...base.files import SKILL_FILE
from ...base.terminal import counted
from ...review.dose import Dose
from ...review.result import Result
from ...review.steps import Review
from .harness import Assertion, Failed, expect

_RULE = Rule("scripted", "wordlist", "A scripted fault", options={"terms": ["forbidden"]})
_Test = Callable[["_ScriptedRun"], None]


class _ScriptedRun:
    """A scripted run, on a text that has a sentence to fault in every round."""

    def __init__(self, installation: Installation, folder: Path, *rules: Rule) -> None:
        self.installation, self.folder = installation, folder
        self.dose = Dose.of(installation.contract, installation.role, installation.tier)
        self.lines = [f"This is line {number}." for number in range(self.dose.passes + 2)]
        contract = replace(installation.contract, rules=rules)
        self.review = Review(replace(installation, contract=contract), folder / "run")
        self.input = folder / "input.md"
        self.input.write_bytes("\n\n".join([*self.lines, "A forbidden word.\n"]).encode())
        self.status = self.review.start(self.input, self.input)

    def answer(self, quote: str | None = None, verdict: str = "confirmed") -> None:
        """Answer a whole round. Given a quote, the reviewer of the first card faults it."""
        card = self.dose.cards[0].id
        finding = {"card": card, "quote": quote, "verdict": verdict, "reason": "Scripted."}
        for index, brief in enumerate(self.status.briefs):
            answer = {"brief": brief.id, "findings": [finding] if quote and not index else []}
            self.status = self.review.submit(json.dumps(answer))

    def repair(self, old: str) -> None:
        self.status = self.review.repair(json.dumps([{"old": old, "new": "It is mended."}]))

    def finish(self, *, unresolved: bool = False) -> Result:
        return self.review.finish(self.folder / "out", unresolved=unresolved)

    def expect(self, state: str, rounds: int, briefs: int = 0) -> None:
        found = self.status.state, self.status.round, len(self.status.briefs)
        why = f"state, round and briefs are {found}, not {(state, rounds, briefs)}"
        expect(found == (state, rounds, briefs), why)

    def expect_stop(self, step: Callable[[], object], what: str) -> None:
        try:
            step()
        except LedgerError:
            expect(self.review.status() == self.status, f"{what} changed the run")
            expect(not (self.folder / "out").exists(), f"{what} delivered something")
        else:
            raise Failed(f"{what} was accepted")


def assertions(installation: Installation) -> Iterator[Assertion]:
    dose = Dose.of(installation.contract, installation.role, installation.tier)
    yield Assertion(
        "The engine runs this package at the dose that it was built for and states.",
        partial(_states_its_dose, installation, dose),
    )
    scripted = partial(_scripted, installation)
    yield scripted("A clean run passes, and delivers exactly this role's files.", _delivers)
    yield scripted("Work that fails a gate cannot finish as passed.", _keeps_the_gate, _RULE)
    yield from starmap(scripted, _review_claims(dose))


def _review_claims(dose: Dose) -> Iterator[tuple[str, _Test]]:
    if not dose.passes:
        yield "A run makes no brief, and its result lists each card as unexamined.", _makes_no_brief
        return
    lenses = counted(len(dose.lenses), "lens", "lenses")
    yield f"A round briefs {lenses}, and cannot be finished before the answers.", _awaits_answers
    yield "A finding whose quote is not in the text is rejected.", _attests
    yield "A plausible finding waits for a person, whose ruling is recorded.", _waits_for_a_person
    if dose.passes > 1:
        yield "A run rescans until a round confirms nothing new.", _converges
        yield f"A run stops after {dose.passes} rounds and hands over to a person.", _hands_over
    elif dose.writes:
        yield "A repair gets one recheck, and a fault that still stands stops the run.", _rechecks
    if not dose.writes:
        last = "A last round" if dose.falsify else "No round"
        yield f"{last} tries to disprove what was confirmed.", _falsifies


def _scripted(installation: Installation, proves: str, test: _Test, *rules: Rule) -> Assertion:
    def run() -> None:
        with tempfile.TemporaryDirectory(prefix="ledger-dose-") as folder:
            try:
                test(_ScriptedRun(installation, Path(folder), *rules))
            except LedgerError as error:
                raise Failed(f"a scripted step was stopped: {error}") from None

    return Assertion(proves, run)


def _states_its_dose(installation: Installation, dose: Dose) -> None:
    tier, built_for = installation.tier, installation.identity["passes"]
    expect(tier.passes == built_for, f"{tier.name} has {tier.passes} passes, not {built_for}")
    skill = (installation.package / SKILL_FILE).read_text(encoding="utf-8", errors="replace")
    contract, role = installation.contract, installation.role
    stated = {p for t in contract.tiers if (p := Dose.of(contract, role, t).promise) in skill}
    expect(not stated or dose.promise in stated, f"SKILL.md does not state the dose of {tier.name}")


def _delivers(script: _ScriptedRun) -> None:
    given = script.input.read_bytes()
    if script.dose.passes:
        script.answer()
    script.expect("done", min(script.dose.passes, 1))
    expect(script.finish().ok, "a clean run did not pass")
    out = script.folder / "out"
    names = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    due = (
        {script.installation.role.output} if script.dose.writes else {"report.md", "findings.json"}
    )
    expect(names == due, f"it delivered {sorted(names)}")
    expect(script.input.read_bytes() == given, "the input was changed")


def _keeps_the_gate(script: _ScriptedRun) -> None:
    if script.dose.writes:
        script.expect("repair", 0)
        script.expect_stop(script.finish, "finishing")
    elif script.dose.passes:
        script.answer()
    expect(not script.finish(unresolved=script.dose.writes).ok, "the work passed")


def _makes_no_brief(script: _ScriptedRun) -> None:
    script.expect("done", 0)
    unexamined = script.finish().to_json()["unexamined"]
    expect(unexamined == [card.id for card in script.dose.cards], f"it lists {unexamined}")


def _awaits_answers(script: _ScriptedRun) -> None:
    script.expect("review", 1, len(script.dose.lenses))
    briefs = [brief.path.read_bytes().decode() for brief in script.status.briefs]
    for card in script.dose.cards:
        holders = sum(f"### {card.id} " in text and script.lines[0] in text for text in briefs)
        expect(holders == 1, f"{card.id} and the text are in {counted(holders, 'brief')}")
    script.expect_stop(script.finish, "finishing")


def _attests(script: _ScriptedRun) -> None:
    script.expect_stop(partial(script.answer, "Nobody wrote this."), "an invented quote")


def _waits_for_a_person(script: _ScriptedRun) -> None:
    script.answer(script.lines[0], "plausible")
    script.expect("human", 1)
    script.expect_stop(script.finish, "finishing")
    script.review.decide(script.status.findings[0].entry.id, "dismiss")
    rulings = [ruling for _, ruling in script.finish().rulings]
    expect(rulings == ["dismiss"], f"the result records {rulings}")


def _confirm(script: _ScriptedRun, line: str) -> None:
    script.answer(line)
    if script.status.state == "repair":
        script.repair(line)


def _converges(script: _ScriptedRun) -> None:
    _confirm(script, script.lines[0])
    script.expect("review", 2, len(script.dose.lenses))
    script.answer()
    if script.dose.falsify:
        script.answer()
    script.expect("done", 2 + script.dose.falsify)


def _hands_over(script: _ScriptedRun) -> None:
    for number in range(1, script.dose.passes + 1):
        script.expect("review", number, len(script.dose.lenses))
        _confirm(script, script.lines[number])
    if script.dose.falsify:
        script.answer(script.lines[script.dose.passes])
    script.expect("stopped", script.dose.passes + script.dose.falsify)
    script.expect_stop(script.finish, "finishing")


def _rechecks(script: _ScriptedRun) -> None:
    _confirm(script, script.lines[0])
    script.expect("review", 2, 1)
    script.answer("It is mended.")
    script.expect("stopped", 2)
    script.expect_stop(script.finish, "finishing")


def _falsifies(script: _ScriptedRun) -> None:
    script.answer(script.lines[0])
    while script.status.briefs and script.status.round <= 3:
        script.answer()
    script.expect("done", min(script.dose.passes, 2) + script.dose.falsify)
    standing = len(script.status.findings)
    expect(standing == (not script.dose.falsify), f"it ends with {counted(standing, 'finding')}")
