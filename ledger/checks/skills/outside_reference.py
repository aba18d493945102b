import posixpath
from collections.abc import Iterator
from functools import partial

from ledger.checks.analysis.origins import traced
from ledger.checks.analysis.references import Reference, instruction_pages, references
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText
from ledger.model.skill import Page, Skill


@check("error")
def outside_reference(skills: tuple[Skill, ...]) -> Iterator[Finding]:
    """A path leads out of the skill's folder.

    Installers and uploads take one skill alone, so the file is there for the author and gone for
    everybody else. Links count, and so does a path in backticks that climbs to a Markdown file or
    to a file of another skill.
    """
    neighbours = {f"../{skill.name}/{path}" for skill in skills for path in skill.ships}
    for skill in skills:
        for page in instruction_pages(skill):
            yield from traced(page, partial(_leaving, skill, page, neighbours))


def _leaving(
    skill: Skill, page: Page, neighbours: set[str], source: SourceText
) -> Iterator[Finding]:
    for reference in references(source):
        leaves = reference.is_absolute or not reference.readings(skill, page)
        if leaves and (reference.certain or _is_needed(reference, page, neighbours)):
            yield Finding(
                source.span(reference.start, reference.end),
                f"`{reference.path}` is outside this skill, so an install leaves it behind",
                help="ship the file inside the skill, or name the other skill without a path",
            )


def _is_needed(reference: Reference, page: Page, neighbours: set[str]) -> bool:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page.name), reference.path))
    return path in neighbours or (path.endswith(".md") and not reference.is_product)
