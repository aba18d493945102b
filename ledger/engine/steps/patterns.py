"""The patterns of an action rule, matched against events."""

from __future__ import annotations

from ..base.globs import alternatives, has_wildcard, matches_parts, matches_word, parts_of
from .events import Event
from .paths import ANY_ROOT, UNKNOWN, is_absolute
from .shell.arguments import Arguments
from .shell.syntax import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

KINDS = ("run", "edit", "tool", "skill")
_DEEPEST_ROOT = 50


class Patterns:
    """The value of `when`, `needs`, `unless` or `since`. An event need match only one pattern."""

    def __init__(self, written: Mapping[str, Any] | None) -> None:
        given = {kind: (written or {}).get(kind) or [] for kind in KINDS}
        self.written: dict[str, list[str]] = {
            kind: [one] if isinstance(one, str) else list(one) for kind, one in given.items() if one
        }
        self._commands: list[Arguments] | None = None

    def __bool__(self) -> bool:
        return bool(self.written)

    def match(self, event: Event) -> bool:
        patterns = self.written.get(event.kind, ())
        if event.kind == "edit":
            return any(_matches_path(glob, event.name) for glob in patterns)
        if event.kind == "run":
            return self.match_command(event)
        return any(matches_name(pattern, event.name) for pattern in patterns)

    def match_command(self, event: Event, *, guessing: bool = False) -> bool:
        """Whether an event's command matches, or with `guessing` could by its unknown words."""
        if not event.command:
            return False
        if self._commands is None:
            self._commands = [Arguments(words_of(one)) for one in self.written.get("run", ())]
        forms = event.command.forms
        return any(_matches_command(p, form, guessing) for p in self._commands for form in forms)


def words_of(pattern: str) -> list[str]:
    """The words of a `run` pattern. Raises `ValueError` unless it is one plain command."""
    if pattern.strip() and not set(pattern) & set("'\"\\$`;&|<>()\n="):
        return pattern.split()
    tree, fault = parse(pattern)
    if fault:
        raise ValueError(fault)
    nodes = tree.children
    if len(nodes) != 1 or nodes[0].kind != "command" or not nodes[0].words or nodes[0].redirects:
        raise ValueError("it must be one command, with no pipe, list or redirection")
    words = [word.text for word in nodes[0].words]
    if nodes[0].children[0].words or UNKNOWN in "".join(words):
        raise ValueError("variables are not compared; write `*` for a word that varies")
    return words


def matches_name(pattern: str, name: str) -> bool:
    """Whether a tool or a skill has this name, with or without its plugin's before a colon."""
    return _fits(pattern, name) or _fits(pattern, name.rpartition(":")[2])


def _fits(pattern: str, word: str) -> bool:
    """Whether a word matches, where only `*` is special."""
    if "*" not in pattern:
        return pattern == word
    return matches_word(pattern.replace("[", "[[]").replace("?", "[?]"), word)


def _matches_command(pattern: Arguments, command: Arguments, guessing: bool) -> bool:
    if not _fits(pattern.program, command.program):
        return False
    if not all(_has_option(command, name, value) for name, value in pattern.flags):
        return False
    # How many of the pattern's plain words can have been met so far.
    reached, wanted = {0}, pattern.plain
    for place, word in enumerate(command.plain):
        if len(wanted) in reached or not reached:
            break
        guessed = guessing and word == UNKNOWN
        met = {count + 1 for count in reached if guessed or _fits(wanted[count], word)}
        reached = met | reached if place in command.doubtful else met
    return len(wanted) in reached


def _has_option(command: Arguments, name: str, value: str | None) -> bool:
    following = [(option, command.plain[place]) for place, option in command.doubtful.items()]
    return any(
        _fits(name, given) and (value is None or _fits(value, its_value or ""))
        for given, its_value in (*command.flags, *following)
    )


def _matches_path(glob: str, path: str) -> bool:
    if path.startswith(ANY_ROOT):
        parts = path.split("/")
        roots = range(1, min(len(parts), _DEEPEST_ROOT))
        return any(_matches_path(glob, "/".join(parts[at:])) for at in roots if parts[at])
    if is_absolute(path) != is_absolute(glob) or path.startswith("../"):
        # `/src` is from the project's root, as in .gitignore, and nothing else leaves the project.
        return glob.startswith("/") and not is_absolute(path) and _matches_path(glob[1:], path)
    parts = parts_of(path)
    for pieces in alternatives(glob):
        names_a_folder = not any(map(has_wildcard, pieces))
        if matches_parts([*pieces, "**"] if names_a_folder else pieces, parts):
            return True
        # To remove a folder, or all that a wildcard finds, is to remove what the glob names in it.
        takes_all = path.endswith(("/", "*")) and len(parts) <= len(pieces)
        if takes_all and all(map(matches_word, parts, pieces)):
            return True
    return False
