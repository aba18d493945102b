"""Reading an event and printing the reply. Whatever goes wrong, the step goes on."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path

from .history import History
from .hosts import HOSTS, HookEvent, Reply
from .root import installed_in
from .session import Session

#: In a home: what hooks need of the contract, in a form that is quick to read.
PLAN = "contract/enforced.json"
MAX_EVENT_BYTES = 32 * 2**20


def main(argv: list[str], home: Path, state: str) -> int:
    if len(argv) != 1 or argv[0] not in HOSTS:
        asked = argv[:1] in (["-h"], ["--help"])
        usage = f"usage: gate.py hook {{{','.join(HOSTS)}}} < EVENT.json"
        usage += "".join(f"\n  {name}: {host.sample()}" for name, host in HOSTS.items())
        print(usage, file=sys.stdout if asked else sys.stderr)
        return 0 if asked else 1  # To a host, exit 2 would mean that the step is denied.
    data = sys.stdin.buffer.read(MAX_EVENT_BYTES + 1)
    while sys.stdin.buffer.read(2**20):
        pass
    if answer := respond(argv[0], data, home, state):
        print(json.dumps(answer))
    return 0


def respond(name: str, data: bytes, home: Path, state: str) -> dict[str, object]:
    """A host's reply to an event. It is empty where there is nothing to say, and never approves."""
    host, reply, kind = HOSTS[name], Reply(), ""
    try:
        fields = _parsed(data)
        if name == "claude" and "turn_id" in fields and "PLUGIN_ROOT" in os.environ:
            host = HOSTS["codex"]  # It runs the hooks of plugins that were built for Claude Code.
        event = HookEvent(host, fields)
        kind = event.name
        if (home / PLAN).exists():
            plan = json.loads((home / PLAN).read_bytes())
            owner = f"{plan['family']}/{host.name}/{installed_in(home)}"
            with History(state, owner, event.session) as history:
                session = Session(plan, home, event, history, reply)
                session.take()
            session.check_edits()
    except Exception as error:
        why = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        if host.events.get(kind) == "stop":
            reply.refusals.clear()  # Unless that is remembered, it could be sent back for ever.
        reply.to_user.append(f"this step is unchecked by {home.name}: {why}")
    return host.render(kind, reply)


def _parsed(data: bytes) -> dict[str, object]:
    if len(data) > MAX_EVENT_BYTES:
        raise ValueError(f"the event is over the limit of {MAX_EVENT_BYTES // 2**20} MB")
    try:
        fields = json.loads(data.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        raise ValueError("the event is cut off, or is not JSON") from None
    if not isinstance(fields, dict):
        raise ValueError("the event is not a JSON object")
    return fields
