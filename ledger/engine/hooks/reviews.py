"""The review that a skill with a `mode` owes, and when a stop without one is in order."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

from ..base.contract import GATE, Installation
from ..base.errors import LedgerError
from ..base.programs import command_line
from ..review.status import Status
from ..review.steps import Review

_INPUTS = {"write": ["DRAFT", "--original", "INPUT"], "compose": ["DRAFT", "--context", "INPUT"]}
_CHOICE = re.compile(r"\s*(?:[-*•]|\(?\w[.)])\s")
_QUESTION = re.compile(r"\?[\"'”’*_)]*(?:\s|$)|？")
#: A sign-off, to which no work is waiting for an answer.
_COURTESY = re.compile(r"(?i)\banything else\b[^.?\n]{0,60}\?")


class Next(NamedTuple):
    """The next step of a review, in words and as a command line."""

    sentence: str
    command: str
    awaits_person: bool = False


def next_step(owed: dict[str, Any], mode: str, home: Path) -> Next:
    """How to go on with the review that was begun, or else how to begin one."""
    package = home if home.name == owed["skill"] else home.parent / owed["skill"]
    if owed["run"] and (status := _status(package, home, Path(owed["run"]))):
        return Next(status.next, f"{status.command} --short", status.state == "human")
    given = _INPUTS.get(mode, ["FILE"])
    start = command_line(package / GATE, "review", "start", *given, "--short")
    return Next("Start it, with your own paths for the words in capitals.", start)


def _status(package: Path, home: Path, folder: Path) -> Status | None:
    try:
        return Review(Installation.open(package, home), folder).status()
    except (LedgerError, OSError):
        return None


def puts_a_question(message: str) -> bool:
    """Whether a message ends on a question, or on one with a list of choices."""
    lines = _COURTESY.sub("", message[-4000:]).rstrip().splitlines()
    ending = []
    while lines and (not lines[-1].strip() or _CHOICE.match(lines[-1])):
        ending.append(lines.pop())
    while lines and lines[-1].strip():
        ending.append(lines.pop())
    return any(map(_QUESTION.search, ending))
