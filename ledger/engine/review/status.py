"""A run's status: where it stands, and enough for a model that has lost the thread to go on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..base.findings import span_to_json
from ..base.programs import command_line
from ..base.spans import Span
from ..rules.kinds.kind import ASSUMES
from .dose import Dose
from .folder import Folder
from .machine import must_repair, state_of
from .run import Entry, Run, State

_LONGEST_QUOTE = 160
GIVE_UP = "run `review finish --unresolved --out DIR` and report the work as not passed"


class BriefFiles(NamedTuple):
    """Where a brief lies, and where its answer is expected."""

    id: str
    path: Path
    answer_path: Path


@dataclass(frozen=True)
class ReviewFinding:
    """An entry as a reader gets it: with lines and columns, and any question for a person."""

    entry: Entry
    #: Empty once the entry is closed.
    spans: tuple[Span, ...]
    question: str | None

    @classmethod
    def of(cls, entry: Entry, run: Run, dose: Dose) -> "ReviewFinding":
        places = [] if entry.closed else entry.places
        source = run.text_of(entry)
        return cls(entry, tuple(source.span(*place) for place in places), _question(entry, dose))

    def to_json(self) -> dict[str, Any]:
        entry = self.entry
        verdict = "confirmed" if entry.confirmed else "plausible"
        optional = {
            "also_on_lines": [span.line for span in self.spans[1:]],
            "help": entry.fix,
            "axis": entry.axis,
            "ruling": entry.ruling,
            "outcome": entry.closed,
        }
        return {
            "id": entry.id,
            "rule": entry.rule,
            "card": entry.card,
            "question": self.question,
            **(
                {"severity": entry.level, "verdict": verdict}
                if entry.card
                else {"level": entry.level}
            ),
            **(span_to_json(self.spans[0]) if self.spans else {"text": entry.text}),
            "message": entry.message,
            **{key: value for key, value in optional.items() if value},
            **({} if entry.replacement is None else {"replacement": entry.replacement}),
        }


@dataclass(frozen=True)
class Status:
    """Where a run stands after a step, and what is to be done next."""

    state: State
    round: int
    folder: Path
    #: The run's own copies, which the lines of the findings refer to.
    draft: Path
    original: Path
    #: What to do now, in one sentence, and the command line that goes with it.
    next: str
    command: str
    #: Those that await an answer.
    briefs: tuple[BriefFiles, ...]
    findings: tuple[ReviewFinding, ...]
    unchecked: tuple[str, ...]
    #: Whether the role repairs its text.
    writes: bool
    must_repair: bool

    @classmethod
    def of(cls, run: Run, dose: Dose, folder: Folder, gate: Path) -> "Status":
        state, repairs = state_of(run, dose), must_repair(run, dose)
        sentence, arguments = _next("repair" if repairs else state, run, folder)
        return cls(
            state,
            len(run.rounds),
            folder.path,
            folder.draft(run),
            folder.original(run),
            sentence,
            command_line(gate, *arguments, "--run", folder.path),
            tuple(BriefFiles(b.id, folder.brief(b.id), folder.answer(b.id)) for b in run.pending),
            tuple(ReviewFinding.of(entry, run, dose) for entry in run.standing),
            tuple(run.unchecked),
            dose.writes,
            repairs,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "state": self.state,
            "round": self.round,
            "run": str(self.folder),
            "draft": str(self.draft),
            "next": self.next,
            "command": self.command,
            "briefs": [
                {"id": id, "path": str(path), "answer_path": str(answer_path)}
                for id, path, answer_path in self.briefs
            ],
            "findings": [
                f.to_json() | {"path": str(self.original if f.entry.in_original else self.draft)}
                for f in self.findings
            ],
            "unchecked": list(self.unchecked),
        }


def advice_of(entry: Entry) -> str:
    """What to do about a finding, without the remark on what its rule assumes."""
    return (entry.fix or "").partition(ASSUMES)[0].rstrip("; ")


def _question(entry: Entry, dose: Dose) -> str | None:
    """What to ask a person, in words that make sense without the rest of the finding."""
    if not entry.awaits_person:
        return None
    doubt = "A reviewer is unsure of" if entry.doubtful else "The last round still confirmed"
    opening = f"{doubt} {entry.card} in" if entry.card else "About"
    quote = entry.quote(_LONGEST_QUOTE)
    stop = "" if entry.message.endswith(tuple(".?!。？！")) else "."
    upheld = (
        "to have it repaired (or to give up)" if entry.final and dose.writes else "if it is a fault"
    )
    return f"{opening} “{quote}”: {entry.message}{stop} Uphold {upheld}, or dismiss if it may stay."


def _next(state: State, run: Run, folder: Folder) -> tuple[str, list[str | Path]]:
    """One sentence, and the arguments of the command that goes with it."""
    finish: list[str | Path] = ["review", "finish", "--out", folder.path / "out"]
    if state == "review":
        answers = [folder.answer(brief.id) for brief in run.pending]
        return (
            "Have a fresh agent read each brief's path and write its answer_path, then submit "
            "each answer, with --self for any that you had to write.",
            ["review", "submit", next(filter(Path.exists, answers), answers[0])],
        )
    if state == "repair":
        edits, faults = folder.path / "edits.json", [e.id for e in run.entries if e.is_fault]
        return (
            f'Mend {_listed(faults)} by writing [{{"old": "...", "new": "..."}}] to {edits}, where '
            "each `old` occurs once in the draft and the faulty words change (other edits are "
            'allowed too; one that fills an omission elsewhere adds "mends": "ID"); '
            "if a finding is wrong or beyond repair, ask the user and record their ruling with "
            f"`review decide`, or else {GIVE_UP}.",
            ["repair", edits],
        )
    if asked := [entry.id for entry in run.entries if entry.awaits_person]:
        return (
            f"Put the question of {_listed(asked)} to the user and give their answer, uphold or "
            f"dismiss, in place of RULING; if nobody can answer, {GIVE_UP}, with the questions.",
            ["review", "decide", asked[0], "RULING"],
        )
    if folder.result.exists():
        return f"The work is delivered, so tell the user the result in {folder.result}.", finish
    return (
        "Finish, with --out set to where the user wants the work, and tell them the result.",
        finish,
    )


def _listed(ids: list[str]) -> str:
    return ", ".join(ids) if len(ids) <= 12 else f"{', '.join(ids[:12])} and the rest"
