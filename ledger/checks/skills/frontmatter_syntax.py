from collections.abc import Iterator

from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding


@check("error", "skill")
def frontmatter_syntax(file: AgentFile) -> Iterator[Finding]:
    """Hosts cannot read a skill's frontmatter.

    It is missing, never ends, or is not valid YAML. Most hosts then skip the skill without a
    word. The usual cause is a colon and a space inside a description that has no quotes.
    """
    yield from file.frontmatter.faults
    if file.name != SKILL_FILE:
        message = f"hosts look for `{SKILL_FILE}`, not `{file.name}`"
        yield Finding(file.source.span(0, 0), message, "rename the file")
