"""The regular expressions of rules: where each stands, and whether every package can compile it."""

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib import import_module
from typing import Any

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.model.family import Rule

# The standard library's own parser, which has had this name since 3.11 and has no stubs.
sre: Any = import_module("re._parser")


def placed_patterns(rule: Rule) -> Iterator[tuple[str, Span]]:
    for path, pattern in rule.kind.regexes():
        place = rule.place.at(*path)
        is_key = path[1:] == (pattern,)
        yield pattern, place.head if is_key else place.span


def invalid_patterns(rules: Iterable[Rule]) -> Iterator[Finding]:
    for rule in rules:
        for pattern, at in placed_patterns(rule):
            if why := why_invalid(pattern):
                yield Finding(at, *why, id="invalid-pattern")


@lru_cache(maxsize=2**16)
def why_invalid(pattern: str) -> tuple[str, str] | None:
    """A message and its help."""
    # Imported here, since it brings the Markdown parser, which plain skills do not need.
    from ledger.engine.rules.matching.patterns import compile_pattern

    if "\b" in pattern:
        return "in double quotes, `\\b` is a backspace", "put the pattern in single quotes"
    try:
        compile_pattern(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        help = "to match a bracket or another special character, put a backslash before it"
        return f"this pattern does not compile: {error}", help
    if _needs_a_newer_python(pattern):
        message = "this pattern needs a newer Python than the 3.10 on which packages run"
        return message, "write it with no possessive repeat, atomic group or `\\z`"
    return None


def parse(pattern: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return sre.parse(pattern)


def nodes_of(tree: Any) -> Iterator[tuple[Any, Any]]:
    """Each node of a parsed pattern, as an operation and its argument."""
    for op, part in tree:
        yield op, part
        inner = part[1] if op is sre.BRANCH else part if isinstance(part, tuple) else [part]
        for subtree in inner:
            if isinstance(subtree, sre.SubPattern):
                yield from nodes_of(subtree)


def _needs_a_newer_python(pattern: str) -> bool:
    if not re.search(r"[*+?}]\+|\(\?>|\\z", pattern):
        return False
    operations = {op for op, _ in nodes_of(parse(pattern))}
    newer = operations & {sre.POSSESSIVE_REPEAT, sre.ATOMIC_GROUP}
    return bool(newer) or "\\z" in re.findall(r"\\.", pattern)
