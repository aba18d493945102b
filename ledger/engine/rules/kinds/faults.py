"""What can be wrong with a rule that fits the schema."""

import re
from collections.abc import Iterator, Mapping

from ...base.contract import Rule
from ..matching.patterns import compile_pattern
from . import PATTERN_KINDS, KeyPath

Fault = tuple[KeyPath, str]


def faults_of(rule: Rule, rules: Mapping[str, Rule]) -> Iterator[Fault]:
    """Each fault, after the keys that lead to it from the rule."""
    options = rule.options
    for key in ("terms", "swap"):
        for index, term in enumerate(options.get(key, ())):
            if not term.strip() and not options.get("regex"):
                yield (key, index if key == "terms" else term), "a term is blank"
    if rule.kind == "limit":
        yield from _of_limit(rule, rules)
    elif rule.kind == "substitution" and options.get("regex"):
        yield from _of_replacements(options["swap"])
    elif rule.kind == "capitalization" and (options["case"] == "pattern") != ("pattern" in options):
        yield ("case",), "`case: pattern` and `pattern` go together"


def _of_limit(rule: Rule, rules: Mapping[str, Rule]) -> Iterator[Fault]:
    options = rule.options
    if not options.keys() & {"min", "max"}:
        yield ("kind",), "a limit needs `min` or `max`"
    elif options.get("min", 0) > options.get("max", float("inf")):
        yield ("min",), "`min` is above `max`, so no count is in range"
    if (options["count"] == "matches") != bool(options.get("patterns") or options.get("rules")):
        yield ("count",), "`count: matches` goes together with `patterns` or `rules`"
    if rule.scope == "raw" and (
        options.get("per", "document") != "document"
        or options["count"] in ("sentences", "paragraphs")
    ):
        yield ("scope",), "the raw file has no sentences, paragraphs or sections to count by"
    for index, name in enumerate(options.get("rules", ())):
        if name in rules and rules[name].kind not in PATTERN_KINDS:
            yield ("rules", index), f"`{name}` is a {rules[name].kind} rule, which has no matches"


def _of_replacements(swap: Mapping[str, str]) -> Iterator[Fault]:
    for key, value in swap.items():
        if "\\" not in value:
            continue
        try:
            pattern = compile_pattern(key)
        except (re.error, OverflowError, RecursionError):
            continue  # That is a fault of the pattern, which has a check of its own.
        try:
            pattern.sub(value, "")
        except (re.error, IndexError) as error:
            yield ("swap", key), f"the replacement `{value}` does not fit its pattern: {error}"
