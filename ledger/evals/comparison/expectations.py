"""What a plan expects of an output."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ledger import resources
from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import UsageError
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.matching.patterns import compile_pattern, split_flags
from ledger.runners.programs import split_command
from ledger.workspace.contract import rules_at

#: Keys that qualify an expectation, and the kinds that each one applies to.
_MODIFIERS = {
    "ignore_case": ("contains", "lacks", "regex"),
    "only": ("rules",),
    "nonzero_fails": ("command",),
}
_INTERPRETER = re.compile(r"(?:ba|z)?sh|python[\d.]*|node|ruby|perl")
_PLAIN_PATH = re.compile(r"[\w.][\w./-]*")


@dataclass(frozen=True, eq=False)
class GradingRules:
    """Rules that outputs are held to. Expectations that share them are checked in one batch."""

    rules: tuple[Rule, ...]
    scripts: Path | None = None

    @cached_property
    def actions(self) -> list[Rule]:
        return [rule for rule in self.rules if kind_of(rule).judges_steps]


@dataclass(frozen=True)
class Expectation:
    kind: str
    value: Any
    ignore_case: bool = True
    #: For `rules` and `regex`, which both run under the engine's deadline.
    rule_set: GradingRules | None = None
    #: The rule ids and axes that count. Without them, every error does.
    only: tuple[str, ...] = ()
    #: For `command`. Otherwise only 1 is a fail, and any other status an error.
    nonzero_fails: bool = False

    def __str__(self) -> str:
        if self.kind == "judge":
            return str(self.value)
        return f"{self.kind}: {', '.join(self.only) or self.value}"


@dataclass
class ExpectationReader:
    #: The plan's folder.
    root: Path
    _rule_sets: dict[Path, GradingRules] = field(default_factory=dict)

    def read(self, item: Mapping[str, Any]) -> Iterator[Expectation]:
        """One for each key, so that `{min_words: 5, max_words: 9}` is two."""
        for key, kinds in _MODIFIERS.items():
            if key in item and item.keys().isdisjoint(kinds):
                raise UsageError(f"`{key}` needs {listed(kinds, 'or')} beside it")
        if not item:
            raise UsageError("this expectation is empty", "write one such as {contains: TEXT}")
        ignore_case = item.get("ignore_case", True)
        for kind, value in item.items():
            if kind == "rules":
                path = self.root / value
                path = path if path.exists() else resources.families().get(value, path)
                rule_set, only = self._rule_set(path), tuple(item.get("only", ()))
                _require_known(only, rule_set)
                yield Expectation(kind, value, rule_set=rule_set, only=only)
            elif kind == "regex":
                yield Expectation(kind, value, rule_set=_requiring(value, ignore_case))
            elif kind == "command":
                self._require_script(*split_command(value))
                yield Expectation(kind, value, nonzero_fails=item.get("nonzero_fails", False))
            elif kind not in _MODIFIERS:
                yield Expectation(kind, value, ignore_case)

    def _require_script(self, program: str, argument: str = "", *_: str) -> None:
        """A command that starts with a script of the plan's cannot run without it."""
        script = program if "/" in program else ""
        if _INTERPRETER.fullmatch(program):
            script = argument
        if _PLAIN_PATH.fullmatch(script) and not (self.root / script).exists():
            raise UsageError(f"there is no {script}", "a command starts in the plan's folder")

    def _rule_set(self, path: Path) -> GradingRules:
        if path not in self._rule_sets:
            rules, scripts, verdict, _ = rules_at(path)
            if verdict.errors:
                first = verdict.errors[0]
                raise UsageError(f"these rules have a fault at {first.span}: {first.message}")
            if not rules:
                raise UsageError(f"{path.as_posix()} has no rules")
            self._rule_sets[path] = GradingRules(rules, scripts)
        return self._rule_sets[path]


def _requiring(pattern: str, ignore_case: bool) -> GradingRules:
    # A rule passes over matches of no length, which is all that a look-ahead alone can make.
    flags, body = split_flags(pattern)
    closing = "\n)" if "x" in flags else ")"
    widened = f"{flags}(?:{body}{closing}(?s:.)?"
    try:
        compile_pattern(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise UsageError(f"this pattern does not compile: {error}") from None
    options = {"patterns": [widened], "ignore_case": ignore_case}
    return GradingRules(
        (Rule("regex", "require", "nothing matches", scope="raw", options=options),)
    )


def _require_known(names: tuple[str, ...], rule_set: GradingRules) -> None:
    deciding = [rule for rule in rule_set.rules if rule.level in ("error", "warning")]
    known = {name for rule in deciding for name in (rule.id, rule.axis) if name}
    for name in names:
        if name not in known:
            message = f"`{name}` is not the id or the axis of an error or a warning in these rules"
            raise UsageError(message, did_you_mean(nearest(name, known)))
