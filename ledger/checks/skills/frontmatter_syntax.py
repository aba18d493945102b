from collections.abc import Iterator

from ledger.checks.analysis.origins import main_pages, traced
from ledger.checks.registry import check
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.loader.frontmatter import read_frontmatter
from ledger.model.skill import Skill


@check("error")
def frontmatter_syntax(skills: tuple[Skill, ...]) -> Iterator[Finding]:
    """Hosts cannot read a skill's frontmatter.

    It is missing, never ends, or is not valid YAML. Most hosts then skip the skill without a
    word. The usual cause is a colon and a space inside a description that has no quotes.
    """
    for skill in skills:
        if skill.package and not skill.main:
            at = Span(skill.package.files[SKILL_FILE].path)
            yield Finding(at, "this is not UTF-8 text", help="save the file as UTF-8")
    for page in main_pages(skills):
        yield from traced(page, lambda source: read_frontmatter(source).faults)
        if page.name != SKILL_FILE:
            yield Finding(
                page.shipped.span(0, 0),
                f"hosts look for `{SKILL_FILE}`, not `{page.name}`",
                help="rename the file",
            )
