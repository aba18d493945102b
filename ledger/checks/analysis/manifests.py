"""What Claude Code requires of a plugin's manifest, a marketplace and a list of MCP servers."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from ledger.checks.analysis.hooks import NamedPath, hook_faults, script_of
from ledger.checks.analysis.other_manifests import codex_faults, cursor_faults, texts_under
from ledger.checks.files import CLAUDE, AgentFile
from ledger.checks.index import Index
from ledger.diagnostics import listed
from ledger.engine.base.findings import Finding
from ledger.engine.base.terminal import counted
from ledger.loader.values import LIST, MAPPING, TEXT, TRUTH, Value, quoted

_PARTS = {
    **dict.fromkeys(["skills", "agents", "workflows", "outputStyles"], (TEXT, LIST)),
    **dict.fromkeys(["commands", "hooks", "mcpServers", "lspServers"], (TEXT, LIST, MAPPING)),
}
_PLUGIN = {
    **dict.fromkeys(["name", "displayName", "version", "description"], (TEXT,)),
    **dict.fromkeys(["homepage", "repository", "license"], (TEXT,)),
    **dict.fromkeys(["keywords", "dependencies"], (LIST,)),
    "author": (MAPPING,),
    "defaultEnabled": (TRUTH,),
    **_PARTS,
}
_ENTRY = {**_PLUGIN, "source": (TEXT, MAPPING), "strict": (TRUTH,), "tags": (LIST,)}
_MARKETPLACE = {"name": (TEXT,), "owner": (MAPPING,), "plugins": (LIST,)}
_AS_WRITTEN: Mapping[tuple[str, ...], str] = {
    (MAPPING,): '`{"name": "..."}`',
    (TRUTH,): "`true` or `false`",
}
#: What each kind of remote source must have.
_SOURCES = {"github": "repo", "url": "url", "git-subdir": "path", "npm": "package"}
#: A name in capitals, such as `README.md`, is of a page about the others.
_PART = re.compile(r"[a-z].*\.md")
_RESERVED = re.compile(
    r"claude-(?:code-marketplace|code-plugins|plugins-official|plugins-community|community|for-legal"
    r"|for-financial-services)|anthropic-(?:marketplace|plugins|agent-skills)|agent-skills|healthcare"
    r"|life-sciences|(?:knowledge-work|financial-services|first-party)-plugins"
)


def setting_faults(file: AgentFile) -> Iterator[Finding]:
    """What makes a host refuse a file of JSON that parses, or a part of it."""
    if not (root := file.json.root):
        return
    if root.kind != MAPPING:
        yield Finding(root.span, f"{file.host} needs an object here, not {root.kind}")
    elif file.type == "hooks":
        yield from hook_faults(file, root)
    elif file.type == "servers":
        yield from _server_faults(file)
    elif file.host == "Codex":
        yield from codex_faults(root)
    elif file.host == "Cursor":
        for plugin in entries(file) if file.type == "marketplace" else [root]:
            yield from cursor_faults(plugin)
    elif file.type == "marketplace":
        yield from _marketplace_faults(file, root)
    else:
        yield from _field_faults(root, "a plugin", _PLUGIN, "name")
        yield from _path_faults(root)
        yield from hook_faults(file, root)
        yield from _server_faults(file)
        for path in texts_under(root, "hooks"):
            if posixpath.normpath(path.text) == "hooks/hooks.json":
                message = f"{CLAUDE} loads this file by itself, and refuses to load it twice"
                yield Finding(path.span, message, "list only other files under `hooks`")


def unlisted_parts(file: AgentFile, index: Index) -> Iterator[Finding]:
    """The subagents or commands in the usual folder that a manifest's own list leaves out."""
    root = file.json.root
    if not (root and file.location and file.type == "plugin" and file.host == CLAUDE):
        return
    top = posixpath.dirname(file.location.folder)
    for key in ("agents", "commands"):
        named = {posixpath.normpath(f"{top}/{path.text}") for path in texts_under(root, key)}
        if not named or f"{top}/{key}" in named:
            continue
        pages = (name for name in index.tree.names(f"{top}/{key}") if _PART.fullmatch(name))
        loaded = named | index.derived(_loaded)
        if left := sorted(name for name in pages if f"{top}/{key}/{name}" not in loaded):
            more = f" and {counted(len(left) - 1, 'more file')}" if left[1:] else ""
            message = f"{CLAUDE} loads only what `{key}` lists, and skips `{key}/{left[0]}`{more}"
            help = f"add what is missing, or leave `{key}` out to load the whole folder"
            yield Finding(root.parts[key].key, message, help, level="warning")


def _loaded(index: Index) -> set[str]:
    return {file.location.path for file in index if file.location}


def _field_faults(
    value: Value, what: str, kinds: Mapping[str, tuple[str, ...]], *required: str
) -> Iterator[Finding]:
    if missing := [key for key in required if key not in value.parts]:
        yield Finding(value.span, f"{CLAUDE} refuses {what} with no {listed(missing, 'or')}")
    for key, part in value.parts.items():
        if key in kinds and part.kind not in kinds[key]:
            message = f"{CLAUDE} refuses {what} whose `{key}` is {part.kind}"
            wanted = _AS_WRITTEN.get(kinds[key]) or " or ".join(kinds[key])
            yield Finding(part.key, message, f"write {wanted}")
        elif key == "name" and kinds and (" " in part.text or not part.text):
            message = f"{CLAUDE} refuses {what} whose name is empty or holds a space"
            yield Finding(part.span, message, "use lower-case letters, digits and hyphens")


