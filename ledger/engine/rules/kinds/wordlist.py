"""`wordlist`: a literal term occurs."""

from collections.abc import Sequence

from .matching_kind import MatchingKind


class Wordlist(MatchingKind):
    terms: Sequence[str] = ()

    terms_key = "terms"

    @property
    def sought(self) -> Sequence[str]:
        return self.terms
