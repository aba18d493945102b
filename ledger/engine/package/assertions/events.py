"""A stand-in for each host: an example's steps, sent to a hook as that host's own events."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any
from uuid import uuid4

from ...hooks.hosts import HOSTS
from ...steps.step import Step

Fields = dict[str, Any]
#: Gives a hook an event, and returns its reply.
Send = Callable[[Fields], Mapping[str, Any]]


class Player:
    """One session, in the project's root `folder`. Nothing is run, and no file there is written."""

    def __init__(self, host: str, send: Send, folder: str, scratch: Path) -> None:
        self._host, self._send, self._folder = host, send, folder
        self._session = uuid4().hex
        self._rollout = scratch / f"{self._session}.jsonl"

    def play(self, steps: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
        """The replies to the steps, each of which goes on whatever the hook says."""
        replies = []
        for step in map(Step.from_json, steps):
            if step.say is None:
                tool, given = self._call(step)
                call = {"tool_name": tool, "tool_input": given, "tool_use_id": uuid4().hex}
                replies.append(self._event("before", call))
                if not step.denied:
                    replies.append(self._event("after", call | self._result(step, call)))
        return replies

    def stop(self) -> Mapping[str, Any]:
        return self._event("stop", {HOSTS[self._host].said: "Done."})

    def _event(self, moment: str, fields: Fields) -> Mapping[str, Any]:
        name = next(name for name, its in HOSTS[self._host].events.items() if its == moment)
        common = {"session_id": self._session, "cwd": self._folder, "hook_event_name": name}
        return self._send({**common, "transcript_path": str(self._rollout), **fields})

    def _call(self, step: Step) -> tuple[str, Fields]:
        is_codex, is_gemini = self._host == "codex", self._host == "gemini"
        if step.run is not None:
            return "run_shell_command" if is_gemini else "Bash", {"command": step.run}
        if step.skill and is_codex:
            return "Bash", {"command": f"cat '.agents/skills/{step.skill}/SKILL.md'"}
        if step.skill:
            tool, key = ("activate_skill", "name") if is_gemini else ("Skill", "skill")
            return tool, {key: step.skill}
        if step.edits:
            path, text = step.edits[0]
            if is_codex:
                lines = "".join(f"+{line}\n" for line in (text or "").splitlines())
                patch = f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"
                return "apply_patch", {"command": patch}
            tool = "write_file" if is_gemini else "Write"
            return tool, {"file_path": path, "content": text or ""}
        return step.tool or "", {"command": "true", "file_path": "/dev/null"}

    def _result(self, step: Step, call: Fields) -> Fields:
        status, is_running = step.exit or 0, step.run is not None and step.exit is None
        if self._host == "codex":
            item = {"id": call["tool_use_id"], "exit_code": None if is_running else status}
            self._rollout.write_text(json.dumps({"payload": {"item": item}}) + "\n", "ascii")
            return {"tool_response": f"Exit code: {status}\nOutput:\n"}
        if self._host == "gemini":
            failure = f"Exit Code: {status}\n" if status else ""
            said = "" if is_running else f"{failure}Process Group PGID: 1"
            return {"tool_response": {"llmContent": said, "error": bool(status and not step.run)}}
        if status:
            return {"hook_event_name": "PostToolUseFailure", "error": f"Exit code {status}"}
        return {"tool_response": {"backgroundTaskId": "1" if is_running else None}}
