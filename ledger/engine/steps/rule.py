"""An action rule, what it remembers of a session, and what it says when it is broken."""

from __future__ import annotations

from .events import Event
from .paths import UNKNOWN
from .patterns import Patterns
from .shell.known import Known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from ..base.findings import Level

_LONGEST_MATCH = 120
_NOUNS = {"run": "run", "edit": "edit", "tool": "call", "skill": "loading"}


class ActionRule:
    """An action rule, from its keys as plain JSON. It waits for one of `skills`, if it has any."""

    def __init__(self, keys: Mapping[str, Any], skills: Sequence[str] = ()) -> None:
        self.id: str = keys["id"]
        self.level: Level = keys.get("level", "error")
        self.message: str = keys.get("message", "")
        self.help: str = keys.get("help", "")
        self.skills = skills
        self.at_stop = keys["when"] == "stop"
        self.when = Patterns(None if self.at_stop else keys["when"])
        self.unless = Patterns(keys.get("unless"))
        self.since = Patterns(keys.get("since"))
        self.needs = Patterns(keys.get("needs"))
        self.result: str | None = (keys.get("needs") or {}).get("result")

    @property
    def reads_shell(self) -> bool:
        """Whether a command that cannot be read may hold a step that matters to it."""
        return any(p.written.keys() & {"run", "edit"} for p in (self.when, self.since))

    def missing(self, result: str | None) -> str:
        """What it needs that has not happened, given how the latest such step ended."""
        if not self.needs:
            return ""
        names = _either([name for names in self.needs.written.values() for name in names])
        if result == "hidden":
            return (
                f"the exit status of {names} was hidden, as it is by a pipe, `;` or `||` after it: "
                "run it again by itself, or put `set -o pipefail;` before the pipe"
            )
        if result == "untold":
            return f"the exit status of {names} is not known: run it again, and wait until it ends"
        if result:
            return f"the latest run of {names} {result}, and this needs one that {self.result}"
        since = f" since the latest {_described(self.since)}" if self.since else ""
        outcome = f" that {self.result}" if self.result else ""
        return f"there has been no {_described(self.needs)}{outcome}{since}"


class Breach:
    """A rule that a step or a stop breaks."""

    __slots__ = ("cause", "help", "level", "message", "rule", "text")

    def __init__(self, rule: ActionRule, text: str, missing: str, cause: int) -> None:
        match = text if len(text) <= _LONGEST_MATCH else f"{text[:_LONGEST_MATCH]}…"
        advice = "; ".join(filter(None, (missing, rule.help.replace("{match}", match))))
        self.rule = rule.id
        self.level = rule.level
        self.message = rule.message.replace("{match}", match)
        self.help = advice or None
        #: The command, path or name at fault. It is empty for a stop.
        self.text = text
        #: The same for two breaches of a rule unless a `since` step came between them.
        self.cause = cause


class RuleMemory:
    """What one rule remembers: its latest `since` step, and what met `needs` after it."""

    def __init__(self, rule: ActionRule, since: int = 0, result: str | None = None) -> None:
        self.rule = rule
        #: The clock at that step, or 0 before any.
        self.since = since
        #: Whether the step at hand began before that one, and so meets no need.
        self.overlaps = False
        self._earlier = result
        #: The commands of the step at hand that `needs` matches, as bits, and the latest of them.
        self._runs = self._latest = 0

    @property
    def applies(self) -> bool:
        return bool(self.since) or not self.rule.since

    def add(self, event: Event, clock: int) -> None:
        if self.rule.since.match(event):
            self.since, self._earlier, self._runs, self.overlaps = clock, None, 0, False
        elif not self.overlaps and self.rule.needs.match(event):
            if event.kind == "run" and event.command:
                if self._only_asks(event.command.forms[-1].words[-1]):
                    return
                self._latest = event.command.bit
                self._runs |= self._latest
            else:
                self._earlier, self._runs = self.rule.result or "passed", 0

    def _only_asks(self, last_word: str) -> bool:
        """Whether a run is like `pytest --version`, which passes and has done nothing."""
        wanted = self.rule.needs.written["run"]
        return last_word in ("--help", "--version") and not any(last_word in one for one in wanted)

    def result(self, known: Known, doubt: str = "hidden") -> str | None:
        """`passed`, `failed`, or why neither is known; or None, if nothing has met `needs`."""
        any_failed = self._earlier == "failed" or known.has_failed(self._runs)
        if self.rule.result == "failed" and any_failed:
            return "failed"
        if not self._runs:
            return self._earlier
        if known.has_passed(self._latest):
            return "passed"
        return "failed" if known.has_failed(self._latest) else doubt

    def breach(self, text: str, known: Known) -> Breach | None:
        """What the rule has against a step that its `when` matches."""
        result = self.result(known)
        if not self.applies or (result and self.rule.result in (None, result)):
            return None
        shown = text.replace(UNKNOWN, "…")
        return Breach(self.rule, shown, self.rule.missing(result), self.since)


def _described(patterns: Patterns) -> str:
    return " or ".join(f"{_NOUNS[kind]} of {_either(v)}" for kind, v in patterns.written.items())


def _either(names: list[str]) -> str:
    shown = [f"`{name}`" for name in names[:3]]
    return " or ".join([*shown, "the like"] if len(names) > 3 else shown)
