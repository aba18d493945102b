"""Hook settings as each host reads them: their events, their shape and the scripts they run."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from ledger.checks.files import CLAUDE, AgentFile
from ledger.diagnostics import did_you_mean, listed
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.loader.values import LIST, MAPPING, NUMBER, TEXT, Value

_EVENT_NAMES = {
    CLAUDE: """SessionStart Setup UserPromptSubmit UserPromptExpansion PreToolUse PermissionRequest
        PermissionDenied PostToolUse PostToolUseFailure PostToolBatch Notification MessageDisplay
        SubagentStart SubagentStop TaskCreated TaskCompleted Stop StopFailure TeammateIdle
        InstructionsLoaded ConfigChange CwdChanged DirectoryAdded FileChanged WorktreeCreate
        WorktreeRemove PreCompact PostCompact Elicitation ElicitationResult SessionEnd""",
    "Codex": """SessionStart SessionEnd UserPromptSubmit PreToolUse PermissionRequest PostToolUse
        PreCompact PostCompact SubagentStart SubagentStop Stop""",
    "Gemini CLI": """SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel
        BeforeToolSelection BeforeTool AfterTool PreCompress Notification""",
    "Cursor": """sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart
        subagentStop beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution
        beforeReadFile afterFileEdit beforeSubmitPrompt preCompact stop afterAgentResponse
        afterAgentThought beforeTabFileRead afterTabFileEdit""",
    "Copilot": """sessionStart sessionEnd userPromptSubmitted preToolUse postToolUse agentStop
        postToolUseFailure subagentStart subagentStop errorOccurred preCompact notification
        permissionRequest SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse Stop
        PostToolUseFailure SubagentStart SubagentStop ErrorOccurred PreCompact Notification
        PermissionRequest""",
}
_EVENTS = {host: names.split() for host, names in _EVENT_NAMES.items()}
#: These list handlers right under an event. The others put them in groups, each with a matcher.
_FLAT = ("Cursor", "Copilot")
_GEMINI_OPTIONS = ("enabled", "disabled", "notifications")
#: What a matcher is compared with, at those of Claude Code's events where that is one of a few.
_CAUSES = {
    "SessionStart": ("startup", "resume", "clear", "compact", "fork"),
    "Setup": ("init", "maintenance"),
    **dict.fromkeys(["PreCompact", "PostCompact"], ("manual", "auto")),
}
#: What each type of handler must have.
_HANDLERS = {
    "command": "command",
    "http": "url",
    "mcp_tool": "tool",
    "prompt": "prompt",
    "agent": "prompt",
}
_SCRIPT = re.compile(
    r"\s*(?:\w+=\S*\s+)*(?P<runner>(?:(?:ba|z)?sh|python3?|node|bun|ruby|uv run)\s+(?:--?\w+\s+)*)?"
    r"[\"']?(?:\$\{?(?P<root>(?:CLAUDE_)?PLUGIN_ROOT|[A-Z]+_PROJECT_DIR)\}?\"?/|(?=\.[\w/]))"
    r"(?P<path>[\w./@+-]+)[\"']?(?:\s[^|]*)?"
)


class NamedPath(NamedTuple):
    """A file or a folder that a host's settings or a manifest name."""

    span: Span
    path: str
    #: Where it leads, as an absolute path.
    target: str
    #: Whether it is the program itself, and not an interpreter's argument.
    is_program: bool


def events_of(file: AgentFile) -> Mapping[str, Value]:
    root = file.json.root
    hooks = root and root.parts.get("hooks")
    if not hooks or hooks.kind != MAPPING:
        return {}
    options = _GEMINI_OPTIONS if file.host == "Gemini CLI" else ()
    events = hooks.parts["hooks"].parts if "hooks" in hooks.parts else hooks.parts
    return {name: value for name, value in events.items() if name not in options}


def hook_faults(file: AgentFile, root: Value) -> Iterator[Finding]:
    """What makes the host refuse some hooks, or never run them."""
    host, hooks = file.host, root.parts.get("hooks")
    if hooks and hooks.kind != MAPPING and file.type == "hooks":
        message = f"{host} loads no hooks from {hooks.kind}"
        yield Finding(hooks.key, message, 'write `"hooks": {"EVENT": [...]}`')
    elif not hooks and (stray := [e for e in _EVENTS[host] if e in root.parts]):
        message = f"{host} looks for `{stray[0]}` under `hooks`, so this never runs"
        yield Finding(root.parts[stray[0]].key, message, 'put the events inside `"hooks": {}`')
    for name, event in events_of(file).items():
        if fault := unknown_event(name, event.key, host):
            yield fault
        elif name not in _EVENTS[host]:
            continue
        elif event.kind != LIST:
            yield Finding(event.key, f"{host} needs a list for `{name}`", "put it in `[]`")
        elif host not in _FLAT:
            for group in event.parts.values():
                yield from _group_faults(group, host)
                if host == CLAUDE:
                    yield from _idle_matcher(name, group)


