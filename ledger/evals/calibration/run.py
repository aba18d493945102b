"""One round, from a registered plan to a logged verdict."""

from dataclasses import replace

from ledger.engine.base.contract import Contract
from ledger.engine.review.attestation import answer_schema
from ledger.evals.calibration.authored import own_cases
from ledger.evals.calibration.planting import plant
from ledger.evals.calibration.proof import prove_scorer
from ledger.evals.calibration.result import Pending, Rehearsal, Result, Sitting
from ledger.evals.calibration.rounds import Pins, Rounds, pin
from ledger.evals.calibration.scoring import score
from ledger.evals.plans import Plan, changes, log_verdict, require
from ledger.model.decisions import card_hash
from ledger.runners import Call, Model, Reply, Session
from ledger.workspace.decisions import trusted_entries


class Calibration:
    """Making one asks nothing, and raises `Refusal` if the round may not be held.

    An unreadable answer is always asked again, and with `rerun_spoiled` a misquoting one too.
    """

    def __init__(
        self,
        plan: Plan,
        contract: Contract,
        model: Model,
        session: Session,
        *,
        rerun_spoiled: bool = False,
    ) -> None:
        self.plan, self.contract, self.model, self.session = plan, contract, model, session
        rounds = Rounds.of(plan)
        self.cases = plant(contract, plan.data["cases"], plan.data.get("seed", 1))
        self.cases += own_cases(plan, contract)
        prove_scorer(self.cases, contract, plan.data["thresholds"])
        schema = answer_schema(card.id for card in contract.cards)
        self.calls = [
            Call(str(number), case.brief(contract), schema)
            for number, case in enumerate(self.cases, 1)
        ]
        kept = [session.kept(model, call) for call in self.calls]
        earlier = rounds.continued_by(pin(model, self.calls, kept))
        self.again = self._spoiled(kept, earlier.data["answers"], rerun_spoiled) if earlier else []
        self.due = [call for call, reply in zip(self.calls, kept, strict=True) if not reply]
        self.due += self.again
        #: The verdict whose round this still is.
        self.resumed = None if self.again else earlier
        number = self.resumed.data["round"] if self.resumed else rounds.next()
        self.sitting = Sitting(plan, contract, str(model), self.cases, number, rounds.limit)
        budgets = [calls for calls in (session.budget, rounds.calls_left) if calls is not None]
        session.budget = min(budgets, default=None)
        session.afford(len(self.due))

    def rehearse(self) -> Rehearsal:
        return Rehearsal(self.sitting, len(self.due), sum(len(call.prompt) for call in self.due))

    def run(self) -> Result | Pending:
        for call in self.again:
            self.session.discard(self.model, call)
        replies = self.session.answer(self.model, self.calls)
        if awaited := [reply.awaited for reply in replies if reply.awaited]:
            return Pending(self.sitting, self.session.run, awaited)
        result = Result(self.sitting, self.session.run, score(self.cases, replies, self.contract))
        pins = pin(self.model, self.calls, replies)
        # With no answer at all nothing was learned, so a wrong key costs no round.
        if any(pins) and not (self.resumed and self.resumed.data["answers"] == pins):
            result = self._log(result, pins)
        changed = changes(trusted_entries(self.plan.log))[self.plan.hash]
        return replace(result, history=tuple(require(self.plan)), changes=tuple(changed))

    def _spoiled(self, kept: list[Reply | None], logged: Pins, rerun: bool) -> list[Call]:
        """Only answers that a verdict has counted: no other may be thrown away unseen."""
        replies = [reply or Reply(error="not asked") for reply in kept]
        spoiled = [
            outcome
            for outcome, pinned in zip(
                score(self.cases, replies, self.contract), logged, strict=True
            )
            if pinned and outcome.spoiled
        ]
        if rerun or any(outcome.has("protocol") for outcome in spoiled):
            return [self.calls[outcome.number - 1] for outcome in spoiled]
        return []

    def _log(self, result: Result, pins: Pins) -> Result:
        # Another run may have taken a round while this one was asking.
        rounds = Rounds.of(self.plan)
        sitting = self.sitting if self.resumed else replace(self.sitting, round=rounds.next())
        details = {
            "round": sitting.round,
            "resumed": bool(self.resumed),
            "summary": result.summary,
            "metrics": {metric.name: metric.share.value for metric in result.metrics},
            "causes": result.causes,
            "calls": max(self.session.spent, rounds.unseen(pins)),
            "cards": {card.id: card_hash(card) for card in self.contract.cards},
            "missed": result.missed,
            "answers": pins,
        }
        log_verdict(self.plan, sitting.model, result.verdict, details)
        return replace(result, sitting=sitting)
