"""What works on the author's machine, and on no other."""

import posixpath
import re
from collections.abc import Iterator

from ledger.checks.analysis.hooks import scripts
from ledger.checks.analysis.manifests import named_paths
from ledger.checks.analysis.references import (
    SHELLS,
    is_illustration,
    is_instructions,
    lead_of,
    references,
)
from ledger.checks.analysis.repeats import as_one
from ledger.checks.files import JSON_TYPES, PROMPT_TYPES, AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding

_HOME = re.compile(r"[/\\](?:Users|home)[/\\]{1,2}(?P<user>[A-Za-z][\w.-]+)[/\\][\w./\\-]*")
_BEFORE_HOME = re.compile(r"(?:^|[\s\"'`(=:]|file://)$")
#: Stand-ins for the reader's name, and the accounts of sandboxes and servers.
_NOBODY = re.compile(
    r".*(?:user|name|example|test|dev|admin|agent|xx).*|you.*|my.*|me|some\w+|foo|alice|bob|j(?:ohn|ane)"
    r"\W?(?:doe|smith)?|jdoe|shared|public|default|runner|ubuntu|node|claude|vscode|linuxbrew|app|pi"
    r"|deploy|jovyan|site|sandbox|codespace|oai|git|www|coder",
    re.IGNORECASE,
)
#: One user's settings, steps to install, and records of a run, which all name their own places.
_OF_ONE_MACHINE = re.compile(r"\.local\.|install|\blogs?\b|\bresults/", re.IGNORECASE)
_IMAGE = re.compile(r"docker|container", re.IGNORECASE)
_INSTALLED = re.compile(
    r"\.(?:claude|agents|codex|cursor|gemini|copilot)/skills/(?P<skill>[\w.-]+)/(?P<path>[\w./-]*\w)"
)
_USERS_FOLDER = re.compile(r"(?:~|\$HOME|\$\{HOME\})/$")
_RUN = re.compile(
    r"(?:^[ \t]*(?:\$ )?|`|&& )\"?(?P<start>\./|\$\{CLAUDE_SKILL_DIR\}/|\{baseDir\}/"
    r"|\$\{CLAUDE_PLUGIN_ROOT\}/)?(?P<path>[\w./-]+\.(?:sh|py|m?js|rb|pl))\"?(?P<rest>[ `].*|$)",
    re.MULTILINE,
)
_TOLD = re.compile(r"(?:\b(?:run|execute|call|use|with)|:) $", re.IGNORECASE)
_SCRIPTS = (".sh", ".py", ".js", ".mjs", ".rb", ".pl")
_ARGUMENT = re.compile(r" (?:--?\w|[\w<\"'$./\[{\\])")


@check("warning", *PROMPT_TYPES, *JSON_TYPES)
def machine_path(file: AgentFile) -> Iterator[Finding]:
    """A path holds only on its author's machine.

    It leads into one person's home folder, or reaches the skill's own file through one host's
    install folder, such as `~/.claude/skills`. Installed as a plugin, in a project or for another
    host, the skill lies elsewhere. Examples and stand-ins such as `/Users/you` are left alone.
    """
    if is_instructions(file) and not _OF_ONE_MACHINE.search(file.name):
        yield from as_one(list(_in_a_home(file)))
        yield from as_one(list(_through_an_install(file)))


def _in_a_home(file: AgentFile) -> Iterator[Finding]:
    text = file.source.text
    for match in _HOME.finditer(text) if "Users" in text or "home" in text else ():
        before, _ = file.outline.line_around(*match.span())
        if _NOBODY.fullmatch(match["user"]) or not _BEFORE_HOME.search(before):
            continue
        # A product's image has an account of the product's name.
        if match["user"].lower() in file.skill.name.split("-") and _IMAGE.search(text):
            continue
        # A link is for `outside-reference` to report.
        links = file.derived(references) if file.type in ("skill", "page") else ()
        is_link = any(link.start <= match.start() < link.end for link in links)
        is_warning = re.search(r"(?i)\b(?:not|never|avoid|don't|hard-?cod\w+|absolute)\b", before)
        if not (is_link or is_warning) and _is_meant(file, match.start()):
            yield Finding(
                file.source.span(match.start(), match.start() + len(match[0].rstrip("."))),
                f"this path is in the home folder of `{match['user']}`, which others do not have",
                help="start it at the skill, at the project or at `~`",
            )


