"""`regex`: a pattern matches."""

from collections.abc import Sequence
from dataclasses import dataclass

from .matching_kind import MatchingKind


@dataclass(frozen=True)
class Regex(MatchingKind):
    patterns: Sequence[str] = ()

    @property
    def sought(self) -> Sequence[str]:
        return self.patterns
