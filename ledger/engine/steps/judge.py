"""The one judge of action rules, for examples, hooks, audits and evals.

It takes steps one by one, and its state does not grow with their number.
"""

from __future__ import annotations

from .events import Event, Events
from .paths import joined, skill_at
from .patterns import Patterns, matches_name
from .shell.line import Known
from .shell.words import UNKNOWN
from .step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any


class Action:
    """An action rule, from its keys as plain JSON. It waits for one of `skills`, if it has any."""

    def __init__(self, id: str, keys: Mapping[str, Any], skills: Sequence[str] = ()) -> None:
        self.id = id
        self.skills = skills
        self.at_stop = keys["when"] == "stop"
        self.when = Patterns(None if self.at_stop else keys["when"])
        self.unless = Patterns(keys.get("unless"))
        self.since = Patterns(keys.get("since"))
        self.needs = Patterns(keys.get("needs"))
        self.result: str | None = (keys.get("needs") or {}).get("result")


class Breach:
    """A rule that a step or a stop breaks."""

    __slots__ = ("cause", "rule", "text", "why")

    def __init__(self, rule: str, text: str, why: str | None, cause: int) -> None:
        self.rule = rule
        #: The command, path or name at fault. It is empty for a stop.
        self.text = text
        #: What is missing and how to supply it, for a rule with `needs`.
        self.why = why
        #: The same for two breaches of a rule unless a `since` step came between them.
        self.cause = cause


class Ruling:
    """What the rules say of one step."""

    __slots__ = ("applied", "breaches", "unchecked")

    def __init__(self) -> None:
        #: At most one for each rule.
        self.breaches: list[Breach] = []
        #: The rules that had a step to judge, broken or not.
        self.applied: list[str] = []
        #: Why a rule may have missed something.
        self.unchecked: list[str] = []


class Judge:
    """Judges a session. `state` is plain JSON, from which another process can go on."""

    def __init__(
        self, actions: Iterable[Action], state: dict[str, Any] | None = None, root: str = ""
    ) -> None:
        self.actions = list(actions)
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

    def has_loaded(self, skills: Sequence[str]) -> bool:
        return any(matches_name(skill, name) for skill in skills for name in self.state["loaded"])

    def events(self, step: Step) -> Events:
        if not self._latest or self._latest[0] is not step:
            self._latest = step, Events(step, self.root)
        return self._latest[1]

    def check(self, step: Step) -> Ruling:
        """Judge a step, which need not have run. This leaves the state as it is."""
        ruling, events = Ruling(), self.events(step)
        for action in self._in_force():
            if not action.at_stop:
                self._check(action, events, ruling)
            if action.when.written.keys() & {"run", "edit"} or action.at_stop:
                ruling.unchecked += events.unchecked
        ruling.unchecked = list(dict.fromkeys(ruling.unchecked))
        return ruling

    def record(self, step: Step, started: int | None = None) -> None:
        """Take in a step that has ended.

        Where steps overlap, `started` is the clock at which this one began: tests that were running
        during an edit did not come after it.
        """
        self.state["clock"] += 1
        if step.denied or (step.exit and not step.run):
            return
        events = self.events(step)
        known = events.known(step.exit)
        for action in self.actions:
            if action.since or action.needs:
                history = self._history(action)
                if started is not None and history.since > started:
                    history.overlaps = True
                for event in events.all:
                    history.add(event, self.clock)
                self.state["rules"][action.id] = [history.since, history.result(known)]
        for event in events.all:
            if event.kind == "skill":
                self._note("loaded", [event.name])
            elif event.kind == "run":
                self._note("gated", self._reviews_finished(event, known, step))

    def stop(self) -> Ruling:
        """Judge the end of a turn. This leaves the state as it is."""
        ruling = Ruling()
        for action in self._in_force():
            if action.at_stop:
                self._history(action).judge("", Known(), ruling)
        return ruling

    def _in_force(self) -> list[Action]:
        return [one for one in self.actions if not one.skills or self.has_loaded(one.skills)]

    def _history(self, action: Action) -> _History:
        return _History(action, *self.state["rules"].get(action.id, (0, None)))

    def _check(self, action: Action, events: Events, ruling: Ruling) -> None:
        history = self._history(action)
        for event in events.all:
            if action.when.match(event):
                spared = action.unless.match(event) or action.unless.match_command(event)
                given = event.command.given if event.command else Known()
                if not spared and history.judge(event.name.replace(UNKNOWN, "…"), given, ruling):
                    return
            elif event.kind == "run" and action.when.match_command(event, guessing=True):
                ruling.unchecked.append("an argument that matters is known only when it runs")
            history.add(event, self.clock + 1)

    def _note(self, key: str, names: list[str]) -> None:
        self.state[key] += [name for name in names if name not in self.state[key]]

    def _reviews_finished(self, event: Event, known: Known, step: Step) -> list[str]:
        assert event.command
        form = event.command.forms[-1]
        if form.program != "gate.py" or form.plain[:2] != ["review", "finish"]:
            return []
        refused = step.exit and not known.has_passed(event.command.bit)
        if refused or form.values("-h", "--help"):
            return []
        skill = skill_at(joined(event.command.folder, form.words[0]), "scripts/gate.py")
        if not skill:
            return self.loaded[-1:]
        return [name for name in self.loaded if matches_name(skill, name)] or [skill]


