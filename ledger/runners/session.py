"""Many calls at once, within a budget, none of them paid for twice."""

import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import mkdtemp
from typing import Protocol, TypeVar

from ledger.engine.base.errors import Refusal
from ledger.engine.base.terminal import counted
from ledger.runners.calls import Call, Reply, Runner
from ledger.runners.kept import AnswerFile, KeptReply
from ledger.runners.keys import without_keys, without_known_keys
from ledger.runners.models import Model
from ledger.runners.programs import ending_programs

#: After this many failures and no answer, the fault is the key, the server or the program.
_HOPELESS = 12
_LONGEST_ERROR = 300


class _Reading(Protocol):
    @property
    def error(self) -> str | None: ...


_Key = TypeVar("_Key")
_Read = TypeVar("_Read", bound=_Reading)


@dataclass
class Session:
    """Asks models within one budget, and keeps their answers in one run folder."""

    #: Where answers are kept. Without one, `run` makes a temporary folder.
    folder: Path | None = None
    jobs: int = 4
    #: Seconds for one call.
    timeout: float = 300
    #: The most calls to make, over all batches. Kept answers are free.
    budget: int | None = None
    #: Where the user set the budget, for the advice when it runs out.
    budget_source: str = "--max-calls"
    spent: int = field(default=0, init=False)

    @property
    def run(self) -> Path:
        self.folder = self.folder or Path(mkdtemp(prefix="ledger-run-"))
        return self.folder.absolute()

    def kept(self, model: Model, call: Call) -> Reply | None:
        """The answer that the run already has. It asks nothing and writes nothing."""
        return self._slot(model, call).read() if self.folder else None

    def discard(self, model: Model, call: Call) -> None:
        """Have this call asked again."""
        self._slot(model, call).discard()

    def answer(
        self, model: Model, calls: Sequence[Call], runner: Runner | None = None
    ) -> list[Reply]:
        """A reply for each call, in order. `runner` stands in for the model's own.

        Raises `Refusal`, before any call is made, if the budget does not cover them all.
        """
        kept = [self.kept(model, call) for call in calls]
        missing = [call for call, reply in zip(calls, kept, strict=True) if reply is None]
        self.require_budget(len(missing))
        self.spent += len(missing)
        if model.kind == "folder" or not missing:
            fresh = [AnswerFile(self.run, model, call).ask(call) for call in missing]
        else:
            fresh = self._ask(model, missing, runner or model.runner(self.timeout))
        replies = iter(fresh)
        return [reply or next(replies) for reply in kept]

    def read_answers(
        self,
        model: Model,
        calls: Mapping[_Key, Call],
        read: Callable[[_Key, Reply], _Read],
        runner: Runner | None = None,
    ) -> dict[_Key, _Read]:
        """What `read` makes of each reply. An answer that it finds an `error` in is not kept."""
        found = {}
        for key, reply in zip(calls, self.answer(model, [*calls.values()], runner), strict=True):
            found[key] = read(key, reply)
            if found[key].error and not reply.error:
                self.discard(model, calls[key])
        return found

    def limit(self, budget: int | None, source: str) -> None:
        """Lower the budget, unless it is lower already."""
        if budget is not None and (self.budget is None or budget < self.budget):
            self.budget, self.budget_source = budget, source

    def require_budget(self, calls: int) -> None:
        if self.budget is not None and calls > (left := max(0, self.budget - self.spent)):
            raise Refusal(
                f"this needs {counted(calls, 'call')}, and the budget has {left:,} left",
                f"raise {self.budget_source}",
            )

    def _slot(self, model: Model, call: Call) -> AnswerFile | KeptReply:
        return (AnswerFile if model.kind == "folder" else KeptReply)(self.run, model, call)

    def _ask(self, model: Model, calls: list[Call], runner: Runner) -> list[Reply]:
        run = self.run
        (run / "replies").mkdir(parents=True, exist_ok=True)
        errors: list[str | None] = []

        def ask(call: Call) -> Reply:
            if len(errors) >= _HOPELESS and all(errors):
                return Reply(error=f"not asked, since every call so far failed: {errors[0]}")
            reply = _timed(runner, call)
            errors.append(reply.error)
            if not reply.error:
                KeptReply(run, model, call).write(reply)
            return reply

        # An executor's threads would keep an interrupted process alive until the server answered.
        with ending_programs(), ThreadPool(self.jobs) as pool:
            return list(_with_progress(pool.imap(ask, calls), len(calls)))


def _timed(runner: Runner, call: Call) -> Reply:
    if call.folder:
        call.folder.mkdir(parents=True, exist_ok=True)
    started = time.monotonic()
    reply = runner(call)
    # A program that works in a folder may well have nothing to say.
    silent = not reply.text.strip() and not call.folder
    error = reply.error or ("the reply is empty" if silent else None)
    hidden = without_known_keys(reply.text)
    return replace(
        reply,
        text=hidden,
        unhidden=None if hidden == reply.text else reply.text,
        error=error and without_keys(error)[:_LONGEST_ERROR],
        seconds=round(time.monotonic() - started, 3),
    )


def _with_progress(replies: Iterable[Reply], total: int) -> Iterable[Reply]:
    if not sys.stderr.isatty():
        return replies
    from rich.console import Console
    from rich.progress import track

    label = counted(total, "call")
    return track(replies, label, total, console=Console(stderr=True), transient=True)
