"""What Codex and Cursor require of their own plugin manifests, which is less than Claude Code."""

import re
from collections.abc import Iterator

from ledger.engine.base.findings import Finding
from ledger.loader.values import LIST, TEXT, Value

_CODEX_PARTS = ("skills", "hooks", "mcpServers", "apps")
_MOST_PROMPTS, _LONGEST_PROMPT = 3, 128
_CURSOR_NAME = re.compile(r"(?![.-])[a-z0-9.-]+(?<![.-])")


def texts_under(parent: Value, key: str) -> list[Value]:
    """The one text or the several that a key holds."""
    value = parent.parts.get(key)
    items = value.parts.values() if value and value.kind == LIST else [value]
    return [item for item in items if item and item.kind == TEXT]


def codex_faults(plugin: Value) -> Iterator[Finding]:
    for path in (path for key in _CODEX_PARTS for path in texts_under(plugin, key)):
        if path.text and (not path.text.startswith("./") or ".." in path.text.split("/")):
            message = "Codex ignores a path that does not start with `./`, or that holds `..`"
            yield Finding(path.span, message, "start it at the folder above `.codex-plugin`")
    interface = plugin.parts.get("interface")
    shown = 0
    for prompt in texts_under(interface, "defaultPrompt") if interface else ():
        if shown == _MOST_PROMPTS or len(" ".join(prompt.text.split())) > _LONGEST_PROMPT:
            message = (
                f"Codex drops this prompt: it shows {_MOST_PROMPTS}, "
                f"of up to {_LONGEST_PROMPT} characters each"
            )
            yield Finding(prompt.span, message, "shorten the list or the prompt", level="warning")
        else:
            shown += 1


def cursor_faults(plugin: Value) -> Iterator[Finding]:
    """What Cursor's schema refuses. These are warnings, since what Cursor does is not known."""
    name = plugin.parts.get("name")
    if not (name and _CURSOR_NAME.fullmatch(name.text)):
        yield Finding(
            (name or plugin).span,
            "Cursor's schema needs a plugin's `name` in lower-case letters, digits, `-` and `.`",
            "put any other form in `displayName`",
            level="warning",
        )
