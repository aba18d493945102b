"""The regular expressions of rules: whether they compile anywhere, and end in good time."""

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ledger.checks.registry import check
from ledger.checks.source.backtracking import backtracks_exponentially, needs_python_311
from ledger.engine.findings import Finding
from ledger.engine.kinds import patterns_of
from ledger.engine.matching.patterns import compile_pattern
from ledger.engine.spans import Span
from ledger.model.family import Family, Rule


@check("error")
def invalid_pattern(family: Family) -> Iterator[Finding]:
    """A pattern does not compile, or needs Python 3.11.

    A built package runs on Python 3.10, which has no possessive repeats (`a++`) or atomic groups
    (`(?>a)`). Write patterns in single quotes: in double quotes YAML reads `\\b` as a backspace.
    """
    yield from invalid_patterns(family.rules)


@check("error")
def slow_pattern(family: Family) -> Iterator[Finding]:
    """A pattern can backtrack exponentially.

    Where a repeat can match one text in two ways, as in `(\\w+\\s?)+` or `(a|aa)+`, each further
    word doubles the time that a near miss takes. Repeats whose turns cannot overlap, such as
    `(\\w+\\s)+`, are fine.
    """
    for rule in family.rules:
        for pattern, at in _patterns(rule):
            if not _why_invalid(pattern) and _is_slow(pattern, rule):
                yield Finding(
                    at,
                    f"a repeat in this pattern of `{rule.id}` can match one text in many ways",
                    help="drop the inner repeat, or make what separates its turns required",
                )


def invalid_patterns(rules: Iterable[Rule]) -> Iterator[Finding]:
    for rule in rules:
        for pattern, at in _patterns(rule):
            if why := _why_invalid(pattern):
                yield Finding(at, *why, id=invalid_pattern.id)


def runnable(rules: Iterable[Rule]) -> list[Rule]:
    """The rules that lint may run. Each of the others has a finding already."""
    good = {
        rule.id: rule
        for rule in rules
        if rule.sound and not any(_why_invalid(p) or _is_slow(p, rule) for p, _ in _patterns(rule))
    }
    return [rule for rule in good.values() if {*rule.spec.options.get("rules", ())} <= good.keys()]


def _patterns(rule: Rule) -> Iterator[tuple[str, Span]]:
    for path, pattern in patterns_of(rule.spec):
        place = rule.place.at(*path)
        yield pattern, place.key if place.key and path[-1] == pattern else place.span


def _is_slow(pattern: str, rule: Rule) -> bool:
    return backtracks_exponentially(pattern, rule.spec.options.get("ignore_case", True))


@lru_cache(maxsize=2**16)
def _why_invalid(pattern: str) -> tuple[str, str] | None:
    if "\b" in pattern:
        return "in double quotes, `\\b` is a backspace", "put the pattern in single quotes"
    try:
        with warnings.catch_warnings(action="ignore"):
            compile_pattern(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        help = "to match a bracket or another special character, put a backslash before it"
        return f"this pattern does not compile: {error}", help
    if needs_python_311(pattern):
        message = "this pattern needs a newer Python than the 3.10 on which packages run"
        return message, "write it with no possessive repeat, atomic group or `\\z`"
    return None
