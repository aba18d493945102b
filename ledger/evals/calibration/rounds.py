"""A plan's rounds, counted from the log so that no new run folder can start them afresh.

Each verdict holds the hashes of the answers that it was reached on. A run whose answers are those,
with perhaps some gaps filled, is still that round; any other answer to a case makes a new one.
"""

from collections.abc import Sequence

from ledger.engine.base.errors import Refusal
from ledger.engine.base.terminal import counted
from ledger.evals.calibration.plan import CalibrationPlan
from ledger.evals.plans import require_registered
from ledger.model.decisions import LoggedVerdict, digest
from ledger.runners import Call, Model, Reply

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
