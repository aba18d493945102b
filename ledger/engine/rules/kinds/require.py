"""`require`: a pattern is absent."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...base.contract import Needs
from ..matching.finder import Finder
from ..matching.patterns import Patterns
from .kind import RuleKind
from .subject import Hit, Subject


class Require(RuleKind):
    patterns: Sequence[str] = ()

    needs = Needs.NOTHING
    measures = "text"

    @cached_property
    def _finders(self) -> dict[str, Finder]:
        return {p: Finder(Patterns([p], ignore_case=self.ignore_case)) for p in self.patterns}

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        if self.rule.contexts and not region.sections:
            return
        for pattern, finder in self._finders.items():
            if not finder.search(region):
                top = subject.draft.source.line_span()
                yield Hit(top, pattern, f"nothing matches `{pattern}`", detail=pattern)
