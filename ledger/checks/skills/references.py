"""Paths and names that will lead nowhere when an agent follows them."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from ledger.checks.analysis import dead_paths
from ledger.checks.analysis.names import gone_names
from ledger.checks.analysis.references import Reference, references
from ledger.checks.analysis.repeats import by_cause
from ledger.checks.files import JSON_TYPES, PROMPT_TYPES, AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding

_IN_A_NEIGHBOUR = re.compile(r"\.\./([^/]+)/(.+)")


@check("error", "skill", "page")
def outside_reference(file: AgentFile, index: Index) -> Iterator[Finding]:
    """A path leads out of the skill's folder.

    `npx skills add` and uploads to claude.ai take one skill alone, so the file is there for the
    author and gone for everybody else. Links count, and so does a path in backticks that climbs to
    a Markdown file or to a file of another skill. A plugin is installed whole, and a skill in a
    project's `.claude` or `.agents` is used where it lies, so these may reach their own files.
    """
    for reference in () if file.link else file.derived(references):
        leaves = reference.is_absolute or not reference.targets(file)
        if not leaves or not (reference.certain or _is_needed(reference, file, index)):
            continue
        span, path = file.source.span(reference.start, reference.end), reference.path
        found = _on_disk(reference, file, index)
        location = file.location
        whole = location and (
            location.plugin or (location.host_folder and location.project) or location.outer_skill
        )
        if whole and found and found.startswith(f"{whole}/"):
            continue
        if location and location.scope and not found and not reference.is_absolute:
            message = f"`{path}` is outside this skill, and does not exist"
            yield Finding(span, message, "correct the path", level="warning")
        else:
            yield Finding(
                span,
                f"`{path}` is outside this skill, so an install leaves it behind",
                help="ship the file inside the skill, or name the other skill without a path: "
                "`npx skills add` and claude.ai take one folder",
            )


def _on_disk(reference: Reference, file: AgentFile, index: Index) -> str | None:
    if not file.location or reference.is_absolute:
        return None
    starts = file.location.folder, file.location.path.removesuffix(file.name)
    found = (index.tree.spelling(f"{start}/{reference.path}") for start in starts)
    return next(filter(None, found), None)


def _is_needed(reference: Reference, file: AgentFile, index: Index) -> bool:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(file.name), reference.path))
    other = _IN_A_NEIGHBOUR.fullmatch(path)
    return bool(other and index.skill_has(other[1], other[2])) or (
        path.endswith(".md") and not reference.is_output
    )


@check("warning", *PROMPT_TYPES, *JSON_TYPES, graded=True)
def dead_reference(file: AgentFile, index: Index) -> Iterator[Finding]:
    """A file, a skill or a subagent is named, and is not there.

    Links and images count, and so does a name in the wrong case. In a skill, a path in backticks
    counts where the text says to read or run it from one of the skill's own folders, or lists it
    beside pages that do ship. Beside skills, a path counts, with or without backticks, where git
    knows that the file was moved or deleted. So does the name of a skill or a subagent. Examples,
    placeholders, files that git ignores and files that the agent will write do not. Five or more
    paths from one file into one folder are one finding.

    It is an error where the host itself needs the file: an `@` import, a hook's script, or a path
    in a plugin's manifest or a marketplace.
    """
    if file.type in JSON_TYPES:
        yield from dead_paths.missing_from_settings(file, index.tree)
        return
    yield from dead_paths.dead_imports(file, index.tree)
    if not file.link:
        found = by_cause(_in_prose(file, index), _cause)
        yield from (replace(finding, level="warning") for finding in found)


def _cause(finding: Finding) -> tuple[str, str]:
    """Many dead paths in one folder are one move or one omission."""
    named = finding.span.text.removeprefix("./")
    return posixpath.dirname(named), finding.message.rpartition("`")[2]


def _in_prose(file: AgentFile, index: Index) -> Iterator[Finding]:
    if file.type in ("skill", "page"):
        yield from dead_paths.missing_from_skill(file, index)
    elif file.location:
        yield from dead_paths.missing_beside_skills(file, file.location, index.tree)
    if file.location and file.location.plugin:
        yield from dead_paths.missing_from_plugin(file, file.location.plugin, index.tree)
    yield from gone_names(file, index)
