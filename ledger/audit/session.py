"""One session, replayed before the judge that hooks use."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ledger.audit.edits import AddedLines
from ledger.audit.quoting import quoted, without_secrets
from ledger.audit.result import Audit
from ledger.audit.transcripts import Placed
from ledger.audit.transcripts.entries import Answered, Called, Gap, Offered, Opened, Stopped
from ledger.engine.base.findings import Finding
from ledger.engine.steps.judge import Judge, StepVerdict
from ledger.engine.steps.paths import ANY_ROOT
from ledger.engine.steps.step import Step

#: For one rule in one session. The counts are of sessions, so more would tell nothing new.
MOST_LISTED = 50
_ROOT_NOTE = (
    "a transcript does not name its project's folder, so `edit` patterns were tried from every "
    "folder above a file; give --root to narrow them"
)


def replay(entries: Iterable[Placed], audit: Audit, added: AddedLines) -> None:
    """Add to an audit every session of one transcript."""
    session, refused = Session(audit, added), set[str]()
    for placed in entries:
        match placed.entry:
            case Gap(why) if placed.path not in refused:
                refused.add(placed.path)
                audit.refuse(placed.path, f"{placed.path}:{placed.line}: {without_secrets(why)}")
            case Opened(id, root):
                if session.id and id and id != session.id:
                    session.close()
                    session = Session(audit, added)
                session.open(id, root, placed.path)
            case Offered(names):
                audit.offered.update(map(audit.scope.own_name, names))
            case Called(id, step):
                session.call(id, step, placed)
            case Answered() as answer:
                session.answer(answer)
            case Stopped(sent_back):
                session.stop(placed, sent_back)
    session.close()


@dataclass
class _Call:
    step: Step
    at: Placed
    #: The judge's clock when it was first seen to be running.
    started: int | None = None


class Session:
    """One session as it is replayed.

    A step is judged when its result comes, since a host lists a batch before it runs any.
    """

    def __init__(self, audit: Audit, added: AddedLines) -> None:
        self.id = self._path = ""
        self._audit, self._added, self._scope = audit, added, audit.scope
        self._judge = Judge(self._scope.actions, root=self._scope.root or ANY_ROOT)
        self._calls: dict[str, _Call] = {}
        self._listed = Counter[tuple[str, bool]]()
        self._stops: set[tuple[str, int, bool]] = set()
        self._called_skills: set[str] = set()
        self._has_written = False

    def open(self, id: str, root: str, path: str) -> None:
        self.id, self._path = self.id or id, self._path or path
        if self._judge.root == ANY_ROOT:
            self._judge.root = root

    def call(self, id: str, step: Step, at: Placed) -> None:
        self._path = self._path or at.path
        self._calls[id] = _Call(step, at)

    def answer(self, answer: Answered) -> None:
        if not (call := self._calls.get(answer.id)):
            return
        step, is_first = call.step, call.started is None
        step.exit, step.denied, step.output = answer.exit, answer.denied, answer.output
        if is_first:
            self._judge_step(step, call.at)
        if is_first or step.exit is not None:
            self._judge.record(step, call.started)
        if not answer.running:
            del self._calls[answer.id]
        elif is_first:
            call.started = self._judge.clock

    def stop(self, at: Placed, sent_back: bool) -> None:
        self._settle()
        verdict = self._judge.stop()
        causes = {(breach.rule, breach.cause, sent_back): breach for breach in verdict.breaches}
        verdict.breaches = [breach for cause, breach in causes.items() if cause not in self._stops]
        self._stops.update(causes)
        self._report(verdict, at, denied=sent_back)

    def close(self) -> None:
        if not self._path:
            return
        self._settle()
        audit, scope, judge = self._audit, self._scope, self._judge
        loaded, gated = ({*map(scope.own_name, names)} for names in (judge.loaded, judge.gated))
        audit.sessions += 1
        audit.applied.update([*judge.applying, *self._text_rules()])
        audit.loaded.update(loaded)
        audit.gated.update(gated)
        for rule, denied in self._listed:
            (audit.blocked if denied else audit.broken)[rule] += 1
        for name in sorted(loaded - gated):
            if scope.skills.get(name) and (self._has_written or name in self._called_skills):
                audit.skipped.append((name, self._path))

    def _settle(self) -> None:
        """Judge the calls that have no result. They were attempts all the same."""
        for id in list(self._calls):
            self.answer(Answered(id, running=self._calls[id].started is not None))

    def _text_rules(self) -> list[str]:
        waits = ((rule.id, self._scope.awaited.get(rule.id)) for rule in self._scope.on_edits)
        return [id for id, skills in waits if not skills or self._judge.has_loaded(skills)]

    def _judge_step(self, step: Step, at: Placed) -> None:
        self._report(self._judge.check(step), at, denied=step.denied)
        if not step.took_effect:
            return
        if step.skill and step.calls_skill:
            self._called_skills.add(self._scope.own_name(step.skill))
        for event in self._judge.events(step).all:
            if event.kind == "edit":
                self._has_written = True
                if event.name.startswith(ANY_ROOT) and self._scope.ids:
                    self._audit.notes.add(_ROOT_NOTE)
                self._added.add(event, self._text_rules(), at, self._audit.sessions)

    def _report(self, verdict: StepVerdict, at: Placed, *, denied: bool) -> None:
        for why in () if denied else dict.fromkeys(verdict.unchecked.values()):
            self._audit.doubt(list(verdict.unchecked), without_secrets(why), f"{at.path}:{at.line}")
        for breach in verdict.breaches:
            self._listed[breach.rule, denied] += 1
            if self._listed[breach.rule, denied] > MOST_LISTED:
                self._audit.notes.add(
                    f"only the first {MOST_LISTED} breaches in a session are listed"
                )
                continue
            finding = Finding(
                quoted(breach.text, at),
                without_secrets(breach.message),
                breach.help and without_secrets(breach.help),
                id=breach.rule,
                level=breach.level,
                axis=self._scope.axes[breach.rule],
            )
            if denied:
                message = f"{finding.message} (this was blocked)"
                finding = replace(finding, message=message, help=None, level="evidence")
            self._audit.findings.append(finding)
