"""Holding one answer against its case, and naming the cause of each disagreement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ledger.engine.base.contract import Contract
from ledger.engine.base.extents import overlap
from ledger.engine.review.attestation import Claim, Malformed, Misquoted, attest, parse_answer
from ledger.engine.review.quotes import Quotable
from ledger.evals.calibration.cases import GoldCase, Passage
from ledger.runners import Reply
from ledger.runners.keys import without_known_keys

Cause = Literal["concept", "protocol", "hygiene"]

#: A passage can break two cards at once. A judge that names more, or every card, is guessing.
_MOST_CARDS = 2
_LONGEST_EVIDENCE = 300


@dataclass(frozen=True)
class Failure:
    """One way in which an answer disagrees with its case."""

    cause: Cause
    message: str
    #: The words at issue: the judge's, or those that it missed.
    evidence: str
    fix: str
    #: The card to look at, for a `concept` failure.
    card: str | None = None


@dataclass(frozen=True)
class CaseOutcome:
    """A judge's answer to one case, as it was scored."""

    #: Counted from 1.
    number: int
    case: GoldCase
    reply: Reply
    failures: tuple[Failure, ...] = ()
    #: Whether the planted fault was reported under its card.
    found: bool = False
    #: The cards under which a good passage was reported.
    false_hits: frozenset[str] = frozenset()

    def has(self, *causes: Cause) -> bool:
        return any(failure.cause in causes for failure in self.failures)

    @property
    def spoiled(self) -> bool:
        """Whether the answer says nothing of how the judge reads the cards."""
        return self.has("protocol", "hygiene")


def score(
    cases: Sequence[GoldCase], replies: Sequence[Reply], contract: Contract
) -> list[CaseOutcome]:
    outcomes = []
    for number, (case, reply) in enumerate(zip(cases, replies, strict=True), 1):
        claims = _attested(reply, case, cases, contract)
        if isinstance(claims, Failure):
            outcomes.append(CaseOutcome(number, case, reply, (claims,)))
            continue
        on_fault = [claim for claim in claims if _is_on_fault(claim, case)]
        strays = [claim for claim in claims if claim not in on_fault]
        missed = list(_missed(case, {claim.card for claim in on_fault}, len(contract.cards)))
        failures = (*missed, *dict.fromkeys(_false_hit(claim, case) for claim in strays))
        false_hits = frozenset(claim.card for claim in strays)
        outcomes.append(
            CaseOutcome(number, case, reply, failures, bool(case.card and not missed), false_hits)
        )
    return outcomes


def _attested(
    reply: Reply, case: GoldCase, cases: Sequence[GoldCase], contract: Contract
) -> tuple[Claim, ...] | Failure:
    if reply.error:
        fix = "mend the runner or raise --timeout, then run again"
        return Failure("protocol", "no answer", reply.error, fix)
    try:
        claims = parse_answer(reply.verbatim).claims
        return attest(claims, [card.id for card in contract.cards], case.text, case.original)
    except Malformed as error:
        fix = "ask again; if it recurs, use a model or a runner that keeps to a JSON schema"
        return Failure("protocol", without_known_keys(error.message), _evidence(reply.text), fix)
    except Misquoted:
        return _misquote(claims, case, cases, case.brief(contract))


def _misquote(
    claims: Sequence[Claim], case: GoldCase, cases: Sequence[GoldCase], brief: str
) -> Failure:
    text = Quotable(case.text)
    quote = next((claim.quote for claim in claims if not text.find(claim.quote)), None)
    fix = "ask again; if it recurs, this model cannot quote, so use another"
    if quote is None:
        quote, origin = min((claim.quote for claim in claims), key=len), "is too short to place"
    elif Quotable(case.original or "").find(quote):
        origin = "is from the original, not from the text under review"
    elif Quotable(brief).find(quote):
        origin = "is from the brief's cards or instructions, not from the text under review"
    elif others := [n for n, other in enumerate(cases, 1) if Quotable(other.text).find(quote)]:
        origin = f"is from case {others[0]}"
        fix = "give each case to a fresh model that sees no other, and ask again"
    else:
        origin = "stands in no case"
    return Failure("hygiene", f"a quote {origin}", _evidence(quote), fix)


def _evidence(text: str) -> str:
    return without_known_keys(text).strip()[:_LONGEST_EVIDENCE]


def _is_on_fault(claim: Claim, case: GoldCase) -> bool:
    """Whether the quote lies in the faulty passage, and takes in no good one."""
    return any(_touched(place, case) == [case.fault] for place in claim.places)


def _touched(place: tuple[int, int], case: GoldCase) -> list[Passage]:
    return [passage for passage in case.passages if overlap(place, passage.extent)]


def _missed(case: GoldCase, named: set[str], cards: int) -> Iterator[Failure]:
    if not (case.fault and case.card):
        return
    card, others = case.card.id, ", ".join(sorted(named - {case.card.id}))
    if not named:
        message = f"missed {card}"
        fix = f"make the criterion of {card} cover this without the example"
    elif card not in named:
        message, fix = f"took {card} for {others}", f"say in {card} how it differs from {others}"
    elif len(named) > _MOST_CARDS or len(named) == cards > 1:
        message = f"reported {card} as {others} too"
        fix = f"say in {card} how it differs from {others}"
    else:
        return
    yield Failure("concept", message, case.text_of(case.fault), fix, card)


def _false_hit(claim: Claim, case: GoldCase) -> Failure:
    touched = _touched(claim.places[0], case)
    owner = touched[0].card if len(touched) == 1 else None
    fix = f"narrow the criterion of {claim.card}, or give it an `Unless`"
    if len(touched) > 1:
        message = f"reported several passages at once as {claim.card}"
        fix = f"say in the `Output` of {claim.card} how much to quote"
    elif owner:
        message = f"reported a good example of {owner.id} as {claim.card}"
        fix += f"; if the judge is right, mend the example in {owner.id}"
    else:
        message = f"reported a good passage as {claim.card}"
    return Failure("concept", message, _evidence(claim.quote), fix, claim.card)
