"""Running a rule on a text, for the tests of the checker and of each kind."""

from dataclasses import fields

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker

COMMON = {field.name for field in fields(Rule)}


def rule(kind, **keys):
    """A rule from its keys as `rules.yaml` spells them, but for `except_`."""
    keys = {"id": "it", "message": "{match}", **{k.rstrip("_"): v for k, v in keys.items()}}
    common = {k: tuple(v) if isinstance(v, list) else v for k, v in keys.items() if k in COMMON}
    return Rule(kind=kind, options={k: v for k, v in keys.items() if k not in COMMON}, **common)


def check(text, *rules, path="page.md", original=None, context=(), on_rule=None, **settings):
    before = None if original is None else SourceText("before.md", original)
    notes = [SourceText("notes.md", note) for note in context]
    return Checker(rules, **settings).check(SourceText(path, text), before, notes, on_rule=on_rule)


def findings(text, kind, **keys):
    verdict = check(text, rule(kind, **keys))
    assert not verdict.refusals
    return verdict.findings


def marked(text, kind, **keys):
    """The source text of each finding."""
    return [finding.span.text for finding in findings(text, kind, **keys)]
