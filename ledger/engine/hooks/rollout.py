"""What Codex tells only its rollout: where a command runs, and how it ended."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

#: A call's records lie at the end, behind at most the output of those that ran beside it.
_TAILS = (2**16, 2**22)


def folder(path: str, call: str) -> str | None:
    for payload in _payloads(path, call):
        try:
            if payload.get("call_id") == call and "arguments" in payload:
                return str(json.loads(payload["arguments"]).get("workdir") or "")
        except (ValueError, TypeError, AttributeError):
            break
    return None


def status(path: str, call: str) -> int | None:
    for payload in _payloads(path, call):
        item = payload.get("item")
        if isinstance(item, dict) and item.get("id") == call and "exit_code" in item:
            return item["exit_code"] if isinstance(item["exit_code"], int) else None
    return None


def _payloads(path: str, call: str) -> Iterator[dict[str, Any]]:
    """The records that mention a call, latest first."""
    mention = json.dumps(call).encode()
    for size in _TAILS if os.path.isfile(path) else ():  # noqa: PTH113
        with open(path, "rb") as file:  # noqa: PTH123
            file.seek(max(0, file.seek(0, os.SEEK_END) - size))
            tail = file.read()
        end = len(tail)
        while (at := tail.rfind(mention, 0, end)) >= 0:
            end = tail.rfind(b"\n", 0, at) + 1
            try:
                payload = json.loads(tail[end:].partition(b"\n")[0])["payload"]
            except (ValueError, LookupError, TypeError):
                continue  # Cut off by our window, or still being written.
            if isinstance(payload, dict):
                yield payload
