"""The three shares that a plan sets thresholds for. A spoiled answer counts against each.

Before any call is paid for, they are tried on judges whose verdict is known.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.engine.base.contract import Card, Contract
from ledger.engine.base.errors import Refusal
from ledger.evals.calibration.cases import GoldCase
from ledger.evals.calibration.scoring import CaseOutcome, score
from ledger.evals.stats import wilson
from ledger.runners import Reply


@dataclass(frozen=True)
class Share:
    hits: int
    total: int
    #: How many different examples the cases test.
    distinct: int

    @classmethod
    def of(cls, outcomes: Sequence[CaseOutcome], is_hit: Callable[[CaseOutcome], bool]) -> "Share":
        subjects = {outcome.case.subject for outcome in outcomes}
        return cls(sum(map(is_hit, outcomes)), len(outcomes), len(subjects))

    @property
    def value(self) -> float:
        """From 0 to 1; 1 where there was nothing to find, as in a family without a P0 card."""
        return self.hits / self.total if self.total else 1.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval. Only distinct examples narrow it, since a repeat adds little."""
        return wilson(self.value * self.distinct, self.distinct)


@dataclass(frozen=True)
class Metric:
    """A share, and the threshold that the plan sets for it."""

    name: str
    label: str
    share: Share
    threshold: float
    is_ceiling: bool = False

    @property
    def met(self) -> bool:
        value = self.share.value
        return value <= self.threshold if self.is_ceiling else value >= self.threshold


class CardScore(NamedTuple):
    card: Card
    recall: Share
    #: The cases in which a good passage was reported under this card.
    false_hits: int


def measure(outcomes: Sequence[CaseOutcome], thresholds: Mapping[str, float]) -> list[Metric]:
    grave = [each for each in outcomes if each.case.card and each.case.card.severity == "P0"]
    clean = [each for each in outcomes if not each.case.card]
    shares = {
        ("p0_recall", "P0 recall"): Share.of(grave, lambda each: each.found),
        ("alignment", "alignment"): Share.of(outcomes, lambda each: not each.failures),
        ("false_hits", "false hits"): Share.of(clean, lambda each: bool(each.failures)),
    }
    return [
        Metric(name, label, share, thresholds[name], is_ceiling=name == "false_hits")
        for (name, label), share in shares.items()
    ]


def score_card(card: Card, outcomes: Sequence[CaseOutcome]) -> CardScore:
    planted = [each for each in outcomes if each.case.card == card]
    false_hits = sum(card.id in each.false_hits for each in outcomes)
    return CardScore(card, Share.of(planted, lambda each: each.found), false_hits)


def prove_scorer(
    cases: Sequence[GoldCase], contract: Contract, thresholds: Mapping[str, float]
) -> None:
    """Raise `Refusal` unless these cases and thresholds tell a sound judge from worthless ones."""
    perfect = [_perfect(case) for case in cases]
    for outcome in score(cases, perfect, contract):
        if outcome.failures:
            why = outcome.failures[0].message
            raise Refusal(
                f"a perfect judge would fail on {outcome.case.subject!r}: {why}",
                "make the example a passage that can be quoted",
            )
    first = contract.cards[0].id
    worthless = {
        "reports nothing": [_reply([]) for _ in cases],
        "flags everything": [_flag_all(case, first) for case in cases],
        "quotes whole documents": [
            _reply([((c.card or contract.cards[0]).id, c.text)]) for c in cases
        ],
        "mixes up cases": [_another(perfect, index) for index in range(len(cases))],
    }
    if len(contract.cards) > 1:
        worthless["names every card"] = [_name_all(case, contract.cards) for case in cases]
    for habit, replies in worthless.items():
        if all(metric.met for metric in measure(score(cases, replies, contract), thresholds)):
            raise Refusal(
                f"a judge that {habit} would pass this plan, so a pass would prove nothing",
                "tighten the thresholds, and register the plan again",
            )


def _perfect(case: GoldCase) -> Reply:
    return _reply([(case.card.id, case.text_of(case.fault))] if case.card and case.fault else [])


def _flag_all(case: GoldCase, fallback: str) -> Reply:
    """Each passage under the card that suits it best, which is the hardest form to fail."""
    return _reply((p.card.id if p.card else fallback, case.text_of(p)) for p in case.passages)


def _name_all(case: GoldCase, cards: Iterable[Card]) -> Reply:
    return _reply((card.id, case.text_of(case.fault)) for card in cards if case.fault)


def _another(replies: list[Reply], index: int) -> Reply:
    return next(reply for reply in replies[index:] + replies if reply != replies[index])


def _reply(findings: Iterable[tuple[str, str]]) -> Reply:
    claims = [
        {"card": card, "quote": quote, "verdict": "confirmed", "reason": "It breaks the card."}
        for card, quote in findings
    ]
    return Reply(json.dumps({"findings": claims}))
