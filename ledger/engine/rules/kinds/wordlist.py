"""`wordlist`: a literal term occurs."""

from collections.abc import Sequence
from dataclasses import dataclass

from .matching_kind import MatchingKind


@dataclass(frozen=True)
class Wordlist(MatchingKind):
    terms: Sequence[str] = ()

    terms_key = "terms"

    @property
    def sought(self) -> Sequence[str]:
        return self.terms
