"""A gold case: a document, the answer that the cards give for it, and the brief that asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ledger.engine.base.contract import Card, Contract, Example
from ledger.engine.base.spans import Extent
from ledger.engine.review.briefs import render_brief

_SEPARATE = (
    "Lines of `---` divide it into passages from different documents, as they do any original. "
    "Judge each passage as if it were a whole document."
)


@dataclass(frozen=True)
class Passage:
    extent: Extent
    #: The card whose example this is.
    card: Card | None = None
    faulty: bool = False


@dataclass(frozen=True)
class GoldCase:
    text: str
    original: str | None
    #: At most one is faulty.
    passages: tuple[Passage, ...]
    #: The example under test. Cases that share one are not independent.
    subject: str
    #: What the judge's cards must not show.
    withheld: frozenset[Example] = frozenset()
    #: Whether its passages come from different documents.
    assembled: bool = False

    @property
    def fault(self) -> Passage | None:
        return next((passage for passage in self.passages if passage.faulty), None)

    @property
    def card(self) -> Card | None:
        """The card that the case breaks; None for a clean one."""
        return self.fault.card if self.fault else None

    def text_of(self, passage: Passage) -> str:
        return self.text[slice(*passage.extent)]

    def brief(self, contract: Contract) -> str:
        """A reviewer's brief with every lens at once, and no evidence: it would point the way."""
        return render_brief(
            question=" ".join(filter(None, contract.lenses.values())),
            cards=[self._redacted(card) for card in contract.cards],
            voice=contract.voice,
            text=self.text,
            original=self.original,
            scope=[_SEPARATE] if self.assembled else [],
        )

    def _redacted(self, card: Card) -> Card:
        def shown(examples: tuple[Example, ...]) -> tuple[Example, ...]:
            return tuple(
                example
                for example in examples
                if example not in self.withheld
                and example.text not in self.text
                and not (example.original and example.original in (self.original or ""))
            )

        return replace(card, bad=shown(card.bad), good=shown(card.good))


class CaseCounts(NamedTuple):
    total: int
    faulty: int
    clean: int
    distinct_faults: int
    distinct_documents: int


def count_cases(cases: Sequence[GoldCase]) -> CaseCounts:
    faults = [case.subject for case in cases if case.card]
    documents = len({(case.text, case.original) for case in cases})
    return CaseCounts(
        len(cases), len(faults), len(cases) - len(faults), len(set(faults)), documents
    )
