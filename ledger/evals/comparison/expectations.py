"""What a plan expects of an output."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import UsageError
from ledger.engine.rules.matching.patterns import compile_pattern, split_flags
from ledger.workspace.contract import rules_to_run

#: Keys that qualify an expectation, and the kinds that each one applies to.
_MODIFIERS = {"ignore_case": ("contains", "lacks", "regex"), "only": ("rules",)}


@dataclass(frozen=True, eq=False)
class Rulebook:
    rules: tuple[Rule, ...]
    scripts: Path | None = None


@dataclass(frozen=True)
class Expectation:
    kind: str
    value: Any
    ignore_case: bool = True
    #: For `rules` and `regex`, which both run under the engine's deadline.
    rulebook: Rulebook | None = None
    #: The rule ids and axes that count. Without them, every error does.
    only: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.kind == "judge":
            return str(self.value)
        return f"{self.kind}: {', '.join(self.only) or self.value}"


@dataclass
class ExpectationReader:
    #: The plan's folder.
    root: Path
    _rulebooks: dict[Path, Rulebook] = field(default_factory=dict)

    def read(self, item: Mapping[str, Any]) -> list[Expectation]:
        """One for each key, so that `{min_words: 5, max_words: 9}` is two."""
        for key, kinds in _MODIFIERS.items():
            if key in item and item.keys().isdisjoint(kinds):
                raise UsageError(f"`{key}` needs {listed(kinds, 'or')} beside it")
        if not item:
            raise UsageError("this expectation is empty", "write one such as {contains: TEXT}")
        return list(self._expectations(item))

    def _expectations(self, item: Mapping[str, Any]) -> Iterator[Expectation]:
        ignore_case = item.get("ignore_case", True)
        for kind, value in item.items():
            if kind == "rules":
                rulebook, only = self._rulebook(self.root / value), tuple(item.get("only", ()))
                _require_known(only, rulebook)
                yield Expectation(kind, value, rulebook=rulebook, only=only)
            elif kind == "regex":
                yield Expectation(kind, value, rulebook=_requiring(value, ignore_case))
            elif kind == "command":
                _require_command_line(value)
                yield Expectation(kind, value)
            elif kind not in _MODIFIERS:
                yield Expectation(kind, value, ignore_case)

    def _rulebook(self, path: Path) -> Rulebook:
        if path not in self._rulebooks:
            source, file = (path, None) if path.is_dir() else (None, path)
            rules, scripts, verdict = rules_to_run(source, file, None)
            if verdict.errors:
                first = verdict.errors[0]
                raise UsageError(f"these rules have a fault at {first.span}: {first.message}")
            if not rules:
                raise UsageError(f"{path.as_posix()} has no rules")
            self._rulebooks[path] = Rulebook(rules, scripts)
        return self._rulebooks[path]


def _requiring(pattern: str, ignore_case: bool) -> Rulebook:
    # A rule passes over matches of no length, which is all that a look-ahead alone can make.
    flags, body = split_flags(pattern)
    closing = "\n)" if "x" in flags else ")"
    widened = f"{flags}(?:{body}{closing}(?s:.)?"
    try:
        compile_pattern(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise UsageError(f"this pattern does not compile: {error}") from None
    options = {"patterns": [widened], "ignore_case": ignore_case}
    return Rulebook((Rule("regex", "require", "nothing matches", scope="raw", options=options),))


def _require_known(names: tuple[str, ...], rulebook: Rulebook) -> None:
    deciding = [rule for rule in rulebook.rules if rule.level in ("error", "warning")]
    known = {name for rule in deciding for name in (rule.id, rule.axis) if name}
    for name in names:
        if name not in known:
            meant = nearest(name, known)
            message = f"`{name}` is not the id or the axis of an error or a warning in these rules"
            raise UsageError(message, did_you_mean(meant))


def _require_command_line(line: str) -> None:
    try:
        shlex.split(line)
    except ValueError as error:
        raise UsageError(f"cannot read this command line: {str(error).lower()}") from None
