"""`regex`: a pattern matches."""

from collections.abc import Sequence

from .matching_kind import MatchingKind


class Regex(MatchingKind):
    patterns: Sequence[str] = ()

    @property
    def sought(self) -> Sequence[str]:
        return self.patterns
