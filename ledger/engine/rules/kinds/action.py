"""`action`: the agent takes a step that is forbidden, or takes it too soon."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...base.contract import Needs
from ...base.findings import Finding, Verdict
from ...base.spans import KeyPath, Span
from ...output.describe import describe_rule
from ...steps.judge import Judge
from ...steps.patterns import KINDS, words_of
from ...steps.rule import ActionRule
from ...steps.step import Step
from .kind import RuleKind, Weakening

if TYPE_CHECKING:
    from .subject import Hit, Subject

#: Each key that holds patterns, with the example that would notice if one of them were lost.
_REMEDIES = {
    "when": "add a bad example that only this pattern matches",
    "unless": "add a good example that needs this exception",
    "needs": "add a good example in which only this step meets the need",
    "since": "add a bad example in which only this step comes before",
}


class Action(RuleKind):
    """A rule about steps. It reads no document: `steps/judge.py` decides, from `keys`."""

    needs = Needs.NOTHING
    sees_only_listed = judges_steps = True

    @property
    def keys(self) -> dict[str, Any]:
        """The rule as plain JSON, for an `ActionRule`."""
        rule = self.rule
        said = {"message": rule.message, "help": self.advice(self.help) or ""}
        return {**rule.options, "id": rule.id, "level": rule.level, **said}

    def hits(self, subject: Subject) -> Iterable[Hit]:
        return ()

    def verdict_on(self, steps: Iterable[Mapping[str, Any]]) -> Verdict:
        """The verdict on an example: its steps, and then a stop."""
        judge, verdicts = Judge([ActionRule(self.keys)]), []
        for step in map(Step.from_json, steps):
            verdicts.append(judge.check(step))
            judge.record(step)
        verdicts.append(judge.stop())
        findings = [
            Finding(Span("example"), breach.message, breach.help, id=breach.rule, level=self.level)
            for verdict in verdicts
            for breach in verdict.breaches
        ]
        doubts = [why for verdict in verdicts for why in verdict.unchecked.values()]
        said = [f"`{self.rule.id}` cannot judge this example, since {why}" for why in doubts]
        return Verdict.of(findings, refusals=() if findings else said)

    def faults(self, others: Mapping[str, RuleKind]) -> Iterator[tuple[KeyPath, str]]:
        options = self.rule.options
        if isinstance(when := options["when"], str) and when != "stop":
            yield ("when",), f"`when` must be `stop` or a step, such as `{{run: {when}}}`"
        elif when == "stop" and not options.keys() & {"needs", "since"}:
            yield ("when",), "this forbids every stop: add what the agent `needs` to have done"
        elif when == "stop" and "unless" in options:
            yield ("unless",), "`unless` spares steps, and a stop is none: use `needs` or `since`"
        rule = self.rule
        given = {"files": rule.files, "contexts": rule.contexts, "skip": rule.skip, **options}
        for key in ("files", "contexts", "skip", "blocks", "max_findings"):
            if given.get(key):
                yield (key,), f"`{key}` is for rules about text; to guard files, use `edit`"
        if rule.scope != "prose":
            yield ("scope",), "`scope` is for rules about text"
        needs = options.get("needs", {})
        if "result" in needs and "run" not in needs:
            yield ("needs", "result"), "only a `run` has a `result`"
        for path, pattern in self._patterns():
            try:
                if path[1] == "run":
                    words_of(pattern)
            except ValueError as error:
                yield path, f"this pattern cannot be used: {error}"
        yield from self._faulty_steps()

    def describe(self) -> str:
        options = {key.capitalize(): _spelled(v) for key, v in self.rule.options.items()}
        return describe_rule(self.rule, options)

    def weakenings(self) -> Iterator[Weakening]:
        options = self.rule.options
        for path, pattern in self._patterns():
            key, kind = str(path[0]), str(path[1])
            kept = {**options[key], kind: [p for p in options[key][kind] if p != pattern]}
            change = f"drop `{pattern}` from {key}"
            yield Weakening(self.setting(key, kept), "drop-pattern", path, change, _REMEDIES[key])
        if "since" in options:
            weaker = replace(self.rule, options={k: v for k, v in options.items() if k != "since"})
            remedy = "add a good example with no such step, or a bad one where it comes last"
            yield Weakening(weaker, "drop-condition", ("since",), "drop `since`", remedy)
        if result := options.get("needs", {}).get("result"):
            weaker = self.setting("needs", {**options["needs"], "result": None})
            change, remedy = "take any result", f"add a bad example whose run has not {result}"
            yield Weakening(weaker, "drop-condition", ("needs", "result"), change, remedy)

    def _patterns(self) -> Iterator[tuple[KeyPath, str]]:
        for key in _REMEDIES:
            written = self.rule.options.get(key)
            for kind in KINDS if isinstance(written, dict) else ():
                for index, pattern in enumerate(self.rule.options[key].get(kind, ())):
                    yield (key, kind, index), pattern

    def _faulty_steps(self) -> Iterator[tuple[KeyPath, str]]:
        for side, examples in (("bad", self.rule.bad), ("good", self.rule.good)):
            for index, example in enumerate(examples):
                for number, step in enumerate(example.steps):
                    try:
                        Step.from_json(step)
                    except ValueError as error:
                        yield ("examples", side, index, number), str(error)


def _spelled(value: object) -> object:
    if not isinstance(value, dict):
        return value
    parts = [f"{kind} `{pattern}`" for kind in KINDS for pattern in value.get(kind, ())]
    return " or ".join(parts) + (f", which {value['result']}" if value.get("result") else "")
