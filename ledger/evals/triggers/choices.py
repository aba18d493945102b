"""Asking a model which skills it would load. No answer is an error, never an empty choice."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ledger.diagnostics import listed
from ledger.engine.base.files import SKILL_FILE, sha256
from ledger.engine.review.replies import object_in, object_schema
from ledger.evals.triggers.catalogue import Catalogue
from ledger.runners import Awaited, Call, Model, Reply, Runner, Session
from ledger.runners.clients import events_in
from ledger.runners.programs import find_program, run_program
from ledger.runners.usage import amount

_PROMPT = """\
You are an agent that can load these skills:

{listing}

A user writes:

<message>
{query}
</message>

Do not answer the user. Say which skills you would load first, the best first; often that is none.
Reply with JSON alone: {{"skills": ["NAME"]}} or {{"skills": []}}
"""
_ANSWER = object_schema({"skills": {"type": "array", "items": {"type": "string"}}})
#: The project's skills and none of the user's, and only the first turns of the task itself.
_ALONE = ("--setting-sources", "project", "--strict-mcp-config", "--max-turns", "5")


@dataclass(frozen=True)
class SkillChoice:
    skills: tuple[str, ...] = ()
    error: str | None = None
    awaited: Awaited | None = None


def calls_for(model: Model, catalogue: Catalogue, texts: Sequence[str]) -> dict[str, Call]:
    """A call for each distinct text. Claude Code gets it as typed, and finds the skills itself."""
    listing = catalogue.listing
    if model.kind == "claude":
        installed = sha256(listing.encode(errors="replace"))
        return {text: Call(installed, text) for text in texts}
    return {text: Call("", _PROMPT.format(listing=listing, query=text), _ANSWER) for text in texts}


def calls_needed(
    session: Session, model: Model, catalogues: Sequence[Catalogue], texts: Sequence[str]
) -> int:
    """How many distinct calls have no answer in the run folder."""
    calls = (call for each in catalogues for call in calls_for(model, each, texts).values())
    return len({(call.id, call.prompt) for call in calls if not session.kept(model, call)})


def choose(
    session: Session, model: Model, catalogue: Catalogue, texts: Sequence[str]
) -> dict[str, SkillChoice]:
    calls = calls_for(model, catalogue, texts)
    runner = _host_runner(model, catalogue, session.timeout) if model.kind == "claude" else None
    names = {name.casefold(): name for name in catalogue.offers}
    return session.read_answers(model, calls, lambda _, reply: _choice(reply, names), runner)


def _choice(reply: Reply, names: dict[str, str]) -> SkillChoice:
    if reply.error:
        return SkillChoice(error=reply.error, awaited=reply.awaited)
    answer = object_in(reply.verbatim)
    said = answer.get("skills", answer.get("skill", reply.verbatim))
    words = said if isinstance(said, list) else [said]
    folded = dict.fromkeys(str(word).strip("`\"'. \r\n").casefold() for word in words)
    if folded.keys() <= {*names, "none", "null", "[]"}:
        return SkillChoice(tuple(names[word] for word in folded if word in names))
    return SkillChoice(error=f"the answer is no choice among the skills: {reply.text.strip()[:80]}")


def _host_runner(model: Model, catalogue: Catalogue, timeout: float) -> Runner:
    argv = [find_program("claude"), "-p", "--output-format", "stream-json", "--verbose"]
    argv += ["--model", model.name, *_ALONE]

    def run(call: Call) -> Reply:
        with TemporaryDirectory() as project:
            for name, offer in catalogue.offers.items():
                folder = Path(project, ".claude/skills", re.sub(r"[^\w-]", "-", name))
                folder.mkdir(parents=True, exist_ok=True)
                (folder / SKILL_FILE).write_bytes(offer.text.encode())
            return _observed(run_program(argv, call.prompt, Path(project), timeout), catalogue)

    return run


def _observed(done: Reply, catalogue: Catalogue) -> Reply:
    """The skills that Claude Code loaded. That it loaded none counts only in a finished stream."""
    events = events_in(done.text)
    init = next((event for event in events if event.get("subtype") == "init"), None)
    if init is None:
        return Reply(error=done.error or "claude printed no `init` event")
    offered = init.get("skills") or init.get("slash_commands")
    offered = offered if isinstance(offered, list) else []
    known = {_bare(skill.get("name") if isinstance(skill, dict) else skill) for skill in offered}
    expected = (name for name, offer in catalogue.offers.items() if offer.user_invocable)
    if unseen := [name for name in expected if name not in known]:
        return Reply(error=f"claude did not list {listed(unseen[:3])} among its skills")
    fired = [name for name in _skill_calls(events) if name in catalogue.offers]
    result = {str(event.get("type")): event for event in events}.get("result", {})
    failed = result.get("is_error") or result.get("subtype", "success") != "success"
    out_of_turns = result.get("subtype") == "error_max_turns"
    if not (fired or out_of_turns) and (done.error or failed or not result):
        cause = result.get("result") or result.get("subtype") or "its stream has no result"
        return Reply(error=done.error or f"claude failed: {cause}")
    return Reply(json.dumps({"skills": fired}), cost=amount(result.get("total_cost_usd")))


def _skill_calls(events: Sequence[dict[str, Any]]) -> Iterator[str]:
    for event in events:
        match event:
            case {"message": {"content": [*blocks]}}:
                for block in blocks:
                    match block:
                        case {"type": "tool_use", "name": "Skill", "input": {**given}}:
                            yield _bare(given.get("skill") or given.get("command"))


def _bare(name: object) -> str:
    """A skill's own name, from `/name` or `plugin:name`."""
    return str(name).rpartition(":")[2].lstrip("/")
