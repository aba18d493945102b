"""Codex's rollout files and `exec --json`."""

import json
import re
from collections.abc import Iterator
from urllib.parse import unquote

from ledger.audit.transcripts.entries import (
    Answered,
    Called,
    Entry,
    Gap,
    Offered,
    Opened,
    Reader,
    Record,
    StreamReader,
    status_in,
    string,
    taken,
    text_of,
    unknown_version,
)
from ledger.engine.steps.hosts import codex_status, step_of
from ledger.engine.steps.paths import ANY_ROOT
from ledger.engine.steps.step import Step

_LATEST_MAJOR = 0
_DENIED = re.compile(r"blocked by \w+ hook|rejected|^aborted by user", re.IGNORECASE)
_RUNNING = re.compile(r"^Process running with session ID (\d+)", re.MULTILINE)
_LISTED = re.compile(r"^- (\S+): .*\(file: .*SKILL\.md\)$", re.MULTILINE)
_INJECTED = re.compile(r"<skill>\s*<name>([^<]+)</name>")
_FOLDER = re.compile(r"<environment_context>\s*<cwd>([^<]+)</cwd>")
_CALLS_WITHOUT_EFFECT = ("web_search_call", "tool_search_call", "image_generation_call")


class CodexRollout(Reader):
    def __init__(self) -> None:
        super().__init__()
        self._folder = ""
        self._has_items = False
        self._calls: set[str] = set()
        #: The call that started each process which outlived it, and the same for each poll of one.
        self._processes: dict[str, str] = {}
        self._polls: dict[str, str] = {}

    @staticmethod
    def claims(record: Record) -> bool:
        kinds = ("session_meta", "turn_context", "response_item", "event_msg")
        return (record.get("type") in kinds and "payload" in record) or "record_type" in record

    def read(self, record: Record) -> Iterator[Entry]:
        item = record.get("payload", record)
        match record.get("type"), item.get("type"):
            case "session_meta", _:
                self._has_items = item.get("history_mode") == "paginated"
                yield from self._in_folder(text_of(item.get("cwd")))
                yield from unknown_version("Codex", item.get("cli_version"), _LATEST_MAJOR)
            case "turn_context", _:
                yield from self._in_folder(text_of(item.get("cwd")))
            case "event_msg", "task_started" | "turn_started":
                yield from self.prompted()
                self.turn = "working"
            case "event_msg", "task_complete" | "turn_complete":
                self.turn = "said"
                yield from self.prompted()
            case "event_msg", "turn_aborted":
                self.turn = "over"
            case "event_msg", "item_completed":
                yield from self._completed(item["item"])
            case "event_msg", _:
                pass
            case _, "message":
                yield from self._message(item)
            case _, "function_call" | "custom_tool_call" | "local_shell_call":
                yield from self._call(item)
            case _, "function_call_output" | "custom_tool_call_output":
                yield self._output(item)
            case _, "web_search_call":
                yield from taken(Step(tool="web_search"))
            case _, str(kind) if kind.endswith("_call") and kind not in _CALLS_WITHOUT_EFFECT:
                yield Gap(f"a call is of the unknown type `{kind}`")

    def _in_folder(self, folder: str) -> Iterator[Entry]:
        if not self._folder:
            yield Opened(root=folder or ANY_ROOT)
        self._folder = folder or self._folder

    def _message(self, item: Record) -> Iterator[Entry]:
        text = text_of(item.get("content"))
        if item.get("role") == "assistant":
            self.turn = "working" if item.get("phase") == "commentary" else "said"
            return
        if "### Available skills" in text:
            yield Offered(_LISTED.findall(text))
        if skill := _INJECTED.match(text):
            yield from taken(Step(skill=skill[1]))
        elif folder := _FOLDER.match(text):
            yield from self._in_folder(folder[1])
        elif item.get("role") == "user" and self.turn == "said":
            yield from self.prompted(by_hook=text.startswith("<hook_prompt"))

    def _call(self, item: Record) -> Iterator[Entry]:
        self.turn = "working"
        id = string(item, "call_id")
        self._calls.add(id)
        if item["type"] == "local_shell_call":
            name, arguments = "local_shell", item["action"]
        else:
            name, arguments = string(item, "name"), item.get("input", item.get("arguments"))
        if item["type"] == "function_call" and isinstance(arguments, str):
            arguments = json.loads(arguments or "{}")
        if (space := text_of(item.get("namespace"))).startswith("mcp__"):
            name = f"{space.removesuffix('__')}__{name}"
        if name == "write_stdin":
            self._polls[id] = self._processes.get(str(arguments.get("session_id")), id)
        elif name == "exec" and not self._has_items:
            yield Gap("a script calls tools, and the file does not say which")
        yield Called(id, step_of("codex", name, arguments, self._folder))

    def _output(self, item: Record) -> Answered:
        id, output = string(item, "call_id"), text_of(item.get("output"))
        id, head = self._polls.pop(id, id), output[:400].partition("Output:")[0]
        if running := _RUNNING.search(head):
            self._processes[running[1]] = id
            return Answered(id, running=True)
        if output.startswith('{"output":'):
            wrapped = json.loads(output)
            return Answered(id, status_in(wrapped.get("metadata", {})), text_of(wrapped["output"]))
        if (status := codex_status(output)) is not None:
            return Answered(id, status, output)
        failed = output.startswith("apply_patch verification failed")
        return Answered(id, 1 if failed else None, denied=not failed and bool(_DENIED.search(head)))

    def _completed(self, item: Record) -> Iterator[Entry]:
        """A command or an edit that has ended. One that a script made has no call of its own."""
        if item.get("type") not in ("CommandExecution", "FileChange"):
            return
        if string(item, "id") not in self._calls:
            folder = unquote(text_of(item.get("cwd")).removeprefix("file://"))
            yield Called(item["id"], _step_of_item(item, folder or self._folder))
        yield _answer_of_item(item)


