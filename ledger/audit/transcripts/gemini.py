"""Gemini CLI's chat files and `stream-json`."""

import re
from collections.abc import Iterator

from ledger.audit.transcripts.entries import (
    Answered,
    Called,
    Entry,
    Gap,
    Offered,
    Opened,
    Reader,
    Record,
    Stopped,
    StreamReader,
    string,
    text_of,
)
from ledger.engine.steps.hosts import gemini_status, step_of
from ledger.engine.steps.paths import ANY_ROOT

_SHELL = "run_shell_command"
_DENIED = re.compile(
    r"execution (for .* )?(blocked|denied)|denied by policy|did not allow|cancelled"
)
_WORKSPACE = re.compile(r"\*\*Workspace Directories:\*\*\s+- (.+)")
_AVAILABLE = re.compile(r"\(Available: ([^)]*)\)")


class GeminiChat(Reader):
    """A reader of chat files, which repeat a message each time that one of its calls moves on."""

    def __init__(self) -> None:
        super().__init__()
        self._messages: set[str] = set()
        #: Whether each call has ended.
        self._calls: dict[str, bool] = {}

    @staticmethod
    def claims(record: Record) -> bool:
        return {"sessionId", "projectHash"} <= record.keys() or record.get("type") == "gemini"

    def read(self, record: Record) -> Iterator[Entry]:
        if "sessionId" in record and "type" not in record:
            yield Opened(root=ANY_ROOT)
        for message in record.get("$set", record).get("messages", ()):
            yield from self.read(message)
        kind, text, id = record.get("type"), text_of(record.get("content")), record.get("id")
        is_new = not id or id not in self._messages
        self._messages.add(id or "")
        if kind == "user" and text.startswith("<session_context>"):
            yield from (Opened(root=folder) for folder in _WORKSPACE.findall(text)[:1])
        elif kind == "user" and text.strip() and is_new:
            yield from self.prompted()
        elif kind == "gemini" and is_new:
            self.turn = "said" if text.strip() else "working"
        elif kind == "info" and "cancelled" in text:
            self.turn = "over"
        for call in record.get("toolCalls") or ():
            yield from self._call(call)

    def _call(self, call: Record) -> Iterator[Entry]:
        id, name, status = string(call, "id"), string(call, "name"), call.get("status")
        if self._calls.get(id):
            return
        self.turn = "over" if status == "cancelled" else "working"
        if id not in self._calls:
            yield Called(id, step_of("gemini", name, call["args"]))
            if name == "activate_skill":
                listed = "".join(_AVAILABLE.findall(text_of(call.get("description"))))
                yield Offered(re.findall(r"'([^']+)'", listed))
        self._calls[id] = status in ("success", "error", "cancelled")
        if self._calls[id]:
            parts = [part for part in call.get("result") or () if "functionResponse" in part]
            response = parts[0]["functionResponse"]["response"] if parts else {}
            yield _answer(
                id, name, status, text_of(response.get("output") or response.get("error"))
            )


class GeminiStream(StreamReader):
    caveat = "Gemini CLI's `stream-json` has no exit statuses, so no `result` is met; its chats do"

    def __init__(self) -> None:
        super().__init__()
        self._tools: dict[str, str] = {}

    @staticmethod
    def claims(record: Record) -> bool:
        return (record.get("type") == "init" and "session_id" in record) or "tool_id" in record

    def read(self, record: Record) -> Iterator[Entry]:
        match record.get("type"):
            case "init":
                yield from self.finish()
                yield Opened(text_of(record.get("session_id")), ANY_ROOT)
                self.turn = "working"
            case "tool_use":
                self.turn = "working"
                id, name = string(record, "tool_id"), string(record, "tool_name")
                self._tools[id] = name
                yield Called(id, step_of("gemini", name, record["parameters"]))
            case "tool_result":
                id, error = string(record, "tool_id"), record.get("error") or {}
                output = text_of(error.get("message") or record.get("output"))
                yield _answer(id, self._tools.pop(id, ""), record.get("status"), output)
            case "error" if text_of(record.get("message")).startswith("Agent execution blocked"):
                yield Stopped(sent_back=True)
            case "result":
                yield from self.ended(succeeded=record.get("status") == "success")
            case kind if "tool_name" in record:
                yield Gap(f"a call is of the unknown type `{kind}`")


def _answer(id: str, tool: str, status: object, output: str) -> Answered:
    if status == "success":
        return Answered(id, gemini_status(output) if tool == _SHELL else 0, output)
    denied = status == "cancelled" or bool(_DENIED.search(output[:300]))
    # A command that ran is a success, whatever its status, so this one has none.
    return Answered(id, None if tool == _SHELL else 1, denied=denied)
