"""The skills and subagents that a text calls on by name, and whether they are there."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches

from ledger.checks.analysis.references import is_illustration, is_instructions, lead_of
from ledger.checks.files import CLAUDE, AgentFile
from ledger.checks.index import Index
from ledger.checks.tree import Location
from ledger.diagnostics import did_you_mean
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span

_NAME = r"(?:[a-z][a-z0-9-]{0,63}:)?[a-z][a-z0-9-]{1,63}"
_BEFORE_KIND = re.compile(rf"`/?({_NAME})`\**\ (skill|sub-?agent|agent)\b(?!s|-|')")
_AFTER_KEY = re.compile(rf"subagent_type[\"`]?\s?[:=] ?[\"'`]({_NAME})[\"'`]")
_IN_PLUGIN = re.compile(r"[`*]/?([a-z][a-z0-9-]{0,63}:[a-z][a-z0-9-]{1,63})[`*]")
#: Each pattern, after a part of it that is several times quicker to search for.
_PATTERNS = {
    re.compile(r"`\** (?:skill|sub|agent)"): _BEFORE_KIND,
    re.compile(r":[a-z][a-z0-9-]{1,63}[`*]"): _IN_PLUGIN,
    re.compile("subagent_type"): _AFTER_KEY,
}
_CALL = re.compile(
    r"\b(?:use|invoke|load|run|call|follow|see|launch|spawn|dispatch|ask|start|to|with)"
    r"(?: the)? \W*$",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(?:available|install\w*|optional|external|former(?:ly)?|old|legacy|removed|renamed|retired"
    r"|deprecated|replace[sd]|merged|no longer|was|not|never|plugin|built-in|bundled)\b",
    re.IGNORECASE,
)
_STAND_IN = re.compile(r"(?:(?:my|your|some|new)-)?(?:(?:skill|agent|command)-?)?(?:name)?")
_BUILT_IN = frozenset({"general-purpose", "explore", "plan", "fork", "bash", "statusline-setup"})
_DEFINITION = re.compile(r"/([^/]+)/SKILL\.md$|/(?:agents|commands)/(?:.*/)?([^/.]+)[^/]*\.md$")


def name_of(file: AgentFile) -> str:
    """What a host calls a skill, a subagent or a command."""
    default = file.skill.name if file.type == "skill" else file.name.partition(".")[0]
    return default if file.type == "command" else file.field_text("name") or default


class _Names:
    """What the files of a run define."""

    def __init__(self, index: Index) -> None:
        self._tree = index.tree
        self.all: set[str] = set(_BUILT_IN)
        self.by_plugin: dict[str, set[str]] = defaultdict(set)
        self.skills = 0
        self._past: dict[str, dict[str, list[str]]] = {}
        plugins = {
            file.location.plugin: file.json.root.parts["name"].text
            for file in index
            if file.type == "plugin" and file.location and file.json.root
            if "name" in file.json.root.parts
        }
        self.roots = {name: root for root, name in plugins.items()}
        for file in index:
            if file.location and file.type in ("skill", "subagent", "command"):
                own = {name_of(file), file.skill.name or file.name.partition(".")[0]}
                self.all |= own
                self.skills += file.type == "skill"
                if file.location.plugin in plugins:
                    self.by_plugin[plugins[file.location.plugin]] |= own

    def paths_of(self, name: str, project: str) -> list[str]:
        """The files that have ever defined this name, as far as git knows."""
        if project not in self._past:
            self._past[project] = defaultdict(list)
            for path in self._tree.past(project):
                if found := _DEFINITION.search(path, len(project)):
                    self._past[project][found[1] or found[2]].append(path)
        return self._past[project].get(name, [])


def gone_names(file: AgentFile, index: Index) -> Iterator[Finding]:
    if not (file.location and is_instructions(file)):
        return
    for span, name, is_call in _mentions(file):
        names = index.derived(_Names)
        plugin, _, own = name.rpartition(":")
        known = names.by_plugin.get(plugin) if plugin else names.all
        if not known or own in known or own in names.by_plugin or _STAND_IN.fullmatch(own):
            continue
        if plugin and index.tree.spelling(f"{names.roots[plugin]}/workflows"):
            continue
        if why := _why_gone(own, file.location, index, in_plugin=bool(plugin), is_call=is_call):
            meant = next(iter(get_close_matches(own, known, n=1, cutoff=0.8)), None)
            help = did_you_mean(meant, "name one that exists, or delete the mention")
            yield Finding(span, f"the skill or subagent `{name}` {why}", help)


def _why_gone(
    name: str, location: Location, index: Index, *, in_plugin: bool, is_call: bool
) -> str | None:
    """Why a name leads nowhere. One that was never here may be another plugin's, or the user's."""
    names, tree = index.derived(_Names), index.tree
    root, former = location.root, names.paths_of(name, location.project)
    folders = (posixpath.dirname(location.folder), f"{root}/skills", f"{root}/.claude/skills")
    paths = [*former, *(f"{folder}/{name}/SKILL.md" for folder in folders)]
    if name not in names.all and any(map(tree.spelling, paths)):
        return None
    if in_plugin:
        return "is not in that plugin" if is_call or former else None
    if former:
        return "was removed or renamed"
    is_whole = names.skills > 1 or location.scope or location.folder == location.project
    return "is not here" if is_call and is_whole and not tree.past(location.project) else None


def _mentions(file: AgentFile) -> Iterator[tuple[Span, str, bool]]:
    """Each name with its place, and whether the text says to use it."""
    if file.type == "skill" and (agent := file.fields.get("agent")) and agent.text.islower():
        yield agent.span, agent.text, True
    if file.type == "subagent" and file.host == CLAUDE and (skills := file.fields.get("skills")):
        for value in skills.parts.values() or [skills]:
            names = (path.rpartition("/")[2] for path in re.findall(r"[\w:/-]*\w", value.text))
            yield from ((value.span, name, True) for name in names)
    text, page = file.source.text, file.outline
    found = (
        m for sign, each in _PATTERNS.items() if sign.search(text) for m in each.finditer(text)
    )
    for match in {match.start(1): match for match in found}.values():
        is_key = match.re is _AFTER_KEY
        if match.start() < page.body_start or (page.in_fence(match.start()) and not is_key):
            continue
        lead, after = lead_of(page, match.start()), page.line_around(*match.span(), reach=80)[1]
        if not (is_illustration(lead) or _HEDGE.search(lead + after)):
            yield file.source.span(*match.span(1)), match[1], is_key or bool(_CALL.search(lead))
