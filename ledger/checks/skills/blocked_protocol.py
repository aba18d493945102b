"""Permissions that keep a role from following its own protocol."""

import re
from collections.abc import Iterator

from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.diagnostics import listed
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span

#: What a protocol needs, and how an entry that allows it looks.
_TOOLS = {
    "Bash(python3 *)": re.compile(r"\bBash(?:(?![\w(])|\((?:\*|python(?:3|\*)))"),
    "Read": re.compile(r"\bRead\b"),
    "Write": re.compile(r"\bWrite\b"),
    "Agent": re.compile(r"\b(?:Agent|Task)\b"),
}


@check("warning")
def blocked_protocol(index: Index) -> Iterator[Finding]:
    """A gated role's `allowed-tools` leaves out what its own protocol needs.

    The protocol runs `python3`, reads and writes files, and at a tier with passes starts an
    agent for each brief. A host then asks for permission at each such step, or refuses it.
    """
    lacking: dict[Span, set[str]] = {}
    for file in index:
        package = file.skill.package
        if not (file.type == "skill" and package and package.role.gated):
            continue
        if allowed := file.fields.get("allowed-tools"):
            needs = list(_TOOLS) if package.role.spec.mode else ["Bash(python3 *)"]
            missing = {tool for tool in needs if not _TOOLS[tool].search(allowed.span.text)}
            span = file.placed(Finding(allowed.span, "")).span
            lacking.setdefault(span, set()).update(
                missing if package.tier.spec.passes else missing - {"Agent"}
            )
    for span, missing in lacking.items():
        if tools := [tool for tool in _TOOLS if tool in missing]:
            message = f"`allowed-tools` leaves out {listed(tools)}, which the role's protocol needs"
            yield Finding(span, message, "add what is missing, or remove `allowed-tools`")
