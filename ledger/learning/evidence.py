"""What results say: each finding once, with what became of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ledger.engine.base.spans import SourceText
from ledger.engine.base.terminal import counted

#: What a proposal needs. One page's habit, however often it recurs there, is no pattern.
LEAST_FINDINGS, LEAST_PAGES = 3, 2

#: `open` is a question that nobody answered, or a lead for a reviewer.
Fate = Literal["stood", "dismissed", "open"]
_BY_A_PERSON = ("ruling", "baseline", "comment")


@dataclass(frozen=True)
class Observation:
    """One finding of an earlier run."""

    #: The rule or the card.
    id: str
    #: What tells its page from others: a path, or a hash where every run has a `draft.md`.
    page: str
    #: Where a person can find it.
    place: str
    quote: str
    fate: Fate
    #: Who decided: `rule`, `reviewer`, `disproved`, or a person, by a ruling, baseline or comment.
    by: str
    reason: str = ""
    #: Where the quote starts in its page, if that is at hand and still holds it.
    offset: int | None = None

    @property
    def by_a_person(self) -> bool:
        return self.by in _BY_A_PERSON

    @property
    def is_refused(self) -> bool:
        """Whether a person dismissed it."""
        return self.fate == "dismissed" and self.by_a_person


@dataclass
class Result:
    """One review, run or audit."""

    path: str
    observations: list[Observation] = field(default_factory=list)
    #: The rules and cards that had a chance to fire.
    applied: set[str] = field(default_factory=set)
    #: The pages that are at hand, by `Observation.page`.
    texts: dict[str, SourceText] = field(default_factory=dict)
    #: The paths of those that are not.
    missing: set[str] = field(default_factory=set)
    #: For each card, the pages that a reviewer read with it.
    read_with: dict[str, set[str]] = field(default_factory=dict)


class Count(NamedTuple):
    """How one rule or card fared."""

    id: str
    kind: Literal["rule", "card"]
    applied: bool
    fired: int
    stood: int
    dismissed: int


class Evidence:
    """Many results as one. A page that was reviewed ten times counts as if it had been once."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.texts: Mapping[str, SourceText] = {k: t for r in results for k, t in r.texts.items()}
        self._results = results
        self._by_id = defaultdict[str, list[Observation]](list)
        for observation in _distinct(results):
            self._by_id[observation.id].append(observation)

    def of(self, id: str, fate: Fate | None = None) -> list[Observation]:
        return [each for each in self._by_id.get(id, ()) if fate in (None, each.fate)]

    def refused(self, id: str) -> list[Observation]:
        """What people dismissed, which leaves out what one model disproved of another's."""
        return [each for each in self.of(id) if each.is_refused]

    def read_with(self, card: str) -> set[str]:
        return {page for result in self._results for page in result.read_with.get(card, ())}

    def count(self, id: str, kind: Literal["rule", "card"]) -> Count:
        fates = Counter(each.fate for each in self.of(id))
        applied = bool(fates) or any(id in result.applied for result in self._results)
        return Count(id, kind, applied, fates.total(), fates["stood"], fates["dismissed"])


def pages_of(observations: Iterable[Observation]) -> set[str]:
    return {each.page for each in observations}


def lacking(observations: Collection[Observation]) -> int:
    """How many more findings a proposal needs."""
    return max(0, LEAST_FINDINGS - len(observations), LEAST_PAGES - len(pages_of(observations)))


def summarised(observations: Collection[Observation]) -> str:
    return f"{counted(len(observations), 'time')} on {counted(len(pages_of(observations)), 'page')}"


def _distinct(results: Iterable[Result]) -> Iterator[Observation]:
    """Each finding once. Reviewers seldom quote alike, so a quote may hold another's."""
    known = defaultdict[tuple[str, str], list[Observation]](list)
    for result in results:
        unmatched: dict[tuple[str, str], dict[int, Observation]] = {}
        for new in result.observations:
            kept = known[key := (new.id, new.page)]
            if key not in unmatched:
                unmatched[key] = dict(enumerate(kept))
            earlier = unmatched[key]
            index = next((i for i, old in earlier.items() if _is_alike(old, new)), None)
            if index is None:
                kept.append(new)
            else:
                kept[index] = _weightier(earlier.pop(index), new)
    return (observation for kept in known.values() for observation in kept)


def _is_alike(one: Observation, other: Observation) -> bool:
    return one.quote in other.quote or other.quote in one.quote


def _weightier(old: Observation, new: Observation) -> Observation:
    """A person's word outranks a model's, and any verdict a question. Otherwise the later holds."""
    chosen = max(new, old, key=lambda each: (each.by_a_person, each.fate != "open"))
    return replace(chosen, offset=new.offset if chosen.quote == new.quote else None)
