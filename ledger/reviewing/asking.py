"""Putting the questions of many pages to one model, a round at a time."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ledger.engine.base.errors import Refusal, Rejection
from ledger.engine.base.terminal import clipped, counted
from ledger.engine.output.display import AWAITED
from ledger.engine.review.attestation import Malformed, Misquoted
from ledger.engine.review.markup import fenced
from ledger.runners import Awaited, Call, Model, Reply, Session
from ledger.runners.keys import without_known_keys

_Result = TypeVar("_Result")
#: Work that needs a model. It yields calls, and is sent a reply to each.
Task = Generator[list[Call], list[Reply], _Result]

_AGAIN = """
## Your first answer was not accepted

{answer}

The reason:

{reason}

Answer once more, in full.
"""
_LONGEST_ECHO = 8_000
_LONGEST_REASON = 300


class Question(NamedTuple):
    #: The page that it is about, and who is asked.
    page: str
    name: str
    call: Call
    #: Takes in an answer, or raises `Rejection` and changes nothing.
    accept: Callable[[str], object]
    #: Why its first answer went back.
    rejection: str = ""


class Gap(NamedTuple):
    """Why a question has no answer."""

    reason: str
    #: Set if it was answered, and the answer was not accepted.
    rejection: Rejection | None = None
    #: Whether its prompt waits in a file.
    awaited: bool = False

    @property
    def was_refused(self) -> bool:
        """Whether the answer could be read, and what it proposes is not allowed."""
        return bool(self.rejection) and not isinstance(self.rejection, Malformed | Misquoted)


@dataclass
class Usage:
    """The calls that this command made, or in a dry run would make."""

    calls: int = 0
    #: Of their prompts.
    characters: int = 0
    #: Answers that the run folder already had.
    reused: int = 0
    tokens: int | None = None
    #: In US dollars.
    cost: float | None = None

    def add(self, call: Call, reply: Reply) -> None:
        self.calls += 1
        self.characters += len(call.prompt)
        if reply.tokens is not None:
            self.tokens = (self.tokens or 0) + reply.tokens
        if reply.cost is not None:
            self.cost = (self.cost or 0) + reply.cost

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass
class Asker:
    """Runs tasks against one model, and counts what they spend."""

    model: Model
    session: Session
    dry_run: bool = False
    usage: Usage = field(default_factory=Usage, init=False)
    #: By the prompt's path. Pages that are alike share one.
    awaited: dict[Path, Awaited] = field(default_factory=dict, init=False)

    def run(self, tasks: Sequence[Task[_Result]]) -> list[_Result]:
        """The result of each task. Raises `Refusal` if the budget does not allow a start."""
        results: dict[int, _Result] = {}
        due: dict[int, Any] = dict.fromkeys(range(len(tasks)))
        while due:
            asked = {}
            for index, replies in due.items():
                try:
                    asked[index] = tasks[index].send(replies)
                except StopIteration as stop:
                    results[index] = stop.value
            answers = self._answer({_key(call): call for calls in asked.values() for call in calls})
            due = {index: [answers[_key(c)] for c in calls] for index, calls in asked.items()}
        return [results[index] for index in range(len(tasks))]

    def ask(self, questions: Sequence[Question]) -> Task[list[Gap]]:
        """Have each question answered. An answer that is rejected goes back once, with why."""
        gaps, again = [], []
        replies = yield [question.call for question in questions]
        for question, reply in zip(questions, replies, strict=True):
            if (gap := self._offer(question, reply)) and gap.rejection:
                again.append(_again(question, reply, gap.rejection))
            elif gap:
                gaps.append(gap)
        replies = (yield [question.call for question in again]) if again else []
        for question, reply in zip(again, replies, strict=True):
            if gap := self._offer(question, reply):
                gaps.append(gap)
                # What could not be read is asked again next time. What was refused is a result.
                if gap.rejection and not (gap.was_refused or self.dry_run):
                    self.session.discard(self.model, question.call)
        return gaps

    def _offer(self, question: Question, reply: Reply) -> Gap | None:
        if files := reply.awaited:
            about = f"{question.page}: {question.name}"
            self.awaited[files.path] = replace(files, about=about, rejection=question.rejection)
        if reply.error:
            return Gap(f"{question.name}: {reply.error}", awaited=bool(files))
        try:
            question.accept(reply.verbatim)
        except Rejection as rejection:
            reason = f"its second answer was not accepted either: {_why(rejection)}"
            return Gap(f"{question.name}: {reason}", rejection)
        return None

    def _answer(self, calls: Mapping[tuple[str, str], Call]) -> dict[tuple[str, str], Reply]:
        kept = {key: self.session.kept(self.model, call) for key, call in calls.items()}
        replies = {key: reply for key, reply in kept.items() if reply}
        self.usage.reused += len(replies)
        # Prompts that begin alike go out together, while a provider has that beginning cached.
        missing = sorted(calls.keys() - replies.keys())
        try:
            if not self.dry_run:
                self.session.require_budget(len(missing))
        except Refusal as refusal:
            if not self.session.spent:
                raise
            return replies | dict.fromkeys(missing, Reply(error=f"{refusal}; {refusal.help}"))
        if self.dry_run:
            fresh = [Reply(error="not asked in a dry run")] * len(missing)
        else:
            fresh = self.session.answer(self.model, [calls[key] for key in missing])
        for key, reply in zip(missing, fresh, strict=True):
            self.usage.add(calls[key], reply)
            replies[key] = reply
        return replies


def refusals_of(path: str, gaps: Sequence[Gap]) -> list[str]:
    """Why a page has no verdict. Awaited answers are only counted, since a table lists them."""
    reasons = [gap.reason for gap in gaps if not gap.awaited]
    if awaited := len(gaps) - len(reasons):
        reasons.append(counted(awaited, *AWAITED))
    return [f"{path}: {reason}" for reason in reasons]


def _key(call: Call) -> tuple[str, str]:
    return call.prompt, call.id


def _why(rejection: Rejection) -> str:
    return clipped(" ".join(without_known_keys(rejection.message).split()), _LONGEST_REASON)


def _again(question: Question, reply: Reply, rejection: Rejection) -> Question:
    answer = fenced(clipped(reply.text.strip(), _LONGEST_ECHO))
    reason = fenced("\n".join(filter(None, [rejection.message, rejection.help])))
    prompt = question.call.prompt + _AGAIN.format(answer=answer, reason=reason)
    return question._replace(call=replace(question.call, prompt=prompt), rejection=_why(rejection))
