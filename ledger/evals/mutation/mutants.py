"""Ways to weaken a rule, a ledger or a dose by one step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from ledger.engine.base import contract
from ledger.engine.base.findings import Level
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.markdown import read
from ledger.engine.rules.kinds.kind import RuleKind
from ledger.engine.rules.matching.words import fold
from ledger.model.family import Card, Family, Judgment, Rule, Tier

Operator = Literal[
    "drop-term",
    "drop-pattern",
    "drop-condition",
    "loosen-limit",
    "lower-level",
    "remove-backstop",
    "change-dose",
]
_LOWER: dict[Level, Level] = {"error": "warning", "warning": "evidence", "ask": "evidence"}
_Backed = TypeVar("_Backed", Card, Judgment)
_Item = TypeVar("_Item")

_SPARE = "keep this backstop if it is true: no check requires it, so none would miss it"
_DOSE = "no example can show this; commit the built SKILL.md files, and run `build --check`"


@dataclass(frozen=True)
class Mutant:
    """One weakening of a source."""

    operator: Operator
    #: The id of the rule, card, row or tier that was changed.
    subject: str
    span: Span
    change: str
    #: What would catch it, in words.
    remedy: str
    #: A text that would, where one can be made.
    example: str | None = None


_WeakerRules = Iterator[tuple[Mutant, contract.Rule]]


def broken_rules(rule: Rule, counted_by: Sequence[RuleKind]) -> _WeakerRules:
    """The rule's mutants. `counted_by` are the limits that count its matches, and so test it."""
    if key := rule.kind.terms_key:
        yield from _drop_terms(rule, key, counted_by)
    for weaker, operator, path, change, remedy, example in rule.kind.weakenings():
        at = rule.place.at(*path)
        span = (path[1:] and at.key) or at.span
        yield Mutant(operator, rule.id, span, change, remedy, example), weaker
    if lower := _LOWER.get(rule.kind.level):
        change = f"lower the level to {lower}"
        remedy = f"add `level: {rule.kind.level}` to its examples"
        mutant = Mutant("lower-level", rule.id, rule.place.at("level").span, change, remedy)
        yield mutant, replace(rule.spec, level=lower)


def _drop_terms(rule: Rule, key: str, counted_by: Sequence[RuleKind]) -> _WeakerRules:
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
        yield mutant, rule.kind.keeping(key, kept)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def broken_families(family: Family) -> Iterator[tuple[Mutant, Family]]:
    """Each weakened family, which the checks should notice."""
    for row in family.judgments:
        for mutant, bare_row in _remove_backstops(row):
            yield mutant, replace(family, judgments=_swap(family.judgments, row, bare_row))
    for card in family.cards:
        for mutant, bare_card in _remove_backstops(card):
            yield mutant, replace(family, cards=_swap(family.cards, card, bare_card))
    # With no card, or no tier of the author's, every dose is the same.
    if not family.cards or "tiers.yaml" not in family.files:
        return
    for tier in family.tiers:
        for mutant, other in _change_doses(tier):
            yield mutant, replace(family, tiers=_swap(family.tiers, tier, other))


def _remove_backstops(owner: _Backed) -> Iterator[tuple[Mutant, _Backed]]:
    for backstop in owner.backstops:
        kept = tuple(other for other in owner.backstops if other.id != backstop.id)
        spec = replace(owner.spec, backstops=tuple(other.id for other in kept))
        change = f"remove the backstop `{backstop.id}`"
        mutant = Mutant("remove-backstop", owner.id, backstop.span, change, _SPARE)
        yield mutant, replace(owner, spec=spec, backstops=kept)


def _change_doses(tier: Tier) -> Iterator[tuple[Mutant, Tier]]:
    spec, at = tier.spec, tier.place.at
    for passes in (spec.passes - 1, spec.passes + 1):
        if passes >= 0:
            change = f"change passes from {spec.passes} to {passes}"
            mutant = Mutant("change-dose", tier.id, at("passes").span, change, _DOSE)
            yield mutant, replace(tier, spec=replace(spec, passes=passes))
    if spec.falsify:
        mutant = Mutant("change-dose", tier.id, at("falsify").span, "turn falsify off", _DOSE)
        yield mutant, replace(tier, spec=replace(spec, falsify=False))


def _swap(items: tuple[_Item, ...], old: _Item, new: _Item) -> tuple[_Item, ...]:
    return tuple(new if item is old else item for item in items)
