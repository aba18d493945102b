"""The one judge of action rules, for examples, hooks, audits and evals.

It takes steps one by one, and its state does not grow with their number.
"""

from __future__ import annotations

from .events import Events
from .paths import joined, skill_at
from .patterns import matches_name
from .rule import ActionRule, Breach, RuleMemory
from .shell.known import Known
from .shell.line import Command
from .step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

#: A review that finishes on a page which does not pass exits 1, and still prints this key.
_IN_A_RESULT = '"unexamined":'


class StepVerdict:
    """What the rules say of one step."""

    __slots__ = ("breaches", "unchecked")

    def __init__(self) -> None:
        #: At most one for each rule.
        self.breaches: list[Breach] = []
        #: For each rule that may have missed something, why.
        self.unchecked: dict[str, str] = {}


class Judge:
    """The judge of one session. `state` is plain JSON, from which another process can go on."""

    def __init__(
        self, rules: Iterable[ActionRule], state: dict[str, Any] | None = None, root: str = ""
    ) -> None:
        self.rules = list(rules)
        self.root = root
        self.state: dict[str, Any] = state or {"clock": 0, "rules": {}, "loaded": [], "gated": []}
        self._latest: tuple[Step, Events] | None = None

    @property
    def clock(self) -> int:
        """How many steps have been recorded."""
        return int(self.state["clock"])

    @property
    def loaded(self) -> list[str]:
        return list(self.state["loaded"])

    @property
    def gated(self) -> list[str]:
        """The skills whose review was finished."""
        return list(self.state["gated"])

    @property
    def applying(self) -> list[str]:
        """The rules that wait neither for a skill nor for a `since` step."""
        return [rule.id for rule in self._in_force() if self._memory(rule).applies]

    def has_loaded(self, skills: Sequence[str]) -> bool:
        return any(matches_name(skill, name) for skill in skills for name in self.state["loaded"])

    def events(self, step: Step) -> Events:
        if not self._latest or self._latest[0] is not step:
            self._latest = step, Events(step, self.root)
        return self._latest[1]

    def check(self, step: Step) -> StepVerdict:
        """The verdict on a step, which need not have run. This leaves the state as it is."""
        verdict, events = StepVerdict(), self.events(step)
        for rule in self._in_force():
            if events.unchecked and rule.reads_shell:
                verdict.unchecked[rule.id] = events.unchecked
            if not rule.at_stop:
                self._check(rule, events, verdict)
        return verdict

    def record(self, step: Step, started: int | None = None) -> None:
        """Take in a step that has ended.

        Where steps overlap, `started` is the clock at which this one began: tests that were running
        during an edit did not come after it.
        """
        self.state["clock"] += 1
        if not step.took_effect:
            return
        events = self.events(step)
        known, doubt = events.known(step.exit), "untold" if step.exit is None else "hidden"
        for rule in self.rules:
            if rule.since or rule.needs:
                memory = self._memory(rule)
                memory.overlaps = started is not None and memory.since > started
                for event in events.all:
                    memory.add(event, self.clock)
                self.state["rules"][rule.id] = [memory.since, memory.result(known, doubt)]
        for event in events.all:
            if event.kind == "skill":
                self._note("loaded", [event.name])
            elif event.kind == "run" and event.command:
                self._note("gated", self._reviews_finished(event.command, known, step))

    def stop(self) -> StepVerdict:
        """The verdict on the end of a turn. This leaves the state as it is."""
        verdict = StepVerdict()
        for rule in self._in_force():
            if rule.at_stop and (breach := self._memory(rule).breach("", Known())):
                verdict.breaches.append(breach)
        return verdict

    def _in_force(self) -> list[ActionRule]:
        return [rule for rule in self.rules if not rule.skills or self.has_loaded(rule.skills)]

    def _memory(self, rule: ActionRule) -> RuleMemory:
        return RuleMemory(rule, *self.state["rules"].get(rule.id, ()))

    def _check(self, rule: ActionRule, events: Events, verdict: StepVerdict) -> None:
        memory = self._memory(rule)
        for event in events.all:
            if rule.when.match(event):
                spared = rule.unless.match(event) or rule.unless.match_command(event)
                given = event.command.given if event.command else Known()
                if not spared and (breach := memory.breach(event.name, given)):
                    verdict.breaches.append(breach)
                    return
            elif event.kind == "run" and rule.when.match_command(event, guessing=True):
                verdict.unchecked[rule.id] = "an argument that matters is known only when it runs"
            memory.add(event, self.clock + 1)

    def _note(self, key: str, names: list[str]) -> None:
        self.state[key] += [name for name in names if name not in self.state[key]]

    def _reviews_finished(self, command: Command, known: Known, step: Step) -> list[str]:
        form = command.forms[-1]
        if form.program != "gate.py" or form.plain[:2] != ["review", "finish"]:
            return []
        refused = step.exit and not known.has_passed(command.bit)
        if (refused and _IN_A_RESULT not in step.output) or form.values("-h", "--help"):
            return []
        skill = skill_at(joined(command.folder, form.words[0]), "scripts/gate.py")
        if not skill:
            return self.loaded[-1:]
        return [name for name in self.loaded if matches_name(skill, name)] or [skill]
