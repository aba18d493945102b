import posixpath
from collections.abc import Iterator

from ledger.checks.analysis.references import Reference, references
from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.findings import Finding
from ledger.model.skill import Skill

_GUIDES = frozenset({"references"})
#: The user's project may have these too, so they count only in a skill that does.
_BUNDLED = _GUIDES | {"reference", "scripts", "assets"}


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
