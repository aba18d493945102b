"""`empty-section`: a heading has no text, code, table, image or deeper heading under it."""

from collections.abc import Iterator

from ...base.contract import Needs
from .kind import RuleKind
from .subject import Hit, Subject


class EmptySection(RuleKind):
    needs = Needs.NOTHING

    def hits(self, subject: Subject) -> Iterator[Hit]:
        draft, region = subject.draft, self.region(subject)
        read = set(region.blocks) - region.bare_parents
        for section in draft.sections:
            if (heading := section.heading) and heading in read and section.empty:
                span = draft.span(heading.start, heading.end)
                yield Hit(span, draft.prose[heading.start : heading.end])
