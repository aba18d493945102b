"""Before any call is paid for, the scorer is tried on judges whose verdict is known."""

import json
from collections.abc import Iterable, Mapping, Sequence

from ledger.engine.base.contract import Contract
from ledger.engine.base.errors import Refusal
from ledger.evals.calibration.cases import GoldCase
from ledger.evals.calibration.metrics import measure
from ledger.evals.calibration.scoring import score
from ledger.runners import Reply


def prove_scorer(
    cases: Sequence[GoldCase], contract: Contract, thresholds: Mapping[str, float]
) -> None:
    """Raise `Refusal` unless these cases and thresholds tell a sound judge from worthless ones."""
    perfect = [_perfect(case) for case in cases]
    for outcome in score(cases, perfect, contract):
        for failure in outcome.failures:
            raise Refusal(
                f"a perfect judge would fail on {outcome.case.subject!r}: {failure.message}",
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


def _another(replies: list[Reply], index: int) -> Reply:
    return next(reply for reply in replies[index:] + replies if reply != replies[index])


def _reply(findings: Iterable[tuple[str, str]]) -> Reply:
    claims = [
        {"card": card, "quote": quote, "verdict": "confirmed", "reason": "It breaks the card."}
        for card, quote in findings
    ]
    return Reply(json.dumps({"findings": claims}))
