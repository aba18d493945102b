"""The fields of a frontmatter: their presence, their types and their form."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from ledger.checks.analysis.headers import field_faults
from ledger.checks.analysis.repeats import as_one
from ledger.checks.files import CLAUDE, AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.diagnostics import did_you_mean
from ledger.engine.base.findings import Finding
from ledger.loader.values import EMPTY, LIST, MAPPING, TEXT, TRUTH, Value, quoted

_KINDS = {
    **dict.fromkeys(["name", "description", "license", "compatibility"], (TEXT,)),
    **dict.fromkeys(
        ["when_to_use", "argument-hint", "model", "context", "agent", "shell"], (TEXT,)
    ),
    **dict.fromkeys(["allowed-tools", "disallowed-tools", "arguments", "paths"], (TEXT, LIST)),
    **dict.fromkeys(["disable-model-invocation", "user-invocable", "background"], (TRUTH,)),
    **dict.fromkeys(["metadata", "hooks"], (MAPPING,)),
}
_REQUIRED = {
    "name": "add `name`, spelled as the skill's folder is",
    "description": "say what the skill does and when to use it: hosts choose skills by this alone",
}
_LONGEST = {"name": 64, "description": 1024, "compatibility": 500}
_TRUTH_WORDS = {"true", "false", "yes", "no", "on", "off", "1", "0"}
_KEBAB = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_XML_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?: [^<>]{0,200})?/?>")
_UPLOADS = "claude.ai and the Skills API refuse"


@check("error", "skill", "subagent", "command", "rule")
def frontmatter_field(file: AgentFile, index: Index) -> Iterator[Finding]:
    """A frontmatter field is missing, or has the wrong type, length or form.

    `name` is 1 to 64 lower-case letters, digits and single hyphens, and equals the folder's
    name. `description` is 1 to 1,024 characters and `compatibility` at most 500. A host's own
    keys are welcome. A key that looks misspelt is a warning. So is what Claude Code accepts, in a
    skill that lies in a plugin or in `.claude`; and what only uploads refuse, in one that is built
    or lies outside any repository, plugin or host's folder.

    Claude Code skips a project's subagent that lacks `name` or `description`, and will not start
    one whose `tools` are all another host's. A value that it does not know, or a key that it
    ignores in that kind of file, is a warning.
    """
    yield from field_faults(file)
    if file.type != "skill" or (fields := file.frontmatter.fields) is None:
        return
    location = file.location
    if location and location.outer_skill:
        # Only Codex finds a skill inside another, and it takes any name.
        fields = {key: value for key, value in fields.items() if key != "name"}
    is_claudes = _is_claudes(file)
    for key, help in _REQUIRED.items():
        if key not in file.fields and not (is_claudes and key == "name"):
            yield _refused(Finding(file.source.line_span(), f"there is no `{key}`", help))
    for key, value in fields.items():
        if fault := _wrong_kind(key, value) or _wrong_form(key, value, _folder(file)):
            if key == "name" and is_claudes:
                yield from index.derived(_misnamed)[file]
                continue
            is_accepted = is_claudes and key == "argument-hint"
            yield replace(_refused(fault), level="warning" if is_accepted else "error")
        elif warning := _misspelt(key, value, file.fields) or (
            None
            if location and (location.scope or location.is_repository)
            else _unportable(key, value)
        ):
            yield replace(warning, level="warning")
    if file.skill.name.lower() == "synced":
        message = f"{CLAUDE} keeps the folder name `synced` for itself, and skips this skill"
        yield Finding(file.source.line_span(), message, "rename the skill")


def _is_claudes(file: AgentFile) -> bool:
    location = file.location
    return bool(location and (location.plugin or (location.host_folder or "").endswith("/.claude")))


def _folder(file: AgentFile) -> str:
    """The name that a skill must have. A repository is cloned under any name, so any fits that."""
    is_free = file.link or (file.location and file.location.is_top)
    return file.field_text("name") if is_free else file.skill.name


def _misnamed(index: Index) -> dict[AgentFile, list[Finding]]:
    """The names that only Claude Code accepts. Many are a house style, and one decision."""
    faults: dict[AgentFile, Finding] = {}
    for file in index:
        is_listed = file.type == "skill" and not (file.location and file.location.outer_skill)
        name = file.fields.get("name") if is_listed and _is_claudes(file) else None
        fault = name and (_wrong_kind("name", name) or _wrong_form("name", name, _folder(file)))
        if fault:
            faults[file] = replace(_refused(fault), level="warning")
    told = dict(zip(faults, as_one(list(faults.values())), strict=False))
    return {file: [told[file]] if file in told else [] for file in faults}


def _refused(fault: Finding) -> Finding:
    return replace(fault, help=f"{fault.help}; as it is, Copilot or claude.ai refuses it")


def _wrong_kind(key: str, value: Value) -> Finding | None:
    if key in _REQUIRED and value.kind in (TEXT, EMPTY) and not value.text.strip():
        return Finding(value.key, f"`{key}` is empty", _REQUIRED[key])
    kinds = _KINDS.get(key)
    if kinds is None or (value.kind == EMPTY and key not in _REQUIRED):
        return None
    if kinds == (TRUTH,):
        if value.text.lower() in _TRUTH_WORDS:
            return None
        return Finding(value.span, f"`{key}` is neither true nor false", "write `true` or `false`")
    if value.kind in kinds:
        odd = [item for item in value.parts.values() if value.kind == LIST and item.kind != TEXT]
        if not odd:
            return None
        message = f"YAML reads this item of `{key}` as {odd[0].kind}, not text"
        return Finding(odd[0].span, message, "put it in quotes")
    message = f"YAML reads `{key}` as {value.kind}, not {' or '.join(kinds)}"
    if TEXT not in kinds:
        return Finding(value.span, message, "indent `key: value` lines under it")
    if value.span.line != value.key.line or value.span.end_line != value.key.line:
        return Finding(value.span, message, "write one piece of text, in quotes")
    safe = key == "argument-hint" or not value.parts
    return Finding(value.span, message, "put it in quotes", quoted(value.span.text), safe)


def _wrong_form(key: str, value: Value, folder: str) -> Finding | None:
    length = len(value.text.strip())
    if key in _LONGEST and length > _LONGEST[key]:
        message = f"`{key}` has {length:,} characters, and the limit is {_LONGEST[key]:,}"
        return Finding(value.span, message, f"cut at least {length - _LONGEST[key]:,}")
    if key != "name":
        return None
    name, folder = (unicodedata.normalize("NFKC", text) for text in (value.text.strip(), folder))
    meant = folder if _is_kebab(folder) else None
    if not _is_kebab(name):
        help = "use lower-case letters, digits and single hyphens, in the folder's name too"
        return Finding(value.span, f"the name `{name}` is not kebab-case", help, meant)
    if name != folder:
        message = f"the skill is named `{name}`, but its folder is `{folder}`"
        return Finding(value.span, message, "rename one of the two", meant)
    return None


def _misspelt(key: str, value: Value, fields: Mapping[str, Value]) -> Finding | None:
    if key not in _KINDS and (meant := _meant(key)) and meant not in fields:
        return Finding(value.key, f"hosts ignore `{key}`", did_you_mean(meant), meant)
    return None


def _unportable(key: str, value: Value) -> Finding | None:
    """A finding for what some hosts take and others do not."""
    if key == "name" and not value.text.isascii():
        message = f"{_UPLOADS} a name that is not ASCII"
        return Finding(value.span, message, "rename the skill if you mean to upload it")
    if key == "name" and (word := re.search("claude|anthropic", value.text)):
        message = f"{_UPLOADS} a name that holds `{word[0]}`"
        return Finding(value.span, message, "rename the skill if you mean to upload it")
    if key == "description" and (tag := _XML_TAG.search(value.text)):
        message = f"{_UPLOADS} a description that holds a tag, such as `{tag[0]}`"
        return Finding(value.span, message, "say it without angle brackets")
    if key == "description" and (bracket := re.search("[<>]", value.text)):
        message = f"Anthropic's packager refuses a description that holds `{bracket[0]}`"
        return Finding(value.span, message, "say it without angle brackets")
    if key in ("description", "compatibility") and "---" in value.text:
        message = "the reference validator takes the `---` in this value for the frontmatter's end"
        return Finding(value.span, message, "use other punctuation")
    if key == "metadata":
        for name, part in value.parts.items():
            # Hosts such as OpenClaw keep settings of their own here, which are not text.
            if part.kind not in (TEXT, MAPPING, LIST, TRUTH):
                message = f"`metadata` maps text to text, but YAML reads `{name}` as {part.kind}"
                return Finding(part.span, message, "write it as one value, in quotes")
    return None


@lru_cache(maxsize=1024)
def _meant(key: str) -> str | None:
    """The known key that this one misspells. Only a close one counts: hosts add their own keys."""
    spelling = key.lower().replace("_", "-")
    known = {name.replace("_", "-"): name for name in _KINDS}
    close = get_close_matches(spelling, known, n=1, cutoff=0.88)
    return known[close[0]] if close and spelling != f"{close[0]}s" else None


def _is_kebab(name: str) -> bool:
    return bool(_KEBAB.fullmatch(name)) and name == name.lower()
