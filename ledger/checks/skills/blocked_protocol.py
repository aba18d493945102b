import re
from collections.abc import Iterator

from ledger.checks.analysis.origins import at_field, fields_of
from ledger.checks.registry import check
from ledger.diagnostics import listed
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.model.skill import Skill

#: What a protocol needs, and how an entry that allows it looks.
_TOOLS = {
    "Bash(python3 *)": re.compile(r"\bBash(?:(?![\w(])|\((?:\*|python(?:3|\*)))"),
    "Read": re.compile(r"\bRead\b"),
    "Write": re.compile(r"\bWrite\b"),
    "Agent": re.compile(r"\b(?:Agent|Task)\b"),
}


@check("warning")
def blocked_protocol(skills: tuple[Skill, ...]) -> Iterator[Finding]:
    """A gated role's `allowed-tools` leaves out what its own protocol needs.

    The protocol runs `python3`, reads and writes files, and at a tier with passes starts an
    agent for each brief. A host then asks for leave at each such step, or refuses it.
    """
    lacking: dict[Span, set[str]] = {}
    for skill in skills:
        page, package = skill.main, skill.package
        if not (page and package and package.role.gated):
            continue
        if allowed := fields_of(page.shipped).get("allowed-tools"):
            needs = list(_TOOLS) if package.role.spec.mode else ["Bash(python3 *)"]
            missing = {tool for tool in needs if not _TOOLS[tool].search(allowed.span.text)}
            span = at_field(page, "allowed-tools", Finding(allowed.span, "")).span
            lacking.setdefault(span, set()).update(
                missing if package.tier.spec.passes else missing - {"Agent"}
            )
    for span, missing in lacking.items():
        if tools := [tool for tool in _TOOLS if tool in missing]:
            message = f"`allowed-tools` leaves out {listed(tools)}, which the role's protocol needs"
            yield Finding(span, message, "add what is missing, or remove `allowed-tools`")
