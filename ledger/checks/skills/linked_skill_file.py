from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.model.skill import Skill


@check("warning")
def linked_skill_file(skills: tuple[Skill, ...]) -> Iterator[Finding]:
    """A shipped `SKILL.md` is a symbolic link.

    Codex skips such a skill. A link to the skill's whole folder is fine, and so is a link in a
    family's source, because a build writes real files.
    """
    for skill in skills:
        if skill.link:
            yield Finding(
                Span(skill.link),
                "this file is a link, and some hosts skip a linked `SKILL.md`",
                help="put the real file here, or link the whole folder",
            )
