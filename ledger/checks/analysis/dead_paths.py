"""Paths that lead nowhere, in a skill and in the files beside it."""

import posixpath
import re
from collections.abc import Iterator

from ledger.checks.analysis.hooks import scripts
from ledger.checks.analysis.imports import MAX_HOPS, imports
from ledger.checks.analysis.manifests import named_paths
from ledger.checks.analysis.references import (
    SHELLS,
    Reference,
    bare_paths,
    is_illustration,
    is_instructions,
    lead_of,
    leads_to_output,
    references,
)
from ledger.checks.files import CLAUDE, AgentFile
from ledger.checks.index import Index
from ledger.checks.tree import Location, Tree
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.model.package import Skill

_GUIDES = frozenset({"references"})
#: The user's project may have these too, so they count only in a skill that does.
_BUNDLED = _GUIDES | {"reference", "scripts", "assets"}
_PAGE_NAME = re.compile(r"(?<![\w./-])(?:\./)?([\w-][\w./-]{0,200}?\.(?i:md))(?![\w/-])")
#: A text that names one of these means the user's own.
_IN_ANY_PROJECT = re.compile(r"(?:README|AGENTS|CLAUDE|GEMINI|CHANGELOG|CONTRIBUTING|SKILL)\.md")
_IN_PLUGIN = re.compile(r"\$\{CLAUDE_PLUGIN_ROOT\}\"?/([\w./-]*\w\.\w+)(?![\w/<{*$\[-]|\.\w)")
_IMPORTED = re.compile(r"^\.\.?/|\.(?:mdc?|markdown|txt|json|ya?ml|toml)$")
#: A subagent or a command may read what another step has yet to write.
_STANDING = ("instructions", "rule")
_TEACHING = 8
_NEARBY = 200
_HELP = "add the file, or correct the path"
_CASE = "is spelled in another case, and on Linux that is another name"


def missing_from_skill(file: AgentFile, index: Index) -> Iterator[Finding]:
    skill = file.skill
    inside = {r: r.targets(file) for r in file.derived(references) if not r.is_absolute}
    missing = [r for r, paths in inside.items() if paths and skill.paths.isdisjoint(paths)]
    outputs = {reference.path for reference in missing if reference.is_output}
    indexed = {
        posixpath.dirname(r.path)
        for r, paths in inside.items()
        if not skill.paths.isdisjoint(paths)
    }
    # A page that teaches how to write skills lists the files of skills that it imagines.
    if missing and file.source.text.count(SKILL_FILE) >= _TEACHING:
        missing = [r for r in missing if r.certain or r.is_consulted]
    miscased = list(_miscased(file))
    told = {file.source.extent(finding.span)[1] for finding in miscased}
    yield from miscased
    for reference in missing:
        span = file.source.span(reference.start, reference.end)
        if reference.start + len(reference.path) in told:
            continue
        if not _is_expected(reference, skill, reference.path in outputs, indexed):
            continue
        if not reference.certain and _starts_elsewhere(reference, file, index):
            continue
        meant = _meant(inside[reference][0 if reference.certain else -1], skill)
        start = posixpath.dirname(file.name) if reference.certain else ""
        path = meant and posixpath.relpath(meant, start or ".")
        message = f"`{reference.path}` is not in this skill"
        yield Finding(span, message, did_you_mean(path, _HELP), path)


def _starts_elsewhere(reference: Reference, file: AgentFile, index: Index) -> bool:
    """Whether a path starts at the plugin, at the project, or at a skill that is named nearby."""
    nearby = file.source.text[max(0, reference.start - _NEARBY) : reference.end + _NEARBY]
    if any(index.skill_has(word, reference.path) for word in re.findall(r"[\w-]+", nearby)):
        return True
    return bool(file.location and _found(reference.path, file.location, index.tree))


def _is_expected(reference: Reference, skill: Skill, is_output: bool, indexed: set[str]) -> bool:
    """Whether the author takes this file to be part of the skill."""
    folder = posixpath.dirname(reference.path)
    bundle = posixpath.normpath(folder)
    if folder.startswith(".github") and ".github" not in skill.paths:
        return False
    if reference.certain:
        return bundle in _BUNDLED or not is_output
    # A page among scripts is mostly what one of them writes.
    if is_output or (bundle == "scripts" and reference.path.endswith(".md")):
        return False
    if reference.path.endswith(".md") and (folder in indexed or bundle in skill.paths & _GUIDES):
        return True
    return reference.is_consulted and bundle in _GUIDES | (_BUNDLED & skill.paths)


def _meant(path: str, skill: Skill) -> str | None:
    folder, name = posixpath.split(path)
    moved = [other for other in skill.paths - {SKILL_FILE} if posixpath.basename(other) == name]
    beside = [posixpath.basename(p) for p in skill.paths if posixpath.dirname(p) == folder]
    renamed = nearest(name, sorted(beside)[:200])
    return moved[0] if len(moved) == 1 else renamed and posixpath.join(folder, renamed)


def _miscased(file: AgentFile) -> Iterator[Finding]:
    """Pages of the skill that are named in another case, with or without a link or backticks."""
    paths = file.skill.paths
    if len(paths) < 2 or not is_instructions(file):
        return
    folded = None
    for match in _page_names(file.outline.body):
        starts = dict.fromkeys([posixpath.dirname(file.name), ""])
        targets = [posixpath.join(start, match[1]) for start in starts]
        if not paths.isdisjoint(targets) or _IN_ANY_PROJECT.fullmatch(match[1]):
            continue
        folded = folded or {path.lower(): path for path in paths}
        true = next((folded[path.lower()] for path in targets if path.lower() in folded), None)
        lead = lead_of(file.outline, match.start()) if true else ""
        is_made = leads_to_output(lead)
        if true and true != file.name and not is_illustration(lead) and not is_made:
            meant = true[-len(match[1]) :]
            span = file.source.span(*match.span(1))
            yield Finding(span, f"`{match[1]}` {_CASE}", did_you_mean(meant), meant)


