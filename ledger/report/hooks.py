"""What `install --hooks` says: what is enforced and from when, and what the user must still do."""

import shlex
from collections.abc import Iterator, Sequence

from ledger.engine.base.contract import GATE
from ledger.engine.base.terminal import counted, printable
from ledger.engine.hooks.hosts import HOSTS
from ledger.workspace.installing.enforcing import Hooks

_MOST_NAMES = 30


def render_hooks(installed: Sequence[Hooks]) -> str:
    lines = [line for hooks in installed for line in _enforced(hooks)]
    to_do = dict.fromkeys(step for hooks in installed for step in hooks.to_do)
    return "\n".join(map(printable, [*lines, "Still to do:", *(f"  {step}" for step in to_do)]))


def _enforced(hooks: Hooks) -> Iterator[str]:
    plan, waiting = hooks.plan, hooks.waiting
    yield f"Put the hooks of {plan.family} in {hooks.site.path.as_posix()}."
    if always := [id for id in plan.ids if id not in waiting]:
        yield f"  From the start of a session: {_names(always)}"
    by_skills: dict[tuple[str, ...], list[str]] = {}
    for id, skills in waiting.items():
        by_skills.setdefault(tuple(skills), []).append(id)
    for skills, ids in by_skills.items():
        yield f"  Only once the agent has loaded {_names(skills, ' or ')}: {_names(ids)}"
    if plan.reviewed:
        yield f"  An agent that skips the review is sent back in: {_names(list(plan.reviewed))}"
    if hooks.left_out:
        count = counted(len(hooks.left_out), "rule")
        yield f"  Not run on edits: {count} about text with no `files`, or needing an original"
    if hooks.dropped:
        yield f"  No longer enforced: {_names(hooks.dropped)}"
    if any(action.rule.id not in waiting for action in plan.actions):
        host, gate = HOSTS[hooks.site.host.name], shlex.quote((hooks.home / GATE).as_posix())
        yield f"  To try a command: echo '{host.sample()}' | python3 {gate} hook {host.name}"


def _names(names: Sequence[str], between: str = ", ") -> str:
    more = len(names) - _MOST_NAMES
    return between.join(names[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")
