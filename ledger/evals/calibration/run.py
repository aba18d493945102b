"""One round, from a registered plan to a logged verdict.

Rounds are counted from the log, so that no new run folder can start them afresh. Each verdict holds
the hashes of the answers that it was reached on. A run whose answers are those, with perhaps some
gaps filled, is still that round; any other answer to a case makes a new one.
"""

from collections.abc import Sequence
from dataclasses import replace

from ledger.engine.base.errors import Refusal
from ledger.engine.base.terminal import counted
from ledger.engine.review.attestation import answer_schema
from ledger.evals.calibration.metrics import prove_scorer
from ledger.evals.calibration.plan import CalibrationPlan
from ledger.evals.calibration.result import CalibrationResult, CalibrationRound
from ledger.evals.calibration.scoring import score
from ledger.evals.plans import log_verdict, require_registered
from ledger.model.decisions import LoggedVerdict, card_hash, digest
from ledger.runners import Call, Model, Pending, Reply, Session

#: As in `LoggedVerdict.answers`.
Hashes = Sequence[str | None]


def hash_answers(model: Model, calls: Sequence[Call], replies: Sequence[Reply | None]) -> Hashes:
    return [
        digest([str(model), call.prompt, reply.text])[:8] if reply and not reply.error else None
        for call, reply in zip(calls, replies, strict=True)
    ]


class RoundLog:
    """The verdicts that the log holds for a registered plan."""

    def __init__(self, plan: CalibrationPlan) -> None:
        self.plan, self.verdicts = plan, require_registered(plan.file)

    @property
    def calls_left(self) -> int | None:
        return self.plan.budget and self.plan.budget - sum(entry.calls for entry in self.verdicts)

    def continued_by(self, hashes: Hashes) -> LoggedVerdict | None:
        """The latest verdict whose every answer is among these."""
        for entry in reversed(self.verdicts):
            pairs = zip(entry.answers, hashes, strict=False)
            if len(entry.answers) == len(hashes) and all(old in (None, new) for old, new in pairs):
                return entry
        return None

    def unseen(self, hashes: Hashes) -> int:
        """How many of these answers no verdict has counted as a call."""
        seen = {None, *(answer for entry in self.verdicts for answer in entry.answers)}
        return sum(answer not in seen for answer in hashes)

    def next(self) -> int:
        """The number of the next round. Raises `Refusal` if the plan allows no more."""
        used = sum(not entry.resumed for entry in self.verdicts)
        if used >= self.plan.rounds:
            raise Refusal(
                f"{self.plan.file.path.as_posix()} allows {counted(self.plan.rounds, 'round')}, "
                f"and the log holds {used}",
                "have a person go over the cards; or register a new plan, which the log will show",
            )
        return used + 1


class Calibration:
    """A round, ready to run. Making one asks nothing, and raises `Refusal` if it may not be held.

    An unreadable answer is always asked again, and with `rerun_spoiled` a misquoting one too.
    """

    def __init__(
        self, plan: CalibrationPlan, model: Model, session: Session, *, rerun_spoiled: bool = False
    ) -> None:
        self.plan, self.model, self.session = plan, model, session
        log = RoundLog(plan)
        prove_scorer(plan.cases, plan.contract, plan.thresholds)
        schema = answer_schema(card.id for card in plan.contract.cards)
        self.calls = [
            Call(str(number), case.brief(plan.contract), schema)
            for number, case in enumerate(plan.cases, 1)
        ]
        kept = [session.kept(model, call) for call in self.calls]
        earlier = log.continued_by(hash_answers(model, self.calls, kept))
        self.again = self._spoiled(kept, earlier.answers, rerun_spoiled) if earlier else []
        self.due = [call for call, reply in zip(self.calls, kept, strict=True) if not reply]
        self.due += self.again
        #: The verdict whose round this still is.
        self.resumed = None if self.again else earlier
        number = self.resumed.round if self.resumed else log.next()
        self.round = CalibrationRound(plan, str(model), number)
        session.limit(log.calls_left, "the plan's `budget`")
        session.require_budget(len(self.due))

    def run(self) -> CalibrationResult | Pending:
        plan, session = self.plan, self.session
        for call in self.again:
            session.discard(self.model, call)
        replies = session.answer(self.model, self.calls)
        if awaited := [reply for reply in replies if reply.awaited]:
            return Pending(session.run, awaited)
        result = CalibrationResult(
            self.round, session.run, score(plan.cases, replies, plan.contract)
        )
        hashes = hash_answers(self.model, self.calls, replies)
        # With no answer at all nothing was learned, so a wrong key costs no round.
        if any(hashes) and not (self.resumed and self.resumed.answers == hashes):
            result = self._log(result, hashes)
        return replace(result, history=require_registered(plan.file), changes=plan.file.changes)

    def _spoiled(self, kept: list[Reply | None], logged: Hashes, rerun: bool) -> list[Call]:
        """The calls to make again. An answer that no verdict has counted is never thrown away."""
        replies = [reply or Reply(error="not asked") for reply in kept]
        outcomes = score(self.plan.cases, replies, self.plan.contract)
        spoiled = [each for each in outcomes if each.spoiled and logged[each.number - 1]]
        if rerun or any(outcome.has("protocol") for outcome in spoiled):
            return [self.calls[outcome.number - 1] for outcome in spoiled]
        return []

    def _log(self, result: CalibrationResult, hashes: Hashes) -> CalibrationResult:
        # Another run may have taken a round while this one was asking.
        log = RoundLog(self.plan)
        logged = self.round if self.resumed else replace(self.round, number=log.next())
        details = {
            "round": logged.number,
            "resumed": bool(self.resumed),
            "summary": result.summary,
            "metrics": {metric.name: metric.share.value for metric in result.metrics},
            "causes": result.causes,
            "calls": max(self.session.spent, log.unseen(hashes)),
            "cards": {card.id: card_hash(card) for card in self.plan.contract.cards},
            "missed": result.missed,
            "answers": hashes,
        }
        log_verdict(self.plan.file, logged.model, result.verdict, details)
        return replace(result, round=logged)