def unknown_event(name: str, at: Span, host: str) -> Finding | None:
    """An error for a misspelling. A name unlike any may be an event that is newer than we are."""
    known = {event.lower(): event for event in _EVENTS[host]}
    if name in _EVENTS[host] or not name[:1].isalpha():
        return None
    close = get_close_matches(re.sub("[-_]", "", name.lower()), known, n=1, cutoff=0.85)
    if not close and host in _FLAT:
        return None
    meant = known[close[0]] if close else None
    return Finding(
        at,
        f"{host} has no hook event `{name}`, so these hooks never run",
        did_you_mean(meant, "choose an event from the host's reference"),
        meant and at.text.replace(name, meant),
        level="error" if meant else "warning",
    )


def _group_faults(group: Value, host: str) -> Iterator[Finding]:
    handlers, matcher = group.parts.get("hooks"), group.parts.get("matcher")
    if not handlers or handlers.kind != LIST:
        help = 'write `{"matcher": "...", "hooks": [{"type": "command", "command": "..."}]}`'
        yield Finding(group.span, f"{host} refuses an entry that has no list of `hooks`", help)
        return
    if host != CLAUDE:
        return
    if matcher and matcher.kind != TEXT:
        message = f"{host} refuses a `matcher` that is {matcher.kind}"
        yield Finding(matcher.key, message, 'write text, such as "Edit|Write"')
    elif matcher and re.match(r"[A-Z]\w+\(.*[ :]\*\)$|tool\s*==", matcher.text):
        message = f"{host} compares `matcher` with the tool's name alone, so this never runs"
        yield Finding(matcher.span, message, "name the tool here, and put the condition in `if`")
    for handler in handlers.parts.values():
        type, timeout = handler.parts.get("type"), handler.parts.get("timeout")
        if not type or type.text not in _HANDLERS:
            message = f"{host} refuses a hook whose `type` is not {listed(_HANDLERS, 'or')}"
            yield Finding((type or handler).span, message)
        elif (needed := _HANDLERS[type.text]) not in handler.parts:
            message = f"{host} refuses a hook of the type `{type.text}` with no `{needed}`"
            yield Finding(type.span, message)
        elif timeout and timeout.kind != NUMBER:
            message = f"{host} refuses a `timeout` that is {timeout.kind}"
            yield Finding(timeout.span, message, "write a number of seconds")


def _idle_matcher(event: str, group: Value) -> Iterator[Finding]:
    matcher, causes = group.parts.get("matcher"), _CAUSES.get(event)
    is_names = matcher and re.fullmatch(r"[\w ,|-]+", matcher.text)
    if matcher and is_names and causes and set(causes).isdisjoint(re.split("[ ,|]", matcher.text)):
        message = f"{CLAUDE} has no `{event}` of this kind, so these hooks never run"
        yield Finding(matcher.span, message, f"write {listed(causes, 'or')}", level="warning")


def scripts(file: AgentFile) -> Iterator[NamedPath]:
    """The scripts that hooks start. One that is tested for, or has a fallback, may be missing."""
    for event in events_of(file).values():
        for entry in event.parts.values():
            group = entry.parts.get("hooks")
            for handler in group.parts.values() if group else [entry]:
                if "cwd" not in handler.parts and (script := script_of(handler, file)):
                    yield script


def script_of(handler: Value, file: AgentFile) -> NamedPath | None:
    command, arguments = handler.parts.get("command") or handler.parts.get("bash"), []
    if "args" in handler.parts:
        arguments = list(handler.parts["args"].parts.values())
    found = command and _SCRIPT.fullmatch(" ".join(word.text for word in (command, *arguments)))
    if not (command and found and file.location):
        return None
    # A plugin's hook runs in the user's project, of which nothing is known here.
    if ("PLUGIN" in (found["root"] or "")) != bool(file.location.plugin):
        return None
    span = next((word for word in arguments if found["path"] in word.text), command).span
    target = posixpath.normpath(f"{file.location.root}/{found['path']}")
    return NamedPath(span, found["path"], target, is_program=not found["runner"])
