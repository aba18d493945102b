"""Ways to weaken a rule by one step."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ledger.engine.base.contract import Rule as Spec
from ledger.engine.base.findings import Level
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import read
from ledger.engine.rules.matching.words import fold
from ledger.evals.mutation.mutants import BrokenRule, Mutant
from ledger.model.family import Rule

_LOWER: dict[Level, Level] = {"error": "warning", "warning": "evidence", "ask": "evidence"}
_REMEDIES = {
    "patterns": "add a bad example that only this pattern decides",
    "swap": "add a bad example that only this pattern matches",
    "except": "add a good example that needs this exception",
    "rules": "add a bad example that needs this rule's matches",
    "facts": "add a bad example whose only new fact is of this kind",
    "what": "add a bad example that loses only this",
}
_LOOSER = 1.5


def broken_rules(rule: Rule, counted_by: list[Spec]) -> Iterator[BrokenRule]:
    """`counted_by` are the limits that count this rule's matches, and so test it too."""
    options = rule.spec.options
    terms = "swap" if "swap" in options and not options.get("regex") else "terms"
    yield from _drop_terms(rule, terms, counted_by)
    for key in _REMEDIES:
        if key != terms:
            yield from _drop_patterns(rule, key)
    yield from _loosen(rule)
    if rule.spec.kind != "context" and (lower := _LOWER.get(rule.spec.level)):
        change = f"lower the level to {lower}"
        remedy = f"add `level: {rule.spec.level}` to its examples"
        mutant = Mutant("lower-level", rule.id, rule.place.at("level").span, change, remedy)
        yield BrokenRule(mutant, replace(rule.spec, level=lower))


def _drop_terms(rule: Rule, key: str, counted_by: list[Spec]) -> Iterator[BrokenRule]:
    """A mutant keeps only the terms that could match an example, or a long list would cost n²."""
    spec, terms = rule.spec, rule.spec.options.get(key, ())
    examples = [e.text for each in (spec, *counted_by) for e in (*each.bad, *each.good)]
    texts = _letters(" ".join(read(SourceText("e.md", text)).prose + text for text in examples))
    letters = {term: _letters(term) for term in terms}
    shown = {term for term in terms if letters[term] in texts}
    for index, term in enumerate(terms):
        kept = [t for t in terms if t != term and (t in shown or letters[t] in letters[term])]
        example = f"# {term}" if spec.scope == "heading" else term
        at = rule.place.at(key, term if key == "swap" else index)
        change, remedy = f"drop the term `{term}`", "add a bad example that holds only this term"
        mutant = Mutant("drop-term", rule.id, at.key or at.span, change, remedy, example)
        yield BrokenRule(mutant, _with(spec, key, _only(terms, kept)))


def _drop_patterns(rule: Rule, key: str) -> Iterator[BrokenRule]:
    items = rule.spec.options.get(key, ())
    for index, item in enumerate(items):
        at = rule.place.at(key, item if key == "swap" else index)
        change = f"drop `{item}` from {key}"
        mutant = Mutant("drop-pattern", rule.id, at.key or at.span, change, _REMEDIES[key])
        kept = [other for other in items if other != item]
        yield BrokenRule(mutant, _with(rule.spec, key, _only(items, kept)))


def _loosen(rule: Rule) -> Iterator[BrokenRule]:
    options = rule.spec.options
    for key in ("max", "min", "tolerance"):
        if key not in options or (key == "min" and not options[key]):
            continue
        bound, example = options[key], None
        if key == "tolerance" or "every" in options:
            looser = round(bound / _LOOSER if key == "min" else bound * _LOOSER or 0.1, 3)
            remedy = f"add a bad example that measures between {bound:g} and {looser:g}"
        else:
            looser = bound - 1 if key == "min" else bound + 1
            remedy = f"add a bad example with a count of exactly {looser:g}"
            if options.get("count") == "words" and 0 < looser <= 100:
                example = " ".join(["word"] * int(looser))
        change = f"loosen {key} from {bound:g} to {looser:g}"
        mutant = Mutant("loosen-limit", rule.id, rule.place.at(key).span, change, remedy, example)
        yield BrokenRule(mutant, _with(rule.spec, key, looser))


def _with(rule: Spec, key: str, value: object) -> Spec:
    return replace(rule, options={**rule.options, key: value})


def _only(items: Any, kept: list[str]) -> object:
    return {key: items[key] for key in kept} if isinstance(items, dict) else kept


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
