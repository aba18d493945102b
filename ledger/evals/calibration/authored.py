"""The cases that an author wrote into the plan."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.contract import Card, Contract
from ledger.engine.base.errors import UsageError
from ledger.engine.review.quotes import Extent, Quotable
from ledger.evals.calibration.cases import Case, Passage
from ledger.evals.plans import Plan
from ledger.model.places import Place


def own_cases(plan: Plan, contract: Contract) -> Iterator[Case]:
    """Raises `UsageError` for a card or a quote that is not there."""
    cards = {card.id: card for card in contract.cards}
    for index, data in enumerate(plan.data.get("own_cases", ())):
        text, place = data["text"], plan.place.at("own_cases", index)
        passages = [Passage((0, len(text)))]
        if "card" in data or "quote" in data:
            start, end = _extent(data, place)
            fault = Passage((start, end), _card(data, cards, place), faulty=True)
            passages = [Passage((0, start)), fault, Passage((end, len(text)))]
        kept = tuple(passage for passage in passages if text[slice(*passage.extent)].strip())
        yield Case(text, data.get("original"), kept, subject=text)


def _card(data: Mapping[str, Any], cards: Mapping[str, Card], place: Place) -> Card:
    if "card" not in data:
        raise UsageError(f"{place.span}: a case with a `quote` needs the `card` that it breaks")
    if card := cards.get(data["card"].upper()):
        return card
    meant = nearest(data["card"], cards)
    message = f"{place.at('card').span}: there is no card `{data['card']}`"
    raise UsageError(message, did_you_mean(meant))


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
