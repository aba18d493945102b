"""Paths that will lead nowhere once the skill is installed."""

import posixpath
import re
from collections.abc import Iterator

from ledger.checks.analysis.references import Reference, references
from ledger.checks.files import AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.findings import Finding
from ledger.model.package import Skill

_IN_A_NEIGHBOUR = re.compile(r"\.\./([^/]+)/(.+)")
_GUIDES = frozenset({"references"})
#: The user's project may have these too, so they count only in a skill that does.
_BUNDLED = _GUIDES | {"reference", "scripts", "assets"}


@check("error", "skill", "page")
def outside_reference(file: AgentFile, index: Index) -> Iterator[Finding]:
    """A path leads out of the skill's folder.

    Installers and uploads take one skill alone, so the file is there for the author and gone for
    everybody else. Links count, and so does a path in backticks that climbs to a Markdown file or
    to a file of another skill.
    """
    for reference in file.derived(references):
        leaves = reference.is_absolute or not reference.targets(file)
        if leaves and (reference.certain or _is_needed(reference, file, index)):
            yield Finding(
                file.source.span(reference.start, reference.end),
                f"`{reference.path}` is outside this skill, so an install leaves it behind",
                help="ship the file inside the skill, or name the other skill without a path",
            )


def _is_needed(reference: Reference, file: AgentFile, index: Index) -> bool:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(file.name), reference.path))
    other = _IN_A_NEIGHBOUR.fullmatch(path)
    return bool(other and index.skill_has(other[1], other[2])) or (
        path.endswith(".md") and not reference.is_output
    )


@check("warning", "skill", "page")
def dead_reference(file: AgentFile) -> Iterator[Finding]:
    """A skill sends its reader to a file that it does not ship.

    Links and images count. A path in backticks counts where the text says to read or run it from
    one of the skill's own folders, or lists it beside pages that do ship. Examples, placeholders
    and files that the skill will write do not.
    """
    skill = file.skill
    inside = {r: r.targets(file) for r in file.derived(references) if not r.is_absolute}
    missing = [r for r, paths in inside.items() if paths and skill.paths.isdisjoint(paths)]
    outputs = {reference.path for reference in missing if reference.is_output}
    indexed = {
        posixpath.dirname(r.path)
        for r, paths in inside.items()
        if not skill.paths.isdisjoint(paths)
    }
    for reference in missing:
        if _is_expected(reference, skill, reference.path in outputs, indexed):
            meant = _meant(inside[reference][0 if reference.certain else -1], skill)
            start = posixpath.dirname(file.name) if reference.certain else ""
            path = meant and posixpath.relpath(meant, start or ".")
            yield Finding(
                file.source.span(reference.start, reference.end),
                f"`{reference.path}` is not in this skill",
                help=did_you_mean(path, "add the file, or correct the path"),
                replacement=path,
            )


def _is_expected(reference: Reference, skill: Skill, is_output: bool, indexed: set[str]) -> bool:
    """Whether the author takes this file to be part of the skill."""
    folder = posixpath.dirname(reference.path)
    bundle = posixpath.normpath(folder)
    if reference.certain:
        return bundle in _BUNDLED or not is_output
    if is_output:
        return False
    if reference.path.endswith(".md") and (folder in indexed or bundle in skill.paths & _GUIDES):
        return True
    return reference.is_consulted and bundle in _GUIDES | (_BUNDLED & skill.paths)


def _meant(path: str, skill: Skill) -> str | None:
    folder, name = posixpath.split(path)
    moved = sorted(other for other in skill.paths if posixpath.basename(other) == name)
    beside = [posixpath.basename(p) for p in skill.paths if posixpath.dirname(p) == folder]
    renamed = nearest(name, sorted(beside)[:200])
    return moved[0] if len(moved) == 1 else renamed and posixpath.join(folder, renamed)
