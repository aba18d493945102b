"""One arm on one case, once: what the model is given, and what it delivers."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import read_text, sha256
from ledger.evals.comparison.arms import Arm
from ledger.evals.comparison.cases import Case
from ledger.evals.comparison.folders import lay_out
from ledger.evals.comparison.plan import ComparisonPlan
from ledger.runners import Call, Model, Reply, Session
from ledger.runners.programs import MAX_OUTPUT_BYTES

_SKILL = "Follow this skill. Its folder is skills/{name}.\n\n<skill>\n{text}\n</skill>"
_DELIVERY = (
    "Deliver the result, with no remarks of your own in it, as the file {name} at the top of the"
    " working folder. Only if you cannot write files, reply with that file's content alone."
)


@dataclass(frozen=True)
class Trial:
    """One repeat of one arm, on one case and one model."""

    model: Model
    case: Case
    arm: Arm
    repeat: int
    exploratory: bool = False

    @property
    def key(self) -> str:
        """An id that changes with any file that the model could open, and gives away no name."""
        case, arm = self.case, self.arm
        parts = (self.model, case.id, case.hash, arm.name, arm.hash, self.repeat, self.prompt)
        # An answer that was seen before the plan was registered must not count after it.
        mode = "exploratory" if self.exploratory else ""
        return sha256((ascii(parts) + mode).encode())[:16]

    @property
    def prompt(self) -> str:
        arm, case = self.arm, self.case
        skill = arm.skill and _SKILL.format(name=arm.skill, text=arm.text.strip())
        delivery = case.output and _DELIVERY.format(name=case.output)
        return "\n\n".join(filter(None, (skill, case.task, delivery))) + "\n"

    def call(self, run: Path) -> Call:
        return Call(self.key, self.prompt, folder=self.folder(run))

    def folder(self, run: Path) -> Path:
        return run / "work" / self.key

    def __str__(self) -> str:
        return f"`{self.arm.name}` on `{self.case.id}`, repeat {self.repeat}"


@dataclass(frozen=True)
class TrialOutput:
    trial: Trial
    reply: Reply
    #: What is graded.
    text: str = ""
    error: str | None = None
    #: The case names an output file, and the reply had to stand in for it.
    undelivered: bool = False
    #: Where a trial has several calls: all of their prompts, and the replies that are no answers.
    prompts: str = ""
    gaps: Sequence[Reply] = ()

    @property
    def prompt(self) -> str:
        return self.prompts or self.trial.prompt

    @property
    def missing(self) -> Sequence[Reply]:
        """What has to be answered before there is an output."""
        if not self.error:
            return ()
        return self.gaps or [Reply(error=self.error, awaited=self.reply.awaited)]


def trials_of(plan: ComparisonPlan, models: Sequence[Model]) -> Iterator[Trial]:
    """Every trial. Arms take turns, so that a server's bad minute falls on all of them alike."""
    for model in models:
        for case in plan.cases:
            for repeat in range(1, plan.repeats + 1):
                yield from (Trial(model, case, arm, repeat, plan.exploratory) for arm in plan.arms)


def write_outputs(session: Session, model: Model, trials: Sequence[Trial]) -> list[TrialOutput]:
    calls = {trial: trial.call(session.run) for trial in trials}
    for trial, call in calls.items():
        if not session.kept(model, call):
            _prepare(trial, trial.folder(session.run))
    return list(session.read_answers(model, calls, partial(output_of, run=session.run)).values())


def output_of(trial: Trial, reply: Reply, run: Path) -> TrialOutput:
    if reply.error:
        return TrialOutput(trial, reply, error=reply.error)
    name = trial.case.output
    if name and (path := trial.folder(run) / name).exists():
        try:
            text = read_text(path, MAX_OUTPUT_BYTES).text
        except LedgerError as error:
            return TrialOutput(trial, reply, error=error.message)
        # A file to be edited in place is there from the start, whether or not anyone opened it.
        given = trial.case.files.get(name)
        untouched = given is not None and given.data == path.read_bytes()
        if not (untouched and trial.model.kind in ("anthropic", "openai")):
            return TrialOutput(trial, reply, _plain(text))
    if not reply.text.strip():
        return TrialOutput(trial, reply, error="the reply is empty")
    return TrialOutput(trial, reply, _plain(reply.verbatim), undelivered=bool(name))


def _prepare(trial: Trial, folder: Path) -> None:
    if folder.exists():
        if trial.model.kind == "folder":
            return  # Someone may be at work in it.
        shutil.rmtree(folder)
    lay_out({**trial.case.files, **trial.arm.staged}, folder)


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
