"""The three shares that a plan sets thresholds for. A spoiled answer counts against each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.engine.base.contract import Card
from ledger.evals.calibration.scoring import CaseOutcome
from ledger.evals.stats import wilson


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
