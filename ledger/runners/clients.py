"""Agent clients as runners: `claude -p` and `codex exec`, each call in a session of its own."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ledger.runners.calls import Call, Reply, Runner
from ledger.runners.codex_config import isolated
from ledger.runners.programs import find_program, run_program
from ledger.runners.usage import amount, total

_CLAUDE_TOKENS = (
    "input_tokens",
    "cache_creation_input_tokens",
    "cache_read_input_tokens",
    "output_tokens",
)
_MODEL_TOKENS = ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens")
#: None of the user's skills, instructions, hooks or MCP servers.
_CLAUDE_ALONE = ("--safe-mode", "--strict-mcp-config")
#: `acceptEdits` alone would deny a skill its scripts.
_SCRIPTS = (
    *(f"Bash({program} *scripts/*)" for program in ("python3", "python", "bash", "sh", "node")),
    "Bash(*scripts/gate.py *)",
    "Bash(skills/*)",
)
_WRITER = ("--permission-mode", "acceptEdits", "--allowedTools", *_SCRIPTS)
# Codex counts its cached tokens among the input.
_CODEX_TOKENS = ("input_tokens", "output_tokens")


def claude_runner(name: str, timeout: float) -> Runner:
    program = find_program("claude")

    def run(call: Call) -> Reply:
        # Only the stream shows the steps, and only a client with a folder takes any.
        form = ["stream-json", "--verbose"] if call.folder else ["json"]
        argv = [program, "-p", "--output-format", *form, "--model", name, *_CLAUDE_ALONE]
        if call.schema:
            argv += ["--json-schema", json.dumps(call.schema)]
        argv += _WRITER if call.folder else ("--tools", "")
        with TemporaryDirectory() as empty:
            done = run_program(argv, call.prompt, call.folder or Path(empty), timeout)
        return replace(_claude_reply(done), transcript=done.text if call.folder else None)

    return run


def codex_runner(name: str, timeout: float) -> Runner:
    program = find_program("codex")
    options, secrets = isolated()

    def run(call: Call) -> Reply:
        argv = [program, "exec", "--json", "--ephemeral", "--skip-git-repo-check", "--model", name]
        argv += [*options, "-s", "workspace-write" if call.folder else "read-only"]
        with TemporaryDirectory() as empty:
            if call.schema:
                schema = Path(empty, "schema.json")
                schema.write_text(json.dumps(call.schema), encoding="utf-8")
                argv += ["--output-schema", str(schema)]
            folder = call.folder or Path(empty)
            done = run_program([*argv, "-"], call.prompt, folder, timeout, secrets)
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
    elif result.get("stop_reason") in ("max_tokens", "refusal"):
        error = f"the model stopped early: {result['stop_reason']}"
    elif denied := _denied_script(result):
        error = f"claude was not allowed to run the skill's script: {denied}"
    elif result.get("structured_output") is not None:
        text = json.dumps(result["structured_output"], ensure_ascii=False)
    return Reply(text, error, _claude_tokens(result), amount(result.get("total_cost_usd")))


def _denied_script(result: dict[str, Any]) -> str | None:
    denials = result.get("permission_denials")
    for denial in denials if isinstance(denials, list) else ():
        match denial:
            case {"tool_input": {"command": str(command)}} if "scripts/" in command:
                return command
    return None


def _claude_tokens(result: dict[str, Any]) -> int | None:
    """The tokens of every model that worked. `usage` leaves out those of subagents."""
    models = result.get("modelUsage")
    each = models.values() if isinstance(models, dict) else ()
    whole = sum(total(usage, *_MODEL_TOKENS) or 0 for usage in each)
    return whole or total(result.get("usage"), *_CLAUDE_TOKENS)


def _codex_reply(done: Reply) -> Reply:
    text, ending = "", None
    for event in events_in(done.text):
        match event:
            case {"type": "turn.failed", "error": {"message": cause} | cause}:
                return Reply(error=f"codex failed: {cause}")
            case {"type": "item.completed", "item": {"type": "agent_message", "text": str(said)}}:
                text = said
            case {"type": "turn.completed"}:
                ending = event
    if ending is None:
        return Reply(error=done.error or "codex did not complete its turn")
    return Reply(text, done.error, total(ending.get("usage"), *_CODEX_TOKENS))
