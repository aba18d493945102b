import posixpath
import re
from collections.abc import Iterator
from functools import partial

from ledger.checks.registry import check
from ledger.checks.skills.origins import traced
from ledger.checks.skills.references import Reference, instruction_pages, references
from ledger.diagnostics import nearest
from ledger.engine.findings import Finding
from ledger.engine.spans import SourceText
from ledger.model.skill import Page, Skill

_BUNDLED = ("references", "reference", "scripts", "assets")
_CONSULT = re.compile(
    r"\b(?:read|see|load|follow|consult|open|refer to|run|use)\b|阅读|读取|参见|参考|详见",
    re.IGNORECASE,
)
_SOMEONE_ELSES = re.compile(
    r"\b(?:project|repo|repository|codebase|their|its|user|target|skill)\b|'s\b", re.IGNORECASE
)


@check("warning")
def dead_reference(skills: tuple[Skill, ...]) -> Iterator[Finding]:
    """A skill sends its reader to a file that it does not ship.

    Links and images count. A path in backticks counts where the text says to read or run it and
    it lies under `references/`, or under a `scripts/` or `assets/` that the skill has. Examples,
    placeholders and files that the skill will write do not.
    """
    for skill in skills:
        for page in instruction_pages(skill):
            yield from traced(page, partial(_dead, skill, page))


def _dead(skill: Skill, page: Page, source: SourceText) -> Iterator[Finding]:
    missing = [
        (reference, readings)
        for reference in references(source)
        if not reference.is_absolute
        and (readings := reference.readings(skill, page))
        and skill.ships.isdisjoint(readings)
    ]
    products = {reference.path for reference, _ in missing if reference.is_product}
    for reference, readings in missing:
        if _is_expected(reference, readings[-1], skill, products):
            meant = _meant(readings[0], skill)
            start = posixpath.dirname(page.name) if reference.certain else ""
            path = meant and posixpath.relpath(meant, start or ".")
            yield Finding(
                source.span(reference.start, reference.end),
                f"`{reference.path}` is not in this skill",
                help=f"did you mean `{path}`?" if path else "add the file, or correct the path",
                replacement=path,
            )


def _is_expected(reference: Reference, path: str, skill: Skill, products: set[str]) -> bool:
    """Whether the author takes this file to be part of the skill."""
    folder = path.partition("/")[0]
    if reference.certain:
        return folder in _BUNDLED or reference.path not in products
    if reference.path in products or _SOMEONE_ELSES.search(reference.lead):
        return False
    bundled = folder == "references" or (folder in _BUNDLED and folder in skill.ships)
    return bundled and bool(_CONSULT.search(reference.lead))


def _meant(path: str, skill: Skill) -> str | None:
    folder, name = posixpath.split(path)
    moved = sorted(other for other in skill.ships if posixpath.basename(other) == name)
    beside = [posixpath.basename(p) for p in skill.ships if posixpath.dirname(p) == folder]
    renamed = nearest(name, sorted(beside)[:200])
    return moved[0] if len(moved) == 1 else renamed and posixpath.join(folder, renamed)
