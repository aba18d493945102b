"""The frontmatter of subagents, commands and rule files, as their hosts read it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ledger.checks.analysis.hooks import unknown_event
from ledger.checks.files import CLAUDE, AgentFile
from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.findings import Finding
from ledger.loader.outline import FRONTMATTER_OPENING
from ledger.loader.values import LIST, MAPPING, TEXT

_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_SKILL_CHOICES = {"effort": _EFFORTS, "context": ("fork",), "shell": ("bash", "powershell")}
_SUBAGENT_CHOICES = {
    "effort": _EFFORTS,
    "memory": ("user", "project", "local"),
    "isolation": ("worktree", "remote"),
    "permissionMode": (
        *("default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"),
    ),
}
#: Spellings that authors bring from one kind of file to another, with the one that is read.
_RESPELT = {
    ("subagent", CLAUDE): {
        **dict.fromkeys(["allowed-tools", "allowedTools", "allowed_tools"], "tools"),
        "disallowed-tools": "disallowedTools",
        "permission-mode": "permissionMode",
        "max-turns": "maxTurns",
    },
    ("command", CLAUDE): {
        **dict.fromkeys(["allowedTools", "allowed_tools"], "allowed-tools"),
        **dict.fromkeys(["argumentHint", "argument_hint"], "argument-hint"),
    },
    ("rule", "Cursor"): dict.fromkeys(["always_apply", "always-apply"], "alwaysApply"),
}
_TOOLS = ("Agent", "Bash", "Edit", "Glob", "Grep", "Read", "Skill", "WebFetch", "Write")
#: The form of the name of any tool that Claude Code has or may gain, or of a server's.
_TOOL = re.compile(r"[A-Z][A-Za-z]*|mcp__.*|\*")
_NOT_IN_PLUGINS = ("hooks", "mcpServers", "permissionMode")
#: The hosts' own manuals write these values without the quotes that YAML would need.
_LOOSE = re.compile(r"(?:globs|argument-hint|paths):|\s*- ")


def syntax_faults(file: AgentFile) -> Iterator[Finding]:
    is_needed = file.type == "subagent" and file.host == CLAUDE and not _in_plugin(file)
    if file.type == "rule" and file.host == "Cursor":
        if file.name.endswith(".md") and file.name != "RULE.md":
            message = "Cursor ignores a rule whose name does not end in `.mdc`"
            yield Finding(file.source.line_span(), message, "rename the file")
    elif not FRONTMATTER_OPENING.match(file.source.text):
        if is_needed and file.name.islower():
            message = f"there is no frontmatter, so {CLAUDE} does not load this as a subagent"
            help = "start the file with `---`, a `name`, a `description` and `---`, each on a line"
            yield Finding(file.source.line_span(), message, help, level="warning")
    elif file.frontmatter.fields is None:
        fault = file.frontmatter.faults[-1]
        if _LOOSE.match(file.source.line_span(fault.span.line).text) and not is_needed:
            return
        effect = "skips this subagent" if is_needed else "reads none of these fields"
        # Some versions put a value of one line in quotes themselves, and try again.
        if fault.help == "put it in quotes":
            message = f"{fault.message}; unless it repairs that, {file.host} {effect}"
            yield replace(fault, message=message, level="warning")
        else:
            yield replace(fault, message=f"{fault.message}, so {file.host} {effect}")


def field_faults(file: AgentFile) -> Iterator[Finding]:
    for key, meant in _RESPELT.get((file.type, file.host), {}).items():
        if key in file.fields and meant not in file.fields:
            message, at = f"{file.host} ignores `{key}` in a {file.type}", file.fields[key].key
            yield Finding(at, message, did_you_mean(meant), meant, level="warning")
    if file.type == "subagent" and file.host == CLAUDE and file.frontmatter.fields is not None:
        yield from _subagent_faults(file)
        yield from _no_usable_tool(file)
    is_copilots = file.type == "subagent" and file.host == "Copilot"
    if is_copilots and file.frontmatter.fields is not None and not file.field_text("description"):
        message = "Copilot on GitHub refuses an agent that has no `description`"
        yield Finding(file.source.line_span(), message, "say when work should be handed to it")
    if file.host not in ("", CLAUDE) or file.type == "rule":
        return
    yield from _unknown_values(file)
    if (hooks := file.fields.get("hooks")) and hooks.kind == MAPPING:
        faults = (unknown_event(name, event.key, CLAUDE) for name, event in hooks.parts.items())
        yield from (fault for fault in faults if fault and fault.replacement)


def _subagent_faults(file: AgentFile) -> Iterator[Finding]:
    top, name = file.source.line_span(), file.field_text("name")
    describe = "say when work should be handed to it"
    if _in_plugin(file):
        if not file.field_text("description"):
            message = f"with no `description`, {CLAUDE} cannot tell when to use this subagent"
            yield Finding(top, message, describe, level="warning")
        for key in filter(file.fields.__contains__, _NOT_IN_PLUGINS):
            message = f"{CLAUDE} ignores `{key}` in a plugin's subagent"
            yield Finding(file.fields[key].key, message, "delete it", level="warning")
    elif not name:
        yield Finding(top, f"{CLAUDE} skips a subagent that has no `name`", "add one")
    elif ":" in name or name.startswith("-"):
        message = f"{CLAUDE} skips a subagent whose name holds `:` or starts with `-`"
        yield Finding(file.fields["name"].span, message, "use lower-case letters and hyphens")
    elif not file.field_text("description"):
        yield Finding(top, f"{CLAUDE} skips a subagent that has no `description`", describe)


def _no_usable_tool(file: AgentFile) -> Iterator[Finding]:
    """A finding for a subagent whose tools all have another host's names, such as `read_file`."""
    if not (tools := file.fields.get("tools")) or tools.kind not in (TEXT, LIST):
        return
    said = " ".join(item.text for item in tools.parts.values() or [tools])
    names = re.findall(r"[\w*/.-]+", said) if tools.parts or tools.kind == TEXT else []
    if names and not any(map(_TOOL.fullmatch, names)):
        message = f"{CLAUDE} knows none of these `tools`, and refuses to start the subagent"
        meant = nearest(names[0].capitalize(), _TOOLS)
        yield Finding(tools.span, message, did_you_mean(meant, "use its names, such as `Read`"))


def _unknown_values(file: AgentFile) -> Iterator[Finding]:
    for key, choices in (_SUBAGENT_CHOICES if file.type == "subagent" else _SKILL_CHOICES).items():
        value = file.fields.get(key)
        if value and value.kind == TEXT and value.text not in (*choices, "inherit", "inline"):
            meant = nearest(value.text, choices)
            help = did_you_mean(meant, f"write {listed(choices, 'or')}")
            message = f"{CLAUDE} knows no `{key}` called `{value.text}`"
            yield Finding(value.span, message, help, meant, level="warning")


def _in_plugin(file: AgentFile) -> bool:
    return bool(file.location and file.location.plugin)
