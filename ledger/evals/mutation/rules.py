"""Ways to weaken a rule by one step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.engine.base.findings import Level
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import read
from ledger.engine.rules.kinds.kind import RuleKind
from ledger.engine.rules.matching.words import fold
from ledger.evals.mutation.mutants import BrokenRule, Mutant
from ledger.model.family import Rule

_LOWER: dict[Level, Level] = {"error": "warning", "warning": "evidence", "ask": "evidence"}


def broken_rules(rule: Rule, counted_by: Sequence[RuleKind]) -> Iterator[BrokenRule]:
    """The rule's mutants. `counted_by` are the limits that count its matches, and so test it."""
    if key := rule.kind.terms_key:
        yield from _drop_terms(rule, key, counted_by)
    for weaker, operator, path, change, remedy, example in rule.kind.weakenings():
        at = rule.place.at(*path)
        span = (path[1:] and at.key) or at.span
        yield BrokenRule(Mutant(operator, rule.id, span, change, remedy, example), weaker)
    if lower := _LOWER.get(rule.kind.level):
        change = f"lower the level to {lower}"
        remedy = f"add `level: {rule.kind.level}` to its examples"
        mutant = Mutant("lower-level", rule.id, rule.place.at("level").span, change, remedy)
        yield BrokenRule(mutant, replace(rule.spec, level=lower))


def _drop_terms(rule: Rule, key: str, counted_by: Sequence[RuleKind]) -> Iterator[BrokenRule]:
    """A mutant for each term. It keeps only terms that could match an example, to avoid n²."""
    terms = rule.kind.literal_terms()
    examples = [e.text for k in (rule.kind, *counted_by) for e in (*k.rule.bad, *k.rule.good)]
    texts = _letters(" ".join(read(SourceText("e.md", text)).prose + text for text in examples))
    letters = {term: _letters(term) for _, term in terms}
    shown = {term for term in letters if letters[term] in texts}
    for path, term in terms:
        kept = [t for t in letters if t != term and (t in shown or letters[t] in letters[term])]
        example = f"# {term}" if rule.spec.scope == "heading" else term
        at = rule.place.at(*path)
        change, remedy = f"drop the term `{term}`", "add a bad example that holds only this term"
        mutant = Mutant("drop-term", rule.id, at.key or at.span, change, remedy, example)
        yield BrokenRule(mutant, rule.kind.keeping(key, kept))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
