"""Real findings as a card's examples, or as cases of a calibration."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import decode
from ledger.engine.base.spans import Span
from ledger.engine.review.relevance import only_compares
from ledger.engine.rules.matching.words import count_words, fold
from ledger.learning.evidence import Observation, lacking
from ledger.learning.proposals import CardLine, Proposal, Shortfall
from ledger.learning.study import Study, replay
from ledger.learning.wording import is_fit_to_keep, is_one_block, plain
from ledger.loader.yaml import load_yaml
from ledger.model.family import Card

#: Of each side. Every reviewer's prompt pays for a card's examples.
_MOST_ON_A_CARD = 6
#: An example of about this many words reads as a sentence, and shows one fault.
_USUAL_WORDS = 12


def propose_examples(study: Study, explained: Collection[int]) -> Iterator[Proposal | Shortfall]:
    """At most one of each side for a card. `explained` has the `id` of what a term was tried on."""
    plan = _calibration_plan(study)
    for card in study.family.cards:
        # An example for such a card needs the passage of the original, which no finding marks.
        if only_compares(card.spec):
            continue
        stood = [each for each in study.evidence.of(card.id, "stood") if id(each) not in explained]
        refused = study.evidence.refused(card.id)
        if not lacking(stood):
            yield from _example(study, card, "Bad", stood, plan)
        if not lacking(refused):
            yield from _example(study, card, "Good", refused, plan)
        elif refused:
            yield Shortfall.of(card.id, "it was dismissed", refused)


def _example(
    study: Study,
    card: Card,
    side: Literal["Bad", "Good"],
    found: Sequence[Observation],
    plan: tuple[str, list[str]] | None,
) -> Iterator[Proposal]:
    known = {e.text for e in (*card.spec.bad, *card.spec.good)} | {*(plan[1] if plan else ())}
    texts = {_as_example(study, each): each for each in found if is_one_block(each.quote)}
    fit = [text for text in texts if is_fit_to_keep(text) and text not in known]
    # What a rule reports teaches a reviewer nothing as a bad example, and cannot be a good one.
    fit = [t for t, hits in zip(fit, replay(study.matching_rules, fit), strict=True) if not hits]
    fit.sort(key=lambda t: (not texts[t].by_a_person, abs(count_words(t) - _USUAL_WORDS)))
    alarms = None if study.approved is None else list[Span]()
    if side == "Bad":
        fit = [text for text in fit if not _is_approved(study, plain(texts[text].quote))]
    if not fit:
        return
    text, chosen = fit[0], texts[fit[0]]
    evidence = [chosen, *(each for each in found if each is not chosen)]
    proposal = Proposal(
        card.id,
        "bad-example" if side == "Bad" else "good-example",
        text,
        f"add the {side.lower()} example “{text}”",
        evidence,
        card_lines=[CardLine(card.id, side, text)],
        false_alarms=alarms,
    )
    obstacle = _obstacle(study, card, side)
    if side == "Good" and card.spec.severity == "P0":
        yield replace(proposal, withheld="it would loosen a P0 card; only a person may do that")
    # What only a model has confirmed is better used to test reviewers than to teach them.
    elif plan and (obstacle or not chosen.by_a_person):
        case = {"text": text} | ({"card": card.id} if side == "Bad" else {})
        yield replace(
            proposal,
            change="calibration-case",
            summary=f"add the {'faulty' if side == 'Bad' else 'clean'} case “{text}” to {plan[0]}",
            additions={plan[0]: {"own_cases": [case]}},
            card_lines=(),
            note="a changed plan has to be registered again",
        )
    else:
        yield replace(proposal, withheld=obstacle)


def _as_example(study: Study, observation: Observation) -> str:
    """The quote in its sentence. One with markup stays as it is, since that may be its fault."""
    quote = " ".join(observation.quote.split())
    return study.wording.sentence_of(observation) if plain(quote) == quote else quote


def _obstacle(study: Study, card: Card, side: str) -> str | None:
    """Why the card cannot take another example."""
    if not study.is_own(card.span):
        return f"the card is in {card.span.path}, which other families may share"
    if study.is_calibrated(card):
        return (
            "it would leave the card's calibration stale, and the source holds no plan for a case"
        )
    if len(card.spec.bad if side == "Bad" else card.spec.good) >= _MOST_ON_A_CARD:
        return f"the card has {_MOST_ON_A_CARD} such examples already"
    return None


def _is_approved(study: Study, quote: str) -> bool:
    return any(fold(quote) in prose for prose in study.approved_prose)


def _calibration_plan(study: Study) -> tuple[str, list[str]] | None:
    """The first plan that lies beside `family.yaml`, with the texts of its own cases."""
    for name, file in study.source.files.items():
        if "/" in name or not name.endswith((".yaml", ".yml")) or b"thresholds" not in file.data:
            continue
        try:
            data, _, faults = load_yaml(decode(file.path, file.data), "calibration")
        except UsageError:
            continue
        if not faults:
            return name, [case["text"] for case in data.get("own_cases", ())]
    return None
