"""The Anthropic and OpenAI SDKs as runners. They retry rate limits and server faults themselves.

Their time limits are on each read, which a server that drips never meets. So we use their
asynchronous clients, whose calls can be cancelled whole.
"""

import asyncio
import json
import os
from collections.abc import Callable, Coroutine
from importlib import import_module
from typing import Any

from ledger.engine.base.errors import Refusal
from ledger.runners.calls import Call, Reply, Runner
from ledger.runners.programs import MAX_OUTPUT_BYTES
from ledger.runners.usage import total

_MAX_ANSWER_TOKENS = 16_000
#: How the two APIs, and the servers that copy them, say that an answer is whole.
_WHOLE = (None, "stop", "end_turn", "stop_sequence", "eos", "eos_token")


class _TooLarge(Exception):
    pass


def anthropic_runner(name: str, timeout: float, base_url: str | None) -> Runner:
    sdk = _sdk("anthropic")
    options: dict[str, Any] = {"base_url": base_url, "timeout": timeout}
    found = sdk.AsyncAnthropic(**options)
    if not (found.api_key or found.auth_token or found.credentials):
        options["api_key"] = _no_key("ANTHROPIC_API_KEY", base_url)
    _ = found.messages  # Imported on first use, which should not count against a call's time.

    async def run(call: Call) -> Reply:
        request = _request(name, call) | {"max_tokens": _MAX_ANSWER_TOKENS}
        if call.schema:
            schema = sdk.transform_schema(dict(call.schema))
            request["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        async with sdk.AsyncAnthropic(**options) as client:
            message = await _ask(client.messages, request)
        tokens = total(message.get("usage"), "input_tokens", "output_tokens")
        return Reply(_text(message["content"]), _stopped_early(message.get("stop_reason")), tokens)

    return _guarded(run, sdk, timeout)


def openai_runner(name: str, timeout: float, base_url: str | None) -> Runner:
    sdk = _sdk("openai")
    key = os.environ.get("OPENAI_API_KEY") or _no_key("OPENAI_API_KEY", base_url)
    _ = sdk.AsyncOpenAI(api_key=key).chat.completions  # Imported now, and not in a call's time.

    async def run(call: Call) -> Reply:
        request = _request(name, call)
        if call.schema:
            schema = {"name": "answer", "schema": call.schema, "strict": True}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        async with sdk.AsyncOpenAI(api_key=key, base_url=base_url, timeout=timeout) as client:
            completion = await _ask(client.chat.completions, request)
        choice = completion["choices"][0]
        error = _stopped_early(choice.get("finish_reason"))
        if refusal := choice["message"].get("refusal"):
            error = f"the model refused: {refusal}"
        tokens = total(completion.get("usage"), "total_tokens")
        return Reply(_text(choice["message"].get("content") or ""), error, tokens)

    return _guarded(run, sdk, timeout)


def _sdk(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        hint = f"pip install 'judgment-ledger[{name}]'"
        raise Refusal(f"`{name}:` needs the {name} package", hint) from None


def _no_key(variable: str, base_url: str | None) -> str:
    """A placeholder key for a local server, since the SDKs insist on sending one."""
    if base_url:
        return "none"
    raise Refusal(f"{variable} is not set", "set it, or pass --base-url for a server of your own")


def _request(name: str, call: Call) -> dict[str, Any]:
    return {"model": name, "messages": [{"role": "user", "content": call.prompt}]}


async def _ask(endpoint: Any, request: dict[str, Any]) -> Any:
    """The JSON that the server sends, read only up to the limit."""
    body = bytearray()
    async with endpoint.with_streaming_response.create(**request) as response:
        async for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_OUTPUT_BYTES:
                raise _TooLarge
    return json.loads(body)


def _text(content: Any) -> str:
    """The answer in a message, without the reasoning that some servers put before it."""
    parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
    text = "".join(part["text"] for part in parts if part["type"] == "text")
    return text.partition("</think>")[2].lstrip() if text.lstrip().startswith("<think>") else text


def _stopped_early(reason: object) -> str | None:
    return None if reason in _WHOLE else f"the model stopped early: {reason}"


def _guarded(run: Callable[[Call], Coroutine[Any, Any, Reply]], sdk: Any, timeout: float) -> Runner:
    def guarded(call: Call) -> Reply:
        try:
            return asyncio.run(asyncio.wait_for(run(call), timeout))
        except (TimeoutError, sdk.APITimeoutError):
            return Reply(error=f"timed out after {timeout:g} s")
        except _TooLarge:
            return Reply(error=f"the server sent more than {MAX_OUTPUT_BYTES // 2**20} MB")
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
            return Reply(error="the server's reply is not in this API's format")
        except Exception as error:  # A body that breaks off raises the HTTP library's own errors.
            return Reply(error=str(error) or type(error).__name__)

    return guarded
