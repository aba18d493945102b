from collections.abc import Iterator

from ledger.checks.analysis.origins import main_pages
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.skill import Skill


@check("warning")
def byte_order_mark(skills: tuple[Skill, ...]) -> Iterator[Finding]:
    """A shipped `SKILL.md` starts with a byte order mark.

    Gemini CLI does not find the frontmatter behind it, and skips the skill. A template may have
    one, because rendering drops it.
    """
    for page in main_pages(skills):
        if page.shipped.bom:
            yield Finding(
                page.written[0].span(0, 0),
                "a byte order mark makes some hosts skip this skill",
                help='save the file as "UTF-8", not "UTF-8 with BOM"',
                replacement="",
                safe=True,
            )
