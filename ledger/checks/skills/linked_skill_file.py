from collections.abc import Iterator

from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span


@check("warning", "skill")
def linked_skill_file(file: AgentFile) -> Iterator[Finding]:
    """A `SKILL.md` is a symbolic link.

    Codex skips such a skill. A link to the skill's whole folder is fine, and so is a link in a
    family's source, because a build writes real files.
    """
    if file.link:
        yield Finding(
            Span(file.link),
            "this file is a link, and some hosts skip a linked `SKILL.md`",
            help="put the real file here, or link the whole folder",
        )
