"""What a step comes to: the commands, edits, skills and tools in it, in their order."""

from __future__ import annotations

from ..base.globs import expanded
from .paths import ANY_ROOT, UNKNOWN, from_root, joined, skill_at
from .shell.files import read
from .shell.known import Known
from .shell.line import Command, Line
from .step import Step

_MOST_BRACES = 3


class Event:
    """One thing that a pattern can match. `kind` is `run`, `edit`, `skill` or `tool`."""

    __slots__ = ("command", "kind", "name", "text")

    def __init__(
        self, kind: str, name: str, command: Command | None = None, text: str | None = None
    ) -> None:
        self.kind = kind
        #: A command as it is written, a path from the project's root, or a name.
        self.name = name
        #: The shell command that it is, or comes of.
        self.command = command
        #: What an edit adds, if that is known.
        self.text = text


class Events:
    """The events of one step, and why any part of it is unchecked."""

    def __init__(self, step: Step, root: str = "") -> None:
        self.all: list[Event] = []
        self._root = root
        start = "" if root == ANY_ROOT else root
        folder = joined(start, step.folder) if step.folder else start
        self._line = Line(step.run, folder) if step.run else None
        self.unchecked = self._line.unchecked[0] if self._line and self._line.unchecked else None
        if step.tool:
            self.all.append(Event("tool", step.tool))
        if step.skill:
            self.all.append(Event("skill", step.skill))
        self._add_edits([(joined(folder, path), text) for path, text in step.edits], None)
        for command in self._line.commands if self._line else ():
            self._add_command(command)

    def known(self, status: int | None) -> Known:
        return self._line.known(status) if self._line else Known()

    def _add_command(self, command: Command) -> None:
        self._add_edits(command.redirects, command)
        if command.forms:
            self.all.append(Event("run", command.source, command))
            for path in read(command.forms[-1]):
                if path.endswith("SKILL.md") and (name := skill_at(joined(command.folder, path))):
                    self.all.append(Event("skill", name, command))
        writes = [(one, text) for path, text in command.writes for one in _expanded(path)]
        self._add_edits(writes, command)

    def _add_edits(self, edits: list[tuple[str, str | None]], command: Command | None) -> None:
        for path, text in edits:
            if not path.startswith((UNKNOWN, "/dev/")):
                self.all.append(Event("edit", from_root(self._root, path), command, text))


def _expanded(path: str) -> list[str]:
    """The paths that `{a,b}` stands for, unless they would be very many."""
    is_modest = path.count("{") <= _MOST_BRACES and path.count(",") <= 10 * _MOST_BRACES
    return list(expanded(path)) if is_modest else [path]
