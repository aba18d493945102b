"""Each host's tools as steps, and their results as exit statuses. Hooks and audits share these."""

from __future__ import annotations

from .paths import joined, skill_at
from .shell.files import patched
from .step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    Fields = Mapping[str, Any]


def step_of(host: str, tool: str, arguments: object, folder: str = "") -> Step:
    """The step that a call is. Raises `ValueError` if a known tool's arguments are not its own."""
    step = Step(tool=tool, folder=folder)
    if fill := TOOLS[host].get(tool):
        fill(step, arguments if isinstance(arguments, dict) else {"input": arguments})
    return step


def _text(fields: Fields, *keys: str, default: str | None = None) -> str:
    """The first of these arguments that the call has."""
    for key in keys:
        if isinstance(value := fields.get(key), str):
            return value
    if default is None:
        raise ValueError(f"the call has no `{keys[0]}`")
    return default


def _shell(step: Step, fields: Fields) -> None:
    if isinstance(words := fields.get("command"), list):
        import shlex  # Only older transcripts need it, and it compiles a pattern.

        step.run = shlex.join(map(str, words))
    else:
        step.run = _text(fields, "command", "cmd")
    if folder := _text(fields, "workdir", "dir_path", "directory", "working_directory", default=""):
        step.folder = joined(step.folder, folder)


def _write(step: Step, fields: Fields) -> None:
    path = _text(fields, "file_path", "notebook_path", "path")
    changes = edits if isinstance(edits := fields.get("edits"), list) else [fields]
    step.edits = [(path, _added(change)) for change in changes if isinstance(change, dict)]


def _added(change: Fields) -> str:
    """The lines of a change's new text that its old text lacks."""
    old = set(_text(change, "old_string", default="").splitlines())
    new = _text(change, "content", "new_string", "new_source", default="")
    return "".join(line for line in new.splitlines(True) if line.rstrip("\r\n") not in old)


def _patch(step: Step, fields: Fields) -> None:
    step.edits = patched(_text(fields, "input", "command", "patch"))


def _skill(step: Step, fields: Fields) -> None:
    step.skill = _text(fields, "skill", "name", "command").lstrip("/")


def _read(step: Step, fields: Fields) -> None:
    path = _text(fields, "file_path", "absolute_path", "path", default="")
    step.skill = skill_at(joined(step.folder, path))


TOOLS: dict[str, dict[str, Callable[[Step, Fields], None]]] = {
    "claude": {
        "Bash": _shell,
        "PowerShell": _shell,
        "Write": _write,
        "Edit": _write,
        "MultiEdit": _write,
        "NotebookEdit": _write,
        "Skill": _skill,
        "Read": _read,
    },
    "codex": {
        "Bash": _shell,
        "exec_command": _shell,
        "shell": _shell,
        "shell_command": _shell,
        "local_shell": _shell,
        "apply_patch": _patch,
        "read_file": _read,
    },
    "gemini": {
        "run_shell_command": _shell,
        "write_file": _write,
        "replace": _write,
        "activate_skill": _skill,
        "read_file": _read,
    },
}


def claude_status(arguments: object, output: str, *, is_error: bool) -> int | None:
    """The exit status in a result from Claude Code. A command left in the background has none."""
    if is_error:
        return _number_after(output.removeprefix("Error: "), "Exit code ") or 1
    in_background = isinstance(arguments, dict) and arguments.get("run_in_background")
    return None if in_background or output.startswith("Command running in background") else 0


def codex_status(output: str) -> int | None:
    """The exit status in the lines that Codex puts above a call's output in its rollout."""
    for line in output.partition("Output:")[0].splitlines():
        for label in ("Process exited with code ", "Exit code: "):
            if (status := _number_after(line, label)) is not None:
                return status
    return None


def gemini_status(output: str) -> int | None:
    """The exit status in the lines that Gemini CLI puts below a command's output."""
    lines = output.removesuffix("</untrusted_context>").rstrip().rsplit("\n", 5)[-5:]
    for line in reversed(lines):
        if line.startswith("Exit Code: "):
            return _number_after(line, "Exit Code: ")
        if line.startswith("Signal: ") and line not in ("Signal: (none)", "Signal: 0"):
            return None
    # It names only a failure, but a command that was cancelled or is still running has no group.
    return 0 if lines[-1].startswith("Process Group PGID: ") else None


def _number_after(text: str, label: str) -> int | None:
    word = text[len(label) : len(label) + 12].partition("\n")[0].strip()
    return int(word) if text.startswith(label) and word.removeprefix("-").isdecimal() else None
