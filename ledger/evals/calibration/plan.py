"""A calibration plan with its cases: those made from the cards, and the author's own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.contract import Card, Contract
from ledger.engine.base.errors import UsageError
from ledger.engine.base.spans import Extent
from ledger.engine.review.quotes import Quotable
from ledger.evals.calibration.cases import GoldCase, Passage, plant
from ledger.evals.plans import PlanFile
from ledger.model.places import Place


@dataclass(frozen=True)
class CalibrationPlan:
    file: PlanFile
    contract: Contract
    cases: list[GoldCase]
    #: By the name of a metric.
    thresholds: Mapping[str, float]
    rounds: int
    #: The most calls, over all rounds.
    budget: int | None


def read_calibration(file: PlanFile, contract: Contract) -> CalibrationPlan:
    """The plan, for these cards. Raises `UsageError` for a card or a quote that is not there."""
    data = file.data
    cases = list(_own_cases(file, contract))
    if data["cases"] or not cases:
        cases[:0] = plant(contract, data["cases"], data.get("seed", 1))
    return CalibrationPlan(
        file, contract, cases, data["thresholds"], data.get("rounds", 3), data.get("budget")
    )


def _own_cases(file: PlanFile, contract: Contract) -> Iterator[GoldCase]:
    cards = {card.id: card for card in contract.cards}
    for index, data in enumerate(file.data.get("own_cases", ())):
        text, place = data["text"], file.place.at("own_cases", index)
        passages = [Passage((0, len(text)))]
        if "card" in data or "quote" in data:
            start, end = _extent(data, place)
            fault = Passage((start, end), _card(data, cards, place), faulty=True)
            passages = [Passage((0, start)), fault, Passage((end, len(text)))]
        kept = tuple(passage for passage in passages if text[slice(*passage.extent)].strip())
        yield GoldCase(text, data.get("original"), kept, subject=text)


def _card(data: Mapping[str, Any], cards: Mapping[str, Card], place: Place) -> Card:
    if "card" not in data:
        raise UsageError(f"{place.span}: a case with a `quote` needs the `card` that it breaks")
    if card := cards.get(data["card"].upper()):
        return card
    message = f"{place.at('card').span}: there is no card `{data['card']}`"
    raise UsageError(message, did_you_mean(nearest(data["card"], cards)))


def _extent(data: Mapping[str, Any], place: Place) -> Extent:
    """The paragraph that holds the quote, since a judge may fairly quote more or less of it."""
    text = data["text"]
    if "quote" not in data:
        return 0, len(text)
    found = Quotable(text).find(data["quote"])
    if len(found) != 1:
        message = f"{place.at('quote').span}: the quote must stand exactly once in the case's text"
        raise UsageError(message)
    before, after = text.rfind("\n\n", 0, found[0][0]), text.find("\n\n", found[0][1])
    return before + 2 if before >= 0 else 0, after if after >= 0 else len(text)
