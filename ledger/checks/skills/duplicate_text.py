from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.checks.skills.copies import copies_in
from ledger.engine.findings import Finding, Related
from ledger.engine.terminal import counted
from ledger.model.family import Family
from ledger.model.skill import Skill


@check("warning")
def duplicate_text(skills: tuple[Skill, ...], family: Family | None = None) -> Iterator[Finding]:
    """A passage stands in two or more hand-written files.

    The next edit will reach one copy and miss the rest. A passage is at least 25 words of prose,
    whatever its wrapping, and is one finding however many files hold it. Code, licences and
    packages that ledger built do not count.
    """
    help = (
        "move it to blocks/, and include it from each template"
        if family
        else "keep it in one place: `ledger adopt` moves shared text to one source"
    )
    for passage in copies_in(skills, family).exact():
        first, *others = passage.spans
        subject = "this file's text" if passage.whole_file else "this passage"
        yield Finding(
            first,
            f"{subject} ({passage.words:,} words) is also in {counted(len(others), 'other file')}",
            help,
            related=tuple(Related(span, "has a copy") for span in others),
        )
