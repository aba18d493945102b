"""What makes a host skip a skill."""

from collections.abc import Iterator
from dataclasses import replace

from ledger.checks.analysis.headers import syntax_faults
from ledger.checks.analysis.repeats import as_one
from ledger.checks.files import AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span

_REFUSED = "as it is, Copilot and claude.ai refuse the skill"


@check("error", "skill", "subagent", "command", "rule")
def frontmatter_syntax(file: AgentFile) -> Iterator[Finding]:
    """Hosts cannot read the frontmatter of a skill, a subagent, a command or a rule.

    It is missing, never ends, or is not valid YAML. A host then skips the file, or loads it with
    no description. The usual cause is a colon and a space inside a value that has no quotes, which
    Codex and Gemini CLI repair, and Copilot and uploads to claude.ai do not.
    A rule in `.cursor/rules` whose name does not end in `.mdc` is reported here too.
    """
    if file.type != "skill":
        yield from syntax_faults(file)
        return
    for fault in file.frontmatter.faults:
        is_lost = file.frontmatter.fields is None
        yield replace(fault, help=f"{fault.help}; {_REFUSED}") if is_lost else fault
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
            "a byte order mark makes Gemini CLI skip this skill",
            help='save the file as "UTF-8", not "UTF-8 with BOM"',
            replacement="",
            safe=True,
        )


@check("warning")
def linked_skill_file(index: Index) -> Iterator[Finding]:
    """A `SKILL.md` is a symbolic link.

    Codex skips such a skill. A link to the skill's whole folder is fine, and so is a link in a
    family's source, because a build writes real files.
    """
    message = "this file is a link, and Codex skips a linked `SKILL.md`"
    help = "put the real file here, or link the whole folder"
    links = sorted(file.link for file in index if file.link and file.type == "skill")
    yield from as_one([Finding(Span(link), message, help) for link in links])
