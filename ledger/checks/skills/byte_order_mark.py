from collections.abc import Iterator

from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding


@check("warning", "skill")
def byte_order_mark(file: AgentFile) -> Iterator[Finding]:
    """A `SKILL.md` starts with a byte order mark.

    Gemini CLI does not find the frontmatter behind it, and skips the skill. A template may have
    one, because rendering drops it.
    """
    if file.source.bom:
        yield Finding(
            file.source.span(0, 0),
            "a byte order mark makes some hosts skip this skill",
            help='save the file as "UTF-8", not "UTF-8 with BOM"',
            replacement="",
            safe=True,
        )
