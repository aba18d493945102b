"""The kinds of rule. Each is a module whose `prepare` turns a rule into a function to run."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from ...base.contract import Rule

if TYPE_CHECKING:
    from .subject import Matcher, Subject

PATTERN_KINDS = ("wordlist", "substitution", "regex")
KINDS = (
    *PATTERN_KINDS,
    "require",
    "limit",
    "empty-section",
    "repetition",
    "consistency",
    "conditional",
    "capitalization",
    "context",
    "command",
    "new-facts",
    "preserve",
    "length",
)

KeyPath = tuple[str | int, ...]


def has_inputs(rule: Rule, subject: Subject) -> bool:
    """Whether the texts that the rule compares a draft with are there."""
    if rule.kind == "new-facts":
        return bool(subject.original or subject.context)
    run = " ".join(rule.options.get("run", ()))
    if "{context}" in run and not subject.context:
        return False
    needs_original = rule.kind in ("preserve", "length") or "{original}" in run
    return bool(subject.original) or not needs_original


def patterns_of(rule: Rule) -> Iterator[tuple[KeyPath, str]]:
    """Each regular expression of a rule, after the keys that lead to it.

    A pattern that is itself a key, in `swap` or `either`, is the last part of its own path.
    """
    options = rule.options
    if rule.kind == "wordlist" or (rule.kind == "substitution" and not options.get("regex")):
        return
    for key in ("patterns", "except"):
        yield from (((key, index), text) for index, text in enumerate(options.get(key, ())))
    for key in ("use", "definition", "pattern", "prefix"):
        if key in options:
            yield (key,), options[key]
    yield from ((("swap", text), text) for text in options.get("swap", ()))
    for one, other in options.get("either", {}).items():
        yield ("either", one), one
        yield ("either", one), other


def prepare(rule: Rule) -> Matcher:
    """Only the kinds in use are imported, which keeps a small check quick to start."""
    run: Matcher = import_module(f".{rule.kind.replace('-', '_')}", __name__).prepare(rule)
    return run