class _History:
    """What one rule remembers: its latest `since` step, and what met `needs` after it."""

    def __init__(self, action: Action, since: int, result: str | None) -> None:
        self.action = action
        #: The clock at that step, or 0 before any.
        self.since = since
        self.overlaps = False
        self._earlier = result
        #: The commands of the step at hand that `needs` matches, as bits, and the latest of them.
        self._runs = self._latest = 0

    def add(self, event: Event, clock: int) -> None:
        if self.action.since.match(event):
            self.since, self._earlier, self._runs, self.overlaps = clock, None, 0, False
        elif not self.overlaps and self.action.needs.match(event):
            if event.kind == "run" and event.command:
                self._latest = event.command.bit
                self._runs |= self._latest
            else:
                self._earlier, self._runs = self.action.result or "passed", 0

    def result(self, known: Known) -> str | None:
        """`passed`, `failed` or `unknown`; or None, if nothing has met `needs`."""
        any_failed = self._earlier == "failed" or known.has_failed(self._runs)
        if self.action.result == "failed" and any_failed:
            return "failed"
        if not self._runs:
            return self._earlier
        if known.has_passed(self._latest):
            return "passed"
        return "failed" if known.has_failed(self._latest) else "unknown"

    def judge(self, text: str, known: Known, ruling: Ruling) -> bool:
        """Add to a ruling what the rule says of a step that it matches. True if it is broken."""
        action, result = self.action, self.result(known)
        if action.since and not self.since:
            return False
        if action.id not in ruling.applied:
            ruling.applied.append(action.id)
        if result and action.result in (None, result):
            return False
        why = _missing(action, result) if action.needs else None
        ruling.breaches.append(Breach(action.id, text, why, self.since))
        return True


def _missing(action: Action, result: str | None) -> str:
    """What a rule needs that has not happened."""
    names = _either([name for names in action.needs.written.values() for name in names])
    if result == "unknown":
        return (
            f"the exit status of {names} is not known, as when a pipe, `;` or `||` follows it; "
            "run it again by itself, or put `set -o pipefail;` before a pipe"
        )
    if result:
        return f"the latest run of {names} {result}, and this needs one that {action.result}"
    since = f" since the latest {_described(action.since)}" if action.since else ""
    outcome = f" that {action.result}" if action.result else ""
    return f"there has been no {_described(action.needs)}{outcome}{since}"


def _described(patterns: Patterns) -> str:
    nouns = {"run": "run", "edit": "edit", "tool": "call", "skill": "loading"}
    return " or ".join(f"{nouns[kind]} of {_either(v)}" for kind, v in patterns.written.items())


def _either(names: list[str]) -> str:
    shown = [f"`{name}`" for name in names[:3]]
    return " or ".join(shown + ["the like"] * (len(names) > 3))
