"""Gold cases: a document, the answer that the cards give for it, and the brief that asks.

Those made from the cards hold one bad example, or none, among good ones. A clean case is drawn
exactly as a faulty one is, and then shows the good half of its pair.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random
from typing import NamedTuple, TypeVar

from ledger.engine.base.contract import Card, Contract, Example
from ledger.engine.base.errors import Refusal
from ledger.engine.base.spans import Extent
from ledger.engine.base.terminal import counted
from ledger.engine.review.briefs import render_brief

_SEPARATE = (
    "Lines of `---` divide it into passages from different documents, as they do any original. "
    "Judge each passage as if it were a whole document."
)
_CLEAN_SHARE = 0.3
_PASSAGES = 3
_DIVIDER = "\n\n---\n\n"
_DRAWS = 20
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Passage:
    extent: Extent
    #: The card whose example this is.
    card: Card | None = None
    faulty: bool = False


@dataclass(frozen=True)
class GoldCase:
    """A document for a judge, whose right answer is known."""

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


@dataclass(frozen=True)
class _Pair:
    card: Card
    bad: Example
    good: Example

    def overlaps(self, other: "_Pair") -> bool:
        """Whether one document could not hold both without saying something twice."""
        return any(a in b or b in a for a in self._texts for b in other._texts)

    @property
    def examples(self) -> list[Example]:
        """Its two examples, and any other of the card that rewrites the same original."""
        rewrites = (e for e in self.card.bad + self.card.good if e.original == self.bad.original)
        return [self.bad, self.good, *(rewrites if self.bad.original else ())]

    @property
    def _texts(self) -> list[str]:
        return [text for e in (self.bad, self.good) for text in (e.text, e.original) if text]


def plant(contract: Contract, count: int, seed: int) -> list[GoldCase]:
    """`count` cases that cover every card. Raises `Refusal` if that cannot be done."""
    _require_enough(contract.cards, count)
    planter = _Planter(contract, Random(seed))
    clean = min(round(count * _CLEAN_SHARE), count - len(contract.cards))
    cases = [*planter.cases(count - clean, faulty=True), *planter.cases(clean, faulty=False)]
    planter.random.shuffle(cases)
    return cases


def _require_enough(cards: Sequence[Card], count: int) -> None:
    if not cards:
        raise Refusal("this family has no cards to calibrate", "write them in voice.md")
    for card in cards:
        if not (card.bad and card.good):
            raise Refusal(f"{card.id} needs a bad and a good example", "add them in voice.md")
    if count <= len(cards):
        raise Refusal(
            f"{count} cases cannot cover {counted(len(cards), 'card')} and a clean document",
            f"set `cases` to {len(cards) + 1} or more",
        )


class _Planter:
    def __init__(self, contract: Contract, random: Random) -> None:
        self.random = random
        self.cards = contract.cards
        self.pairs = {card.id: _pairs(card) for card in contract.cards}
        self.opening_rules = {rule.id for rule in contract.rules if rule.scope == "opening"}
        self.made: set[str] = set()

    def cases(self, count: int, *, faulty: bool) -> Iterator[GoldCase]:
        """Cases for each card in turn, the gravest first, going through its examples."""
        cards = self._shuffled(self.cards)
        if faulty:
            cards.sort(key=lambda card: card.severity)
        turns = [cycle(self._shuffled(self.pairs[card.id])) for card in cards]
        for subject in map(next, islice(cycle(turns), count)):
            for _ in range(_DRAWS):
                case = self._case(subject, faulty)
                if case.text not in self.made:
                    break
            self.made.add(case.text)
            yield case

    def _case(self, subject: _Pair, faulty: bool) -> GoldCase:
        pairs = self._companions(subject)
        first = bool(self.opening_rules.intersection(subject.card.backstops))
        pairs.insert(0 if first else self.random.randrange(len(pairs) + 1), subject)
        examples = [pair.bad if faulty and pair is subject else pair.good for pair in pairs]
        passages, start = [], 0
        for pair, example in zip(pairs, examples, strict=True):
            end = start + len(example.text)
            passages.append(Passage((start, end), pair.card, faulty and pair is subject))
            start = end + len(_DIVIDER)
        original = _DIVIDER.join(example.original or example.text for example in examples)
        return GoldCase(
            _DIVIDER.join(example.text for example in examples),
            original if subject.bad.original else None,
            tuple(passages),
            subject=(subject.bad if faulty else subject.good).text,
            withheld=self._withheld(pairs),
            assembled=len(pairs) > 1,
        )

    def _companions(self, subject: _Pair) -> list[_Pair]:
        """Pairs of other cards; or, where there are none, one more of the subject's own."""
        chosen = [subject]
        others = self._shuffled([card for card in self.cards if card is not subject.card])
        for card in (*others, subject.card):
            if len(chosen) == _PASSAGES or (card is subject.card and len(chosen) > 1):
                break
            fitting = (
                pair
                for pair in self._shuffled(self.pairs[card.id])
                # A rewrite is known to be good only beside its original.
                if (subject.bad.original or not pair.good.original)
                and not any(map(pair.overlaps, chosen))
            )
            chosen += islice(fitting, 1)
        return chosen[1:]

    def _withheld(self, pairs: list[_Pair]) -> frozenset[Example]:
        """The examples to hide: a pair of every card, so that none stands out as the one tested."""
        used = {pair.card.id for pair in pairs}
        decoys = [self.random.choice(own) for card, own in self.pairs.items() if card not in used]
        return frozenset(example for pair in pairs + decoys for example in pair.examples)

    def _shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        return self.random.sample(items, len(items))


def _pairs(card: Card) -> list[_Pair]:
    """Each bad example with a good one, which has the same original if any does."""
    pairs = []
    for index in range(max(len(card.bad), len(card.good))):
        bad = card.bad[index % len(card.bad)]
        goods = [good for good in card.good if good.original == bad.original] or card.good
        by_position = card.good[index % len(card.good)]
        pairs.append(_Pair(card, bad, by_position if by_position in goods else goods[0]))
    return pairs
