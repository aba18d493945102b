"""Where a card's learned terms go: a word list that warns, and the row that owns it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any

from ledger.checks.analysis.reach import Reach
from ledger.engine.base.contract import Rule
from ledger.engine.base.files import DOCUMENT_SUFFIXES
from ledger.learning.proposals import CardLine
from ledger.learning.study import Study
from ledger.learning.yaml_edits import Tree
from ledger.model.family import Card


class LearnedWordlist:
    """The rule behind one card. `rows` gives ids for any new row."""

    def __init__(self, study: Study, card: Card, rows: Iterator[str]) -> None:
        self.card = card
        self._study, self._rows = study, rows

    @cached_property
    def rule(self) -> Rule:
        """That of an earlier round, until a person changes its level; or else a new one."""
        rules = {rule.id: rule for rule in self._study.family.rules}
        name = stem = f"learned-{self.card.id.lower()}"
        numbers = count(2)
        while rule := rules.get(name):
            is_as_learned = (rule.spec.kind, rule.spec.level) == ("wordlist", "warning")
            if is_as_learned and self._study.is_own(rule.span):
                return replace(rule.spec, bad=(), good=())
            name = f"{stem}-{next(numbers)}"
        return self._new_rule(name)

    @property
    def card_lines(self) -> list[CardLine]:
        """The rule as the card's `Backstop`, if the card may change. The row ties them anyway."""
        study, card = self._study, self.card
        is_new = card.backstops and self.rule.id not in card.spec.backstops
        may_change = study.is_own(card.span) and not study.is_calibrated(card)
        return [CardLine(card.id, "Backstop", self.rule.id)] if is_new and may_change else []

    def additions(self, term: str, example: str) -> dict[str, Tree]:
        rule, learned = self.rule, {"terms": [term], "examples": {"bad": [example]}}
        if rule.id in self._study.family.declared["rule"]:
            return {"rules.yaml": {"rules": {rule.id: learned}}}
        keys: dict[str, Any] = {"kind": rule.kind, "level": rule.level, "message": rule.message}
        keys |= {key: [*value] for key in ("roles", "files") if (value := getattr(rule, key))}
        keys |= {"scope": rule.scope} if rule.scope != "prose" else {}
        return {
            "rules.yaml": {"rules": {rule.id: keys | learned}},
            "ledger.yaml": {"judgments": self._row},
        }

    def _new_rule(self, name: str) -> Rule:
        family, card = self._study.family, self.card
        gated = [role for role in family.roles if role.gated]
        # A list needs a card behind it for every role that runs it.
        roles = tuple(role.id for role in gated if not Reach(family).gap_of(card, role))
        pages = (each.page.lower() for each in self._study.evidence.of(card.id))
        is_code = card.spec.files and not all(page.endswith(DOCUMENT_SUFFIXES) for page in pages)
        return Rule(
            name,
            "wordlist",
            f"'{{match}}' is wording that reviewers keep reporting: {card.spec.title or card.id}",
            "warning",
            roles=roles if len(roles) < len(gated) else (),
            files=card.spec.files,
            scope="raw" if is_code else "prose",
        )

    @cached_property
    def _row(self) -> Tree:
        """The row in which a list already stands before this card alone, or else a new one."""
        study, card, rule = self._study, self.card, self.rule
        lists = {rule.id for rule in study.family.rules if rule.kind.has_matches}
        for row in study.family.judgments:
            spec = row.spec
            is_alike = spec.owner == "D" and spec.backstops == (card.id,) and not spec.roles
            if is_alike and lists & {*spec.artifacts} and study.is_own(row.span):
                return {row.id: {"artifact": [rule.id]}}
        judgment = f"Known wording of {card.id}"
        new = {"judgment": judgment, "owner": "D", "artifact": [rule.id], "backstop": [card.id]}
        return {next(self._rows): new | ({"roles": [*rule.roles]} if rule.roles else {})}


def new_row_ids(study: Study) -> Iterator[str]:
    """Ids that go on from the ledger's own."""
    rows = [row.id for row in study.family.judgments if study.is_own(row.span)] or ["J-00"]
    prefix, _, digits = rows[-1].rpartition("-")
    taken = (*study.family.declared["judgment"], *study.family.declared["card"])
    numbers = [int(m[1]) for id in taken if (m := re.fullmatch(rf"{prefix}-(\d+)", id))]
    return (f"{prefix}-{number:0{len(digits)}}" for number in count(max(numbers, default=0) + 1))
