"""A plan's rounds, counted from the log so that no new run folder can start them afresh.

Each verdict pins the answers that it was reached on. A run whose answers are those, with perhaps
some gaps filled, is still that round; any other answer to a case makes a new one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.engine.base.errors import Refusal
from ledger.engine.base.terminal import counted
from ledger.evals.plans import Plan, require
from ledger.model.decisions import Decision, digest
from ledger.runners import Call, Model, Reply

#: For each case, a hash of model, prompt and answer; None for a case without an answer.
Pins = list[str | None]


def pin(model: Model, calls: Sequence[Call], replies: Sequence[Reply | None]) -> Pins:
    return [
        digest([str(model), call.prompt, reply.text])[:8] if reply and not reply.error else None
        for call, reply in zip(calls, replies, strict=True)
    ]


@dataclass(frozen=True)
class Rounds:
    plan: Plan
    verdicts: list[Decision]

    @classmethod
    def of(cls, plan: Plan) -> "Rounds":
        """Raises `Refusal` unless the plan is registered."""
        return cls(plan, require(plan))

    @property
    def limit(self) -> int:
        return int(self.plan.data.get("rounds", 3))

    @property
    def calls_left(self) -> int | None:
        spent = sum(entry.data["calls"] for entry in self.verdicts)
        return self.plan.data["budget"] - spent if "budget" in self.plan.data else None

    def continued_by(self, pins: Pins) -> Decision | None:
        """The latest verdict whose every answer is among these."""
        for entry in reversed(self.verdicts):
            logged = entry.data["answers"]
            if len(logged) == len(pins) and all(map(_is_kept, logged, pins)):
                return entry
        return None

    def unseen(self, pins: Pins) -> int:
        """How many of these answers no verdict has counted as a call."""
        seen = {pinned for entry in self.verdicts for pinned in entry.data["answers"]}
        return sum(pinned is not None and pinned not in seen for pinned in pins)

    def next(self) -> int:
        """Raises `Refusal` if the plan allows no further round."""
        used = sum(not entry.data["resumed"] for entry in self.verdicts)
        if used >= self.limit:
            raise Refusal(
                f"{self.plan.path.as_posix()} allows {counted(self.limit, 'round')}, "
                f"and the log holds {used}",
                "hand the cards to a person; or register a new plan, which the log will show",
            )
        return used + 1


def _is_kept(logged: str | None, pinned: str | None) -> bool:
    return logged is None or logged == pinned