def _page_names(text: str) -> Iterator[re.Match[str]]:
    """Matches of `_PAGE_NAME`, which is slow, and so is tried only just before a suffix."""
    done = 0
    for suffix in re.finditer(r"\.[mM][dD]", text):
        if match := _PAGE_NAME.search(text, max(done, suffix.start() - 203), suffix.end() + 1):
            done = match.end()
            yield match


def missing_beside_skills(file: AgentFile, location: Location, tree: Tree) -> Iterator[Finding]:
    """Links, and other paths to files that the project once had."""
    imported = {found.start for found in imports(file)}
    for reference in (*file.derived(references), *bare_paths(file)):
        path = reference.path
        if reference.is_absolute or reference.start in imported or reference.is_output:
            continue
        if _found(path, location, tree):
            continue
        targets = _targets(path, location)
        # A plugin that names a host's settings means those of its user.
        is_users = location.plugin and re.match(r"\.\w", path)
        was_here = not is_users and any(target in tree.past(location.project) for target in targets)
        if reference.is_bare and not was_here:
            continue
        # A plugin's text is about the user's project, unless it says where it starts.
        is_local = was_here or not location.plugin or path.startswith(("./", "../"))
        is_page = reference.is_consulted and path.endswith(".md") and file.type in _STANDING
        is_sure = (is_page and any(map(tree.spelling, map(posixpath.dirname, targets)))) or was_here
        if not (is_local if reference.certain else is_sure) or any(map(tree.is_ignored, targets)):
            continue
        if not reference.certain and _ends_another(path, location, tree):
            continue
        if targets:
            span = file.source.span(reference.start, reference.end)
            yield _dead(span, path, targets, tree, "was moved or deleted" if was_here else "")


def _targets(path: str, location: Location) -> list[str]:
    starts = location.folder, location.root, location.project
    paths = dict.fromkeys(posixpath.normpath(f"{start}/{path}") for start in starts)
    return [path for path in paths if path.startswith(f"{location.project}/")]


def _found(path: str, location: Location, tree: Tree) -> bool:
    return any(tree.spelling(target) == target for target in _targets(path, location))


def _ends_another(path: str, location: Location, tree: Tree) -> bool:
    """Whether the path may start in a folder that the text has named earlier."""
    longer = (other for other in tree.past(location.project) if other.endswith(f"/{path}"))
    return any(map(tree.spelling, longer))


def missing_from_plugin(file: AgentFile, plugin: str, tree: Tree) -> Iterator[Finding]:
    text = file.source.text
    found = list(_IN_PLUGIN.finditer(text)) if is_instructions(file) else []
    exists = {m[1]: tree.spelling(f"{plugin}/{m[1]}") for m in found}
    # Where most of them are missing, the page teaches how to write a plugin.
    if len(exists) > 2 and 2 * sum(map(bool, exists.values())) < len(exists):
        return
    for match in found:
        target = posixpath.normpath(f"{plugin}/{match[1]}")
        lead = lead_of(file.outline, match.start())
        is_made = leads_to_output(lead)
        language = file.outline.language_at(match.start())
        is_shown = is_illustration(lead) or language not in (None, *SHELLS)
        if exists[match[1]] != target and not (is_made or is_shown or tree.is_ignored(target)):
            yield _dead(
                file.source.span(*match.span(1)), match[1], [target], tree, "is not in this plugin"
            )


def dead_imports(file: AgentFile, tree: Tree) -> Iterator[Finding]:
    for found in imports(file):
        span, exists = file.source.span(found.start, found.end), tree.spelling(found.target)
        if exists == found.target:
            if file.hops == MAX_HOPS and file.host == CLAUDE:
                message = f"{CLAUDE} follows {MAX_HOPS} imports in a row, and skips this one"
                yield Finding(span, message, "import it from a file nearer to `CLAUDE.md`")
        elif _IMPORTED.search(found.path) and not tree.is_ignored(found.target):
            if is_illustration(lead_of(file.outline, found.start - 1)):
                continue
            effect = f"does not exist, so {file.host} skips the import"
            yield _dead(span, found.path, [found.target], tree, effect)


def missing_from_settings(file: AgentFile, tree: Tree) -> Iterator[Finding]:
    absent: list[str] = []
    dead: list[tuple[str, Finding]] = []
    for verb, named in (("load", named_paths(file)), ("run", scripts(file))):
        for span, path, target, _ in named:
            if tree.spelling(target) == target or target.startswith(tuple(absent)):
                continue
            absent.append(f"{target}/")
            effect = f"does not exist, so {file.host} cannot {verb} it"
            dead.append((target, _dead(span, path, [target], tree, effect)))
    ignored = tree.ignored_among([target for target, _ in dead])
    yield from (finding for target, finding in dead if target not in ignored)


def _dead(span: Span, path: str, targets: list[str], tree: Tree, why: str) -> Finding:
    true = next(filter(None, map(tree.spelling, targets)), None)
    if not true:
        return Finding(span, f"`{path}` {why or 'does not exist'}", _HELP)
    tail = path.lstrip("./").rstrip("/")
    meant = path.replace(tail, true[-len(tail) :])
    return Finding(span, f"`{path}` {_CASE}", did_you_mean(meant), span.text.replace(path, meant))
