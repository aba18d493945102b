"""What the kinds that look for terms or patterns share."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...base.contract import Needs
from ..matching.finder import Finder
from ..matching.patterns import Patterns
from ..matching.terms import Terms
from .kind import RuleKind
from .subject import Hit, Subject


class MatchingKind(RuleKind):
    except_: Sequence[str] = ()
    accept: Sequence[str] = ()
    through_markup: bool = True
    #: By default, true of terms and false of patterns.
    whole_words: bool | None = None

    needs = Needs.NOTHING
    sees_only_listed = has_matches = True

    @property
    @abstractmethod
    def sought(self) -> Sequence[str]:
        """Its terms if it has a `terms_key`, or else its patterns."""

    @cached_property
    def finder(self) -> Finder:
        searcher = Terms if self.terms_key else Patterns
        whole_words = bool(self.terms_key) if self.whole_words is None else self.whole_words
        return Finder(
            searcher(self.sought, ignore_case=self.ignore_case, whole_words=whole_words),
            searcher(self.except_, ignore_case=self.ignore_case) if self.except_ else None,
            self.accept,
            self.through_markup,
        )

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        return (Hit.at(region, match.start, match.end) for match in self.finder.search(region))
