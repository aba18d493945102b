"""Many calls at once, within a budget, none of them paid for twice."""

import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import mkdtemp

from ledger.engine.base.errors import Refusal
from ledger.engine.base.terminal import counted
from ledger.runners.calls import Call, Reply, Runner
from ledger.runners.kept import AnswerFile, KeptReply, answer_file, kept_reply
from ledger.runners.keys import without_keys, without_known_keys
from ledger.runners.models import Model
from ledger.runners.programs import ending_programs

#: After this many failures and no answer, the fault is the key, the server or the program.
_HOPELESS = 12
_LONGEST_ERROR = 300


@dataclass
class Session:
    #: Where answers are kept. Without one, `run` makes a temporary folder.
    folder: Path | None = None
    jobs: int = 4
    #: Seconds for one call.
    timeout: float = 300
    #: The most calls to make, over all batches. Kept answers are free.
    budget: int | None = None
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
        self.afford(len(missing))
        self.spent += len(missing)
        if model.kind == "folder" or not missing:
            fresh = [answer_file(self.run, model, call).ask(call) for call in missing]
        else:
            fresh = self._ask(model, missing, runner or model.runner(self.timeout))
        replies = iter(fresh)
        return [reply or next(replies) for reply in kept]

    def afford(self, calls: int) -> None:
        if self.budget is not None and calls > (left := max(0, self.budget - self.spent)):
            raise Refusal(
                f"this needs {counted(calls, 'call')}, and the budget has {left:,} left",
                "raise the budget: a plan's `budget`, or --max-calls",
            )

    def _slot(self, model: Model, call: Call) -> AnswerFile | KeptReply:
        return (answer_file if model.kind == "folder" else kept_reply)(self.run, model, call)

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
                kept_reply(run, model, call).write(reply)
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
    return replace(
        reply,
        text=without_known_keys(reply.text),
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