def _through_an_install(file: AgentFile) -> Iterator[Finding]:
    text = file.source.text
    found = list(_INSTALLED.finditer(text)) if f"/skills/{file.skill.name}/" in text else []
    # A page that goes through the hosts' folders one by one knows that they differ.
    if len({match[0].partition("/")[0] for match in found}) > 1:
        return
    in_a_host = file.location and file.location.host_folder
    for match in found:
        before, _ = file.outline.line_around(*match.span())
        ships = match["path"] != SKILL_FILE and match["path"] in file.skill.paths
        is_own = match["skill"] == file.skill.name and ships
        lies_there = in_a_host and not _USERS_FOLDER.search(before)
        if is_own and not lies_there and _is_meant(file, match.start()):
            yield Finding(
                file.source.span(*match.span()),
                "this reaches the skill's own file through one install folder of many",
                help=f"write `{match['path']}`, which starts at the skill's folder",
            )


def _is_meant(file: AgentFile, offset: int) -> bool:
    """Whether the agent is to use what stands here, which is no example and no sample output."""
    if file.type in JSON_TYPES:
        return True
    language = file.outline.language_at(offset)
    return language in (None, *SHELLS) and not is_illustration(lead_of(file.outline, offset))


@check("warning", "skill", "page", "subagent", "command", *JSON_TYPES, graded=True)
def unrunnable_script(file: AgentFile, index: Index) -> Iterator[Finding]:
    """A script is run by its path alone, and the shell cannot run it.

    It has no run bit, or no `#!` line, so the agent's first try fails. Put its interpreter before
    it, which also survives a zip. In a hook this is an error: the host goes on without the hook.
    """
    if file.type not in JSON_TYPES:
        yield from as_one(list(_run_in_text(file, index)))
        return
    for script in (*scripts(file), *named_paths(file)):
        if script.is_program and (why := index.tree.why_unrunnable(script.target)):
            message = f"`{script.path}` {why}, so {file.host} cannot run it"
            yield Finding(script.span, message, _help(script.path))


def _run_in_text(file: AgentFile, index: Index) -> Iterator[Finding]:
    text, page = file.source.text, file.outline
    ships_one = any(path.endswith(_SCRIPTS) for path in file.skill.paths)
    if not (ships_one or "PLUGIN_ROOT" in text) or "chmod" in text or not is_instructions(file):
        return
    seen = set()
    for match in _RUN.finditer(page.text, page.body_start):
        path, language = match["path"], page.language_at(match.start("path"))
        has_arguments = _ARGUMENT.match(match["rest"])
        if language is None:
            # "Run `scripts/x.py`" names a script, and leaves the command to the agent.
            is_told = _TOLD.search(lead_of(page, match.start()))
            is_exact = is_told and (has_arguments or match["start"] or path.endswith(".sh"))
            is_spelt_out = re.search(rf"(?:python3?|sh|node|run) \S*{re.escape(path)}", text)
            is_run = match[0].startswith("`") and is_exact and not is_spelt_out
        else:
            is_run = language in SHELLS or (not language and match["start"] and has_arguments)
        if is_run and path not in seen and (why := _why(match, file, index)):
            seen.add(path)
            message = f"`{path}` {why}, so this command fails"
            span = file.source.span(*match.span("path"))
            yield Finding(span, message, _help(path), level="warning")


def _why(match: re.Match[str], file: AgentFile, index: Index) -> str | None:
    path, location, package = posixpath.normpath(match["path"]), file.location, file.skill.package
    if "PLUGIN" in (match["start"] or ""):
        plugin = location and location.plugin
        return index.tree.why_unrunnable(f"{plugin}/{path}") if plugin else None
    if path not in file.skill.paths or not (match["start"] or "/" in path):
        return None
    if package:
        built = package.files.get(path)
        return "has no run bit" if built and not built.executable else None
    if not location:
        return None
    return index.tree.why_unrunnable(location.path.removesuffix(file.name) + path)


def _help(path: str) -> str:
    runners = {".py": "python3", ".js": "node", ".mjs": "node", ".rb": "ruby", ".pl": "perl"}
    runner = runners.get(posixpath.splitext(path)[1], "bash")
    return f"put `{runner}` before it, or commit it with a `#!` line after `chmod +x`"
