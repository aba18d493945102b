"""Where a run stands, with enough for a model that has lost the thread to go on."""

import shlex
from pathlib import Path
from typing import Any

from ..base.findings import span_to_json
from ..base.terminal import clipped
from .dose import Dose
from .folder import Folder
from .machine import state_of
from .run import Entry, Run, State

_LONGEST_QUOTE = 160
_GIVE_UP = "finish with --unresolved, and report the work as not passed"


def status_of(run: Run, dose: Dose, folder: Folder, gate: Path) -> dict[str, Any]:
    state = state_of(run, dose)
    sentence, arguments = _next(state, run, folder)
    draft, original = str(folder.draft(run)), str(folder.original(run))
    return {
        "format": 1,
        "state": state,
        "round": len(run.rounds),
        "run": str(folder.path),
        "draft": draft,
        "next": sentence,
        "command": command_line(gate, *arguments, "--run", folder.path),
        "briefs": [
            {"id": b.id, "path": str(folder.brief(b.id)), "answer_path": str(folder.answer(b.id))}
            for b in run.pending
        ],
        "findings": [
            {**entry_to_json(run, dose, entry), "path": original if entry.in_original else draft}
            for entry in run.standing
        ],
        "unchecked": run.unchecked,
    }


def command_line(gate: Path, *arguments: str | Path) -> str:
    return shlex.join(["python3", *map(str, (gate, *arguments))])


def entry_to_json(run: Run, dose: Dose, entry: Entry) -> dict[str, Any]:
    data: dict[str, Any] = {
        "id": entry.id,
        "rule": entry.rule,
        "card": entry.card,
        "question": question_of(entry, dose),
    }
    if entry.card:
        verdict = "confirmed" if entry.confirmed else "plausible"
        data |= {"severity": entry.level, "verdict": verdict}
    else:
        data["level"] = entry.level
    source = run.source_of(entry)
    spans = [] if entry.closed else [source.span(*place) for place in entry.places]
    data |= span_to_json(spans[0]) if spans else {"text": entry.text}
    optional = {
        "also_on_lines": [span.line for span in spans[1:]],
        "help": entry.fix,
        "axis": entry.axis,
        "ruling": entry.ruling,
        "outcome": entry.closed,
    }
    data |= {"message": entry.message, **{key: value for key, value in optional.items() if value}}
    return data if entry.replacement is None else {**data, "replacement": entry.replacement}


def question_of(entry: Entry, dose: Dose) -> str | None:
    """What to ask a person, in words that make sense without the rest of the finding."""
    if not entry.awaits_person:
        return None
    doubt = "A reviewer is unsure of" if entry.doubtful else "The last round still confirmed"
    opening = f"{doubt} {entry.card} in" if entry.card else "About"
    quote = clipped(" ".join(entry.text.split()), _LONGEST_QUOTE)
    stop = "" if entry.message.endswith(tuple(".?!。？！")) else "."
    upheld = "to give up on passing" if entry.final and dose.writes else "if it is a fault"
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
            f"`review decide`, or else {_GIVE_UP}.",
            ["repair", edits],
        )
    if asked := [entry.id for entry in run.entries if entry.awaits_person]:
        return (
            f"Put the question of {_listed(asked)} to the user and give their answer, uphold or "
            f"dismiss, in place of RULING; if nobody can answer, {_GIVE_UP}, with the questions.",
            ["review", "decide", asked[0], "RULING"],
        )
    if state == "stopped":
        return f"A person has given up on this run, so {_GIVE_UP}.", [*finish, "--unresolved"]
    if folder.result.exists():
        return f"The work is delivered, so tell the user the result in {folder.result}.", finish
    return (
        "Finish, with --out set to where the user wants the work, and tell them the result.",
        finish,
    )


def _listed(ids: list[str]) -> str:
    return ", ".join(ids) if len(ids) <= 12 else f"{', '.join(ids[:12])} and the rest"
