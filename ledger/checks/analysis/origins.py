"""From a fault in what ships back to the text that its author can change."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText
from ledger.loader.frontmatter import Value, read_frontmatter
from ledger.model.skill import Page, Skill


def traced(page: Page, find: Callable[[SourceText], Iterable[Finding]]) -> Iterator[Finding]:
    """What `find` finds in a shipped page, placed in its template or block.

    A fault that stands in neither came from a value, and points at the template's first line.
    """
    shipped = list(find(page.shipped))
    if page.verbatim or not shipped:
        yield from shipped
        return
    messages = {finding.message for finding in shipped}
    written = [f for text in page.written for f in find(text) if f.message in messages]
    yield from written
    placed = {finding.message for finding in written}
    yield from (at_first_line(page, f) for f in shipped if f.message not in placed)


def at_first_line(page: Page, finding: Finding) -> Finding:
    return replace(finding, span=page.written[0].line_span(), replacement=None, safe=False)


def at_field(page: Page, key: str, finding: Finding) -> Finding:
    """A finding about a shipped field, placed at that field in the template."""
    if page.verbatim:
        return finding
    written = fields_of(page.written[0]).get(key)
    if written is None:
        return at_first_line(page, finding)
    if written.key.text == finding.span.text:
        return replace(finding, span=written.key)
    if written.span.text == finding.span.text:
        return replace(finding, span=written.span)
    return replace(finding, span=written.span, replacement=None, safe=False)


def fields_of(source: SourceText) -> dict[str, Value]:
    return dict(read_frontmatter(source).fields or {})


def main_pages(skills: Iterable[Skill]) -> Iterator[Page]:
    return (skill.main for skill in skills if skill.main)


def written_mains(skills: Iterable[Skill]) -> Iterable[SourceText]:
    """The file behind each `SKILL.md`, once however many tiers it serves."""
    return dict.fromkeys(page.written[0] for page in main_pages(skills))
