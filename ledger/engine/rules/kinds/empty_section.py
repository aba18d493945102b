"""A heading has nothing under it: no text, code, table, image or deeper heading."""

from collections.abc import Iterator

from ...base.contract import Rule
from .subject import Hit, Matcher, Subject


def prepare(rule: Rule) -> Matcher:
    def run(subject: Subject) -> Iterator[Hit]:
        draft, region = subject.draft, subject.region(rule)
        read = set(region.blocks) - region.bare_parents
        for section in draft.sections:
            if (heading := section.heading) and heading in read and section.empty:
                span = draft.span(heading.start, heading.end)
                yield Hit(span, draft.prose[heading.start : heading.end])

    return run
