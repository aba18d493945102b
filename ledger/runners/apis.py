"""The Anthropic and OpenAI SDKs as runners. They retry rate limits and server faults themselves."""

import os
from importlib import import_module
from typing import Any

from ledger.engine.base.errors import Refusal
from ledger.runners.calls import Call, Reply, Runner

_MAX_ANSWER_TOKENS = 16_000


def anthropic_runner(name: str, timeout: float, base_url: str | None) -> Runner:
    sdk = _sdk("anthropic")
    client = sdk.Anthropic(base_url=base_url, timeout=timeout)
    if not (client.api_key or client.auth_token or client.credentials):
        client = client.with_options(api_key=_no_key("ANTHROPIC_API_KEY", base_url))

    def run(call: Call) -> Reply:
        request = _request(name, call) | {"max_tokens": _MAX_ANSWER_TOKENS}
        if call.schema:
            schema = sdk.transform_schema(dict(call.schema))
            request["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        message = client.messages.create(**request)
        text = "".join(block.text for block in message.content if block.type == "text")
        tokens = message.usage and message.usage.input_tokens + message.usage.output_tokens
        return Reply(text, _stopped_early(message.stop_reason, "end_turn", "stop_sequence"), tokens)

    return _guarded(run, sdk, timeout)


def openai_runner(name: str, timeout: float, base_url: str | None) -> Runner:
    sdk = _sdk("openai")
    key = os.environ.get("OPENAI_API_KEY") or _no_key("OPENAI_API_KEY", base_url)
    client = sdk.OpenAI(api_key=key, base_url=base_url, timeout=timeout)

    def run(call: Call) -> Reply:
        request = _request(name, call)
        if call.schema:
            schema = {"name": "answer", "schema": call.schema}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        completion = client.chat.completions.create(**request)
        choice = completion.choices[0]
        error = _stopped_early(choice.finish_reason, "stop")
        if choice.message.refusal:
            error = f"the model refused: {choice.message.refusal}"
        tokens = completion.usage and completion.usage.total_tokens
        text = choice.message.content or ""
        if not isinstance(text, str):  # Some compatible servers answer in parts.
            text = "".join(part["text"] for part in text if part["type"] == "text")
        return Reply(text, error, tokens)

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


def _stopped_early(reason: str | None, *normal: str) -> str | None:
    return None if reason is None or reason in normal else f"the model stopped early: {reason}"


def _guarded(run: Runner, sdk: Any, timeout: float) -> Runner:
    def guarded(call: Call) -> Reply:
        try:
            return run(call)
        except sdk.APITimeoutError:
            return Reply(error=f"timed out after {timeout:g} s")
        except sdk.APIError as error:
            return Reply(error=str(error))
        except (AttributeError, LookupError, TypeError, ValueError):
            # The SDKs do not validate what a server sends: a proxy's page arrives as a string.
            return Reply(error="the server's reply is not in this API's format")

    return guarded
