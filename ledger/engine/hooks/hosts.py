"""What differs between hosts: the names of events, how a result is told, and how to reply."""

from __future__ import annotations

import json
import os
import re

from ..steps.hosts import claude_status, codex_status, gemini_status, step_of
from ..steps.step import Step
from . import rollout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

#: Hosts move a longer text into a file.
_LONGEST_TEXT = 8000


class Reply:
    """What a hook has to say, whatever the host."""

    def __init__(self) -> None:
        #: Why the step is denied, or the agent is sent back from its stop.
        self.refusals: list[str] = []
        #: Why the person must decide on the step.
        self.questions: list[str] = []
        self.to_agent: list[str] = []
        self.to_user: list[str] = []


class HookEvent:
    """One call of a hook. Raises `ValueError` for one that is not of a form that we know."""

    def __init__(self, host: Host, fields: dict[str, Any]) -> None:
        self.host, self.fields = host, fields
        self.name = self.text("hook_event_name")
        if not self.name:
            raise ValueError(f"the event has no `hook_event_name`. One looks like {host.sample()}")
        if self.name not in host.events:
            raise ValueError(f"`{self.name[:60]}` is not an event of {host.title} that it knows")
        #: `before`, `after`, `stop`, `prompt` or `start`.
        self.moment = host.events[self.name]
        #: A subagent's events have its parent's.
        self.session = self.text("session_id")
        self.folder = self.text("cwd") or os.getcwd()  # noqa: PTH109

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return value if isinstance(value, str) else ""

    @property
    def call(self) -> str:
        """What the events before and after one call have in common."""
        return self.text("tool_use_id") or repr((self.text("tool_name"), self.fields["tool_input"]))

    @property
    def waits(self) -> bool:
        """Whether this stop is only a wait for a subagent, such as a reviewer."""
        tasks = self.fields.get("background_tasks")
        tasks = tasks if isinstance(tasks, list) else []
        return any(isinstance(task, dict) and task.get("type") == "subagent" for task in tasks)

    def step(self) -> Step:
        if not self.text("tool_name") or "tool_input" not in self.fields:
            raise ValueError("the event does not say which tool is called, and with what")
        arguments = self.host.arguments(self)
        step = step_of(self.host.name, self.text("tool_name"), arguments, self.folder)
        if self.moment == "after":
            step.exit, step.output = self.host.result(self, step)
        return step


class Host:
    """Claude Code's protocol, from which the other hosts depart."""

    name, title = "claude", "Claude Code"
    events = {  # noqa: RUF012
        "PreToolUse": "before",
        "PostToolUse": "after",
        "PostToolUseFailure": "after",
        "Stop": "stop",
        "UserPromptExpansion": "prompt",
        "SessionStart": "start",
    }
    #: Whether a hook can put a step to the person, and add a note before a step has run.
    asks = notes_before = True
    #: The key of what the agent said last.
    said = "last_assistant_message"
    #: The tool that runs a command.
    shell = "Bash"

    def sample(self) -> str:
        """The least event that asks about a command, for a person to try a hook with."""
        name = next(name for name, moment in self.events.items() if moment == "before")
        call = {"tool_name": self.shell, "tool_input": {"command": "git push -f"}}
        return json.dumps({"hook_event_name": name, "session_id": "try", **call})

    def arguments(self, event: HookEvent) -> object:
        return event.fields["tool_input"]

    def result(self, event: HookEvent, step: Step) -> tuple[int | None, str]:
        """A call's exit status, if it is known, and what it printed."""
        failed, response = event.name == "PostToolUseFailure", _object(event, "tool_response")
        output = event.text("error") if failed else str(response.get("stdout") or "")
        unfinished = response.get("interrupted") or response.get("backgroundTaskId")
        if step.run and (unfinished or event.fields.get("is_interrupt")):
            return None, output
        return claude_status(event.fields["tool_input"], output, is_error=failed), output

    def skills_called(self, event: HookEvent) -> list[str]:
        """The skills that a person's prompt calls by name, which load with no call of a tool."""
        return [name] if (name := event.text("command_name").lstrip("/")) else []

    def render(self, name: str, reply: Reply) -> dict[str, object]:
        answer: dict[str, object] = {}
        specific: dict[str, object] = {}
        if reply.refusals and self.events.get(name) == "stop":
            answer |= {"decision": "block", "reason": _joined(reply.refusals)}
        elif reasons := reply.refusals or reply.questions:
            self._decide("deny" if reply.refusals else "ask", _joined(reasons), answer, specific)
        if reply.to_agent:
            specific["additionalContext"] = _joined(reply.to_agent)
        if specific:
            answer["hookSpecificOutput"] = {"hookEventName": name, **specific}
        if reply.to_user:
            answer["systemMessage"] = _joined([f"ledger: {line}" for line in reply.to_user])
        return answer

    def _decide(
        self, decision: str, reason: str, answer: dict[str, object], specific: dict[str, object]
    ) -> None:
        specific |= {"permissionDecision": decision, "permissionDecisionReason": reason}


class Codex(Host):
    """Codex's protocol. Only its rollout has a command's folder and exit status."""

    name, title = "codex", "Codex"
    events = {  # noqa: RUF012
        "PreToolUse": "before",
        "PostToolUse": "after",
        "Stop": "stop",
        "UserPromptSubmit": "prompt",
        "SessionStart": "start",
    }
    asks = False

    def arguments(self, event: HookEvent) -> object:
        given = event.fields["tool_input"]
        if event.text("tool_name") != "Bash" or not isinstance(given, dict):
            return given
        return {"workdir": rollout.folder(event.text("transcript_path"), event.call), **given}

    def result(self, event: HookEvent, step: Step) -> tuple[int | None, str]:
        output = event.text("tool_response")
        if step.run:
            return rollout.status(event.text("transcript_path"), event.call), output
        if output.startswith("apply_patch verification failed"):
            return 1, output
        return (codex_status(output) if step.edits else 0), output

    def skills_called(self, event: HookEvent) -> list[str]:
        return re.findall(r"(?<![\w$])\$([a-z0-9](?:[a-z0-9:-]*[a-z0-9])?)", event.text("prompt"))


class Gemini(Host):
    """Gemini CLI's protocol, in which a hook can neither ask nor add a note before a step."""

    name, title = "gemini", "Gemini CLI"
    events = {  # noqa: RUF012
        "BeforeTool": "before",
        "AfterTool": "after",
        "AfterAgent": "stop",
        "BeforeAgent": "prompt",
        "SessionStart": "start",
    }
    asks = notes_before = False
    said = "prompt_response"
    shell = "run_shell_command"

    def result(self, event: HookEvent, step: Step) -> tuple[int | None, str]:
        response = _object(event, "tool_response")
        output = str(response.get("llmContent") or "")
        status = gemini_status(output) if step.run else 0
        return ((status or 1) if response.get("error") else status), output

    def _decide(
        self, decision: str, reason: str, answer: dict[str, object], specific: dict[str, object]
    ) -> None:
        answer |= {"decision": decision, "reason": reason}


HOSTS = {host.name: host for host in (Host(), Codex(), Gemini())}


def _object(event: HookEvent, key: str) -> dict[str, Any]:
    value = event.fields.get(key)
    return value if isinstance(value, dict) else {}


def _joined(lines: list[str]) -> str:
    from ..base.terminal import clipped, printable

    return clipped("\n".join(map(printable, dict.fromkeys(lines))), _LONGEST_TEXT)
