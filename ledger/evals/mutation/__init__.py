"""Mutation testing of a source: weaken it one step at a time, and see what notices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from ledger.checks import CHECKS, run_checks
from ledger.compiler import compile_family
from ledger.engine.base.contract import Example, Rule
from ledger.engine.base.findings import span_to_json
from ledger.engine.rules.kinds.kind import RuleKind
from ledger.engine.run.examples import mismatches
from ledger.evals.mutation.mutants import Mutant, broken_families, broken_rules
from ledger.model.family import Family

#: More surviving terms of one rule than this are reported as one.
_LONG_LIST = 3
#: A change to the ledger or to a dose cannot alter what these slow checks find.
_ABOUT_RULES = ("example-mismatch", "invalid-pattern", "slow-pattern", "restated-rule")
#: This one fires on any change to a card, good or bad.
_INDISCRIMINATE = "stale-calibration"


@dataclass(frozen=True)
class Mutation:
    killed: int
    #: Each is one mutant, or all the surviving terms of one long list.
    survived: tuple[tuple[Mutant, ...], ...]
    #: Rules whose examples would run a program, which mutation never does.
    untried: tuple[str, ...]

    @property
    def total(self) -> int:
        return self.killed + sum(map(len, self.survived))

    @property
    def score(self) -> float:
        return self.killed / self.total if self.total else 1.0

    def to_json(self) -> dict[str, Any]:
        return {
            "killed": self.killed,
            "total": self.total,
            "score": self.score,
            "untried": list(self.untried),
            "survived": [_survivor_to_json(group) for group in self.survived],
        }


def mutate(family: Family) -> Mutation:
    fates = [*_by_examples(family), *_by_checks(family)]
    survivors = [mutant for mutant, killed in fates if not killed]
    untried = tuple(rule.id for rule in family.rules if rule.kind.runs_program)
    return Mutation(len(fates) - len(survivors), tuple(_grouped(survivors)), untried)


def _by_examples(family: Family) -> Iterator[tuple[Mutant, bool]]:
    """Each mutant of a rule, and whether it is killed. With ids of their own, all run at once."""
    tried = [rule for rule in family.rules if not rule.kind.runs_program]
    rules = [rule.spec for rule in tried]
    limits = [(rule.kind, id) for rule in tried for _, id in rule.kind.counted_rules()]
    trials: dict[str, Mutant] = {}
    for rule in tried:
        counted_by = [limit for limit, id in limits if id == rule.id]
        for mutant, weaker in broken_rules(rule, counted_by):
            trials[id := f"mutant {len(trials)}"] = mutant
            rules += _witnesses(id, weaker, mutant.example, counted_by)
    wrong = {mismatch.rule for mismatch in mismatches(rules)}
    killed = {id.partition("/")[0] for id in wrong if not id.endswith("/probe")}
    for id, mutant in trials.items():
        # A term that another term of the list also finds makes no difference to any example.
        if id in killed or mutant.operator != "drop-term" or f"{id}/probe" in wrong:
            yield mutant, id in killed


def _witnesses(
    id: str, rule: Rule, probe: str | None, counted_by: Sequence[RuleKind]
) -> Iterator[Rule]:
    yield replace(rule, id=id)
    for limit in counted_by:
        yield replace(limit.counting(rule.id, id), id=f"{id}/{limit.rule.id}")
    if probe:
        yield replace(rule, id=f"{id}/probe", bad=(Example(probe),), good=())


def _by_checks(family: Family) -> Iterator[tuple[Mutant, bool]]:
    known = _complaints(family)
    for mutant, weaker in broken_families(family):
        yield mutant, not _complaints(weaker) <= known


def _complaints(family: Family) -> set[tuple[str, str]]:
    packages, findings = compile_family(family, with_engine=False)
    checks = [check for id, check in CHECKS.items() if id not in (*_ABOUT_RULES, _INDISCRIMINATE)]
    findings += run_checks(family=family, packages=packages, only=checks)
    return {(finding.id, str(finding.span)) for finding in findings}


def _grouped(survivors: list[Mutant]) -> Iterator[tuple[Mutant, ...]]:
    for (_, operator), same in groupby(survivors, lambda m: (m.subject, m.operator)):
        group = tuple(same)
        if operator == "drop-term" and len(group) > _LONG_LIST:
            yield group
        else:
            yield from ((mutant,) for mutant in group)


def _survivor_to_json(group: tuple[Mutant, ...]) -> dict[str, Any]:
    first = group[0]
    return {
        "operator": first.operator,
        "id": first.subject,
        **span_to_json(first.span),
        "count": len(group),
        "changes": [mutant.change for mutant in group],
        "remedy": first.remedy,
        "examples": [mutant.example for mutant in group if mutant.example],
    }