def _path_faults(plugin: Value) -> Iterator[Finding]:
    for key in _PARTS:
        for path in texts_under(plugin, key):
            if fault := _not_relative(path, allowed=path.text == "." and key == "skills"):
                yield fault
            elif key == "agents" and not path.text.endswith(".md"):
                message = f"{CLAUDE} refuses a plugin that lists a folder under `agents`"
                yield Finding(path.span, message, "list each file, or leave `agents` out")


def _not_relative(path: Value, *, allowed: bool) -> Finding | None:
    if ".." in path.text.split("/"):
        return Finding(path.span, f"{CLAUDE} refuses a path that climbs out with `..`")
    if allowed or path.text.startswith("./") or "://" in path.text:
        return None
    meant = quoted(f"./{path.text}") if path.text[:1].isalnum() else None
    message = f"{CLAUDE} refuses a path that does not start with `./`"
    return Finding(path.span, message, "start it at the folder above `.claude-plugin`", meant)


def _marketplace_faults(file: AgentFile, root: Value) -> Iterator[Finding]:
    yield from _field_faults(root, "a marketplace", _MARKETPLACE, *_MARKETPLACE)
    name, owner = root.parts.get("name"), root.parts.get("owner")
    if owner and owner.kind == MAPPING:
        yield from _field_faults(owner, "an owner", {}, "name")
    is_theirs = owner and any("anthropic" in part.text.lower() for part in owner.parts.values())
    if name and _RESERVED.fullmatch(name.text) and not is_theirs:
        message = f"{CLAUDE} keeps the name `{name.text}` for Anthropic, and refuses it elsewhere"
        yield Finding(name.span, message, "choose another name")
    for entry in entries(file):
        yield from _field_faults(entry, "a plugin's entry", _ENTRY, "name", "source")
        yield from _path_faults(entry)
        source = entry.parts.get("source")
        if source and source.kind == TEXT:
            is_bare = _plugin_root(root) and "/" not in source.text
            if fault := _not_relative(source, allowed=bool(is_bare) or source.text == "."):
                yield fault
        elif source and source.kind == MAPPING:
            kind = source.parts["source"].text if "source" in source.parts else ""
            yield from _field_faults(source, "a source", {}, _SOURCES.get(kind, "source"))


def _servers(file: AgentFile) -> Mapping[str, Value]:
    root = file.json.root
    if root and "mcpServers" in root.parts:
        return root.parts["mcpServers"].parts if root.parts["mcpServers"].kind == MAPPING else {}
    # Only a plugin may leave out the outer key.
    is_bare = file.type == "servers" and file.location and file.location.plugin
    return root.parts if root and is_bare and "servers" not in root.parts else {}


def _server_faults(file: AgentFile) -> Iterator[Finding]:
    for name, server in _servers(file).items():
        type = server.parts["type"].text if "type" in server.parts else "stdio"
        needed = "command" if type == "stdio" else "url"
        if server.kind != MAPPING or needed in server.parts or type == "sdk":
            continue
        is_remote = "url" in server.parts and "type" not in server.parts
        lacks = "has a `url` and no `type`" if is_remote else f"has no `{needed}`"
        help = 'add `"type": "http"`' if is_remote else None
        yield Finding(server.key, f"{CLAUDE} skips the server `{name}`, which {lacks}", help)


def entries(file: AgentFile) -> list[Value]:
    """The plugins that a marketplace lists."""
    plugins = file.json.root and file.json.root.parts.get("plugins")
    return list(plugins.parts.values()) if plugins and plugins.kind == LIST else []


def named_paths(file: AgentFile) -> Iterator[NamedPath]:
    """The files and folders that a manifest names, and the scripts of its servers."""
    root = file.json.root
    if not (root and file.location and file.host == CLAUDE):
        return
    top = posixpath.dirname(file.location.folder)
    yield from filter(None, (script_of(server, file) for server in _servers(file).values()))
    if file.type == "plugin":
        yield from _parts(root, top)
    for entry in entries(file) if file.type == "marketplace" else ():
        for source in texts_under(entry, "source"):
            start = "" if source.text.startswith(".") else _plugin_root(root)
            plugin = posixpath.normpath(f"{top}/{start}/{source.text}")
            if start or source.text.startswith("./"):
                yield NamedPath(source.span, source.text, plugin, is_program=False)
                yield from _parts(entry, plugin)


def _parts(plugin: Value, folder: str) -> Iterator[NamedPath]:
    for path in (path for key in _PARTS for path in texts_under(plugin, key)):
        if path.text.startswith("./"):
            target = posixpath.normpath(f"{folder}/{path.text}")
            yield NamedPath(path.span, path.text, target, is_program=False)


def _plugin_root(marketplace: Value) -> str:
    metadata = marketplace.parts.get("metadata")
    return metadata.parts["pluginRoot"].text if metadata and "pluginRoot" in metadata.parts else ""
