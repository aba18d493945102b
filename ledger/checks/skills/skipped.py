"""What makes a host skip a skill."""

from collections.abc import Iterator

from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span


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
