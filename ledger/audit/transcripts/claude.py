"""Claude Code's session files and `stream-json`, which hold the same messages."""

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
    StreamReader,
    string,
    taken,
    text_of,
    unknown_version,
)
from ledger.engine.steps.hosts import claude_status, step_of
from ledger.engine.steps.paths import ANY_ROOT
from ledger.engine.steps.step import Step

_LATEST_MAJOR = 2
_WITHOUT_MESSAGES = ("summary", "file-history-snapshot", "queue-operation")
_DENIED = re.compile(
    r"PreToolUse|blocked by (a )?hook|user doesn't want to|^Permission (to|for) .*denied|"
    r"requested permissions|requires? approval|^\[Request interrupted"
)
_TYPED = re.compile(r"<command-name>/?([^<\s]+)</command-name>")
_LISTED = re.compile(r"^- (\S+?):?(?: |$)", re.MULTILINE)


class ClaudeSession(Reader):
    def __init__(self) -> None:
        super().__init__()
        self._is_open = False
        self._folder = ""
        #: The arguments of each shell call that awaits its result.
        self._commands: dict[str, Record] = {}
        #: What the user typed after `/`. It is a skill unless the host answers it by itself.
        self._typed: str | None = None

    @staticmethod
    def claims(record: Record) -> bool:
        is_message = record.get("type") in ("user", "assistant") and "message" in record
        return is_message or record.get("type") in _WITHOUT_MESSAGES

    def read(self, record: Record) -> Iterator[Entry]:
        kind = record.get("type")
        if kind == "attachment" and record["attachment"].get("type") == "skill_listing":
            yield Offered(_LISTED.findall(text_of(record["attachment"].get("content"))))
        if kind not in ("user", "assistant"):
            if isinstance(message := record.get("message"), dict) and "content" in message:
                yield Gap(f"a message is of the unknown type `{kind}`")
            return
        self._folder = text_of(record.get("cwd")) or self._folder
        if not self._is_open:
            yield from self.opened(record, record.get("version"))
        content = record["message"]["content"]
        is_subagent = record.get("isSidechain") or record.get("parent_tool_use_id")
        turn = self.turn
        for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            if kind == "assistant":
                yield from self._from_agent(block)
            elif block["type"] == "tool_result":
                yield self._result(block)
            elif not is_subagent:
                yield from self._to_agent(text_of(block), record)
        if is_subagent:
            self.turn = turn

    def opened(self, record: Record, version: object) -> Iterator[Entry]:
        self._is_open, self._folder = True, text_of(record.get("cwd"))
        yield Opened(text_of(record.get("session_id")), self._folder or ANY_ROOT)
        yield from unknown_version("Claude Code", version, _LATEST_MAJOR)

    def _from_agent(self, block: Record) -> Iterator[Entry]:
        yield from self._typed_skill()
        self.turn = "said" if block["type"] == "text" else "working"
        if block["type"] == "tool_use":
            step = step_of("claude", string(block, "name"), block["input"], self._folder)
            if step.run:
                self._commands[string(block, "id")] = block["input"]
            yield Called(string(block, "id"), step)
        elif "input" in block and not block["type"].endswith("_tool_use"):
            yield Gap(f"a call is of the unknown type `{block['type']}`")

    def _result(self, block: Record) -> Answered:
        id, output = string(block, "tool_use_id"), text_of(block.get("content"))
        arguments, is_error = self._commands.pop(id, None), bool(block.get("is_error"))
        head = output.removeprefix("Error: ")[:300] if is_error else ""
        never_ran = arguments is not None and head.startswith("<tool_use_error>")
        denied = never_ran or (not head.startswith("Exit code") and bool(_DENIED.search(head)))
        return Answered(id, claude_status(arguments, output, is_error=is_error), output, denied)

    def _to_agent(self, text: str, record: Record) -> Iterator[Entry]:
        if text.startswith("Stop hook feedback"):
            yield from self.prompted(by_hook=True)
        elif record.get("isMeta") or record.get("isSynthetic"):
            yield from self._typed_skill()
        elif not record.get("isCompactSummary"):
            if text.startswith("[Request interrupted"):
                self.turn = "over"
            yield from self.prompted()
            self._typed = typed[1] if (typed := _TYPED.search(text)) else None

    def _typed_skill(self) -> Iterator[Entry]:
        name, self._typed = self._typed, None
        if name:
            yield from taken(Step(skill=name))


class ClaudeStream(StreamReader, ClaudeSession):
    @staticmethod
    def claims(record: Record) -> bool:
        is_start = record.get("type") == "system" and "session_id" in record
        is_message = ClaudeSession.claims(record) and "parent_tool_use_id" in record
        return (is_start or is_message) and "sessionId" not in record

    def read(self, record: Record) -> Iterator[Entry]:
        if (record.get("type"), record.get("subtype")) == ("system", "init"):
            yield from self.finish()
            yield from self.opened(record, record.get("claude_code_version"))
            yield Offered([name for name in record.get("skills", ()) if isinstance(name, str)])
            self.turn = "working"
        elif record.get("type") == "result":
            yield from self.ended(succeeded=record.get("subtype", "success") == "success")
        else:
            yield from super().read(record)
            self.turn = "working" if self.turn == "over" and "message" in record else self.turn