class CodexStream(StreamReader):
    caveat = "`codex exec --json` leaves out denied calls and the text of edits; rollouts have both"

    def __init__(self) -> None:
        super().__init__()
        self._started: set[str] = set()

    @staticmethod
    def claims(record: Record) -> bool:
        return str(record.get("type")).startswith(("thread.", "turn.", "item."))

    def read(self, record: Record) -> Iterator[Entry]:
        match record.get("type"):
            case "thread.started":
                yield from self.finish()
                yield Opened(text_of(record.get("thread_id")), ANY_ROOT)
                self.turn = "working"
            case "turn.completed" | "turn.failed" as kind:
                yield from self.ended(succeeded=kind == "turn.completed")
            case "turn.started":
                self.turn = "working"
            case "item.started" | "item.completed" as kind:
                self.turn = "working"
                yield from self._item(record["item"], has_ended=kind == "item.completed")

    def _item(self, item: Record, *, has_ended: bool) -> Iterator[Entry]:
        if item["type"] in ("agent_message", "reasoning", "todo_list", "error"):
            return
        if (id := string(item, "id")) not in self._started:
            yield Called(id, _step_of_item(item, ""))
        self._started.add(id)
        if has_ended:
            self._started.remove(id)
            yield _answer_of_item(item)


def _step_of_item(item: Record, folder: str) -> Step:
    match item["type"]:
        case "command_execution" | "CommandExecution":
            return step_of("codex", "Bash", {"command": item["command"]}, folder)
        case "file_change":
            edits = [(string(change, "path"), None) for change in item["changes"]]
            return Step(tool="apply_patch", edits=edits)
        case "FileChange":
            changes = item["changes"].items()
            return Step(tool="apply_patch", edits=[(path, _added(c)) for path, c in changes])
        case "mcp_tool_call":
            return Step(tool=f"mcp__{item['server']}__{item['tool']}")
        case "collab_tool_call" | "web_search":
            return Step(tool=text_of(item.get("tool")) or item["type"])
    raise ValueError(f"an item is of the unknown type `{item['type']}`")


def _added(change: Record) -> str:
    if change.get("type") == "add":
        return text_of(change.get("content"))
    lines = text_of(change.get("unified_diff")).splitlines(True)
    return "".join(line[1:] for line in lines if line[0] == "+" and not line.startswith("+++ "))


def _answer_of_item(item: Record) -> Answered:
    by_word = {"completed": 0, "failed": 1}.get(text_of(item.get("status")))
    status = status_in(item) if "command" in item else by_word
    output = text_of(item.get("aggregated_output"))
    return Answered(item["id"], status, output, denied=item.get("status") == "declined")
