"""The trials of an arm that is run as `ledger rewrite` runs it, with a call for each step."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from ledger.engine.base.spans import SourceText
from ledger.evals.comparison.folders import lay_out, text_of
from ledger.evals.comparison.trials import Trial, TrialOutput
from ledger.model.files import File
from ledger.reviewing.asking import Asker, Task
from ledger.reviewing.rewrite import Rewriter, Rewritten
from ledger.runners import Call, Reply

_Amount = TypeVar("_Amount", int, float)


def write_unattended(asker: Asker, trials: Sequence[Trial]) -> list[TrialOutput]:
    """What each writer delivers, passed or not, at the cost of all of its calls."""
    arms = {trial.arm: trial.arm.writer for trial in trials}
    rewriters = {arm: Rewriter(*writer, asker) for arm, writer in arms.items() if writer}
    return asker.run([_output(trial, rewriters[trial.arm]) for trial in trials])


def _output(trial: Trial, rewriter: Rewriter) -> Task[TrialOutput]:
    calls: list[Call] = []
    replies: list[Reply] = []
    work = _rewrite(trial, rewriter)
    try:
        asked = next(work)
        while True:
            answers = yield asked
            calls += asked
            replies += answers
            asked = work.send(answers)
    except StopIteration as stop:
        written: Rewritten = stop.value
    if not written.result:
        gaps = [reply for reply in replies if reply.error]
        return TrialOutput(trial, Reply(), error=written.gaps[0].reason, gaps=gaps)
    text = written.result.run.draft.text.replace("\r\n", "\n").strip()
    if not rewriter.asker.dry_run:
        # A `command` expectation may look into the working folder.
        name = trial.case.output
        delivered = {name: File("", f"{text}\n".encode())} if name else {}
        folder = trial.folder(rewriter.asker.session.run)
        if not folder.exists():
            lay_out({**trial.case.files, **delivered}, folder)
    total = Reply(
        text,
        tokens=_total(reply.tokens for reply in replies),
        cost=_total(reply.cost for reply in replies),
        seconds=_total(reply.seconds for reply in replies),
    )
    return TrialOutput(trial, total, text, prompts="".join(call.prompt for call in calls))


def _rewrite(trial: Trial, rewriter: Rewriter) -> Task[Rewritten]:
    case, assignment = trial.case, rewriter.assignment
    assert assignment.role
    page = case.original or SourceText(assignment.role.output or "draft.md", "")
    others = ((name, text_of(file)) for name, file in case.files.items() if file.path != page.path)
    context = tuple(SourceText(name, text) for name, text in others if text)
    return rewriter.rewrite(page, assignment.contract.rules, context, case.prompt, trial.key)


def _total(amounts: Iterable[_Amount | None]) -> _Amount | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known) if known else None
