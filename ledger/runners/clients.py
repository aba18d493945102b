"""Agent clients as runners: `claude -p` and `codex exec`, each call in a session of its own."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ledger.runners.calls import Call, Reply, Runner
from ledger.runners.programs import find_program, run_program

_CLAUDE_TOKENS = (
    "input_tokens",
    "cache_creation_input_tokens",
    "cache_read_input_tokens",
    "output_tokens",
)
# Codex counts its cached tokens among the input.
_CODEX_TOKENS = ("input_tokens", "output_tokens")


def claude_runner(name: str, timeout: float) -> Runner:
    program = find_program("claude")

    def run(call: Call) -> Reply:
        # Only the stream shows the steps, and only a client with a folder takes any.
        form = ["stream-json", "--verbose"] if call.folder else ["json"]
        argv = [program, "-p", "--output-format", *form, "--model", name]
        if call.schema:
            argv += ["--json-schema", json.dumps(call.schema)]
        argv += ["--permission-mode", "acceptEdits"] if call.folder else ["--tools", ""]
        with TemporaryDirectory() as empty:
            done = run_program(argv, call.prompt, call.folder or Path(empty), timeout)
        return replace(_claude_reply(done), transcript=done.text if call.folder else None)

    return run


def codex_runner(name: str, timeout: float) -> Runner:
    program = find_program("codex")

    def run(call: Call) -> Reply:
        argv = [program, "exec", "--json", "--ephemeral", "--skip-git-repo-check", "--model", name]
        argv += ["-s", "workspace-write" if call.folder else "read-only"]
        with TemporaryDirectory() as empty:
            if call.schema:
                schema = Path(empty, "schema.json")
                schema.write_text(json.dumps(call.schema), encoding="utf-8")
                argv += ["--output-schema", str(schema)]
            done = run_program([*argv, "-"], call.prompt, call.folder or Path(empty), timeout)
        return replace(_codex_reply(done), transcript=done.text if call.folder else None)

    return run


def events_in(output: str) -> list[dict[str, Any]]:
    """The objects in a client's output, be it one value, a list or JSON Lines among notices."""
    values = list(_parsed([output])) or list(_parsed(output.split("\n")))
    events = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [event for event in events if isinstance(event, dict)]


def _parsed(texts: list[str]) -> Iterator[object]:
    for text in texts:
        with suppress(ValueError, RecursionError):
            yield json.loads(text)


def _claude_reply(done: Reply) -> Reply:
    results = [e for e in events_in(done.text) if e.get("type", "result") == "result"]
    if not results:
        return Reply(error=done.error or "claude printed no result")
    result = results[-1]
    text, error = str(result.get("result") or ""), done.error
    if result.get("is_error") or result.get("subtype", "success") != "success":
        error = f"claude failed: {text or result.get('subtype')}"
    elif result.get("stop_reason") in {"max_tokens", "refusal"}:
        error = f"the model stopped early: {result['stop_reason']}"
    elif result.get("structured_output") is not None:
        text = json.dumps(result["structured_output"], ensure_ascii=False)
    return Reply(text, error, _tokens(result, _CLAUDE_TOKENS), result.get("total_cost_usd"))


def _codex_reply(done: Reply) -> Reply:
    events = events_in(done.text)
    last = {event.get("type"): event for event in events}
    if "turn.failed" in last:
        return Reply(error=f"codex failed: {last['turn.failed'].get('error', {}).get('message')}")
    if "turn.completed" not in last:
        return Reply(error=done.error or "codex did not complete its turn")
    items = (event.get("item", {}) for event in events if event.get("type") == "item.completed")
    messages = [item.get("text", "") for item in items if item.get("type") == "agent_message"]
    tokens = _tokens(last["turn.completed"], _CODEX_TOKENS)
    return Reply(messages[-1] if messages else "", done.error, tokens)


def _tokens(event: dict[str, Any], names: tuple[str, ...]) -> int | None:
    usage = event.get("usage")
    return sum(usage.get(name) or 0 for name in names) if usage else None
