"""Counting the habits of both sides, one page at a time."""

from collections import Counter
from collections.abc import KeysView
from dataclasses import dataclass, field
from math import exp, log, sqrt
from statistics import fmean, variance

from ledger.engine.markdown import Document
from ledger.engine.rules.matching.words import count_words
from ledger.evals.fingerprint import significance
from ledger.evals.fingerprint.corpus import Corpus
from ledger.evals.fingerprint.habits import Habit, sightings
from ledger.evals.stats import critical_t, wilson

#: The share of the smaller side that must have a namesake for the pages to count as pairs.
_PAIRED_SHARE = 0.8


@dataclass(frozen=True)
class Use:
    """How much one side shows one habit."""

    count: int
    pages: int
    #: Of the side's pages, with its 95% interval.
    share: float
    interval: tuple[float, float]
    per_thousand_words: float


@dataclass(frozen=True)
class Inflation:
    """The machine's length over the human's: a geometric mean, with its 95% interval."""

    ratio: float
    interval: tuple[float, float]


@dataclass
class Side:
    """The habits and lengths of the human's pages, or of the machine's."""

    counts: Counter[Habit] = field(default_factory=Counter)
    pages: Counter[Habit] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)
    words: int = 0

    def add(self, page: Document) -> KeysView[Habit]:
        counts = Counter(sighting.habit for sighting in sightings(page))
        self.counts.update(counts)
        self.pages.update(counts.keys())
        self.lengths.append(max(1, count_words(page.prose)))
        self.words += self.lengths[-1]
        return counts.keys()

    def use(self, habit: Habit) -> Use:
        count, pages, total = self.counts[habit], self.pages[habit], len(self.lengths)
        return Use(count, pages, pages / total, wilson(pages, total), 1000 * count / self.words)


class HabitCounts:
    """The habits of both sides. Where pages come in pairs, only those are counted."""

    def __init__(self, human: Corpus, machine: Corpus) -> None:
        pairs = sorted(set(human.names) & set(machine.names))
        self.paired = len(pairs) >= _PAIRED_SHARE * min(len(human.names), len(machine.names))
        #: The machine's pages that were counted.
        self.names = pairs if self.paired else machine.names
        self.human, self.machine = Side(), Side()
        self._in_both = Counter[Habit]()
        for name in self.names:
            habits = self.machine.add(machine.page(name))
            if self.paired:
                self._in_both.update(habits & self.human.add(human.page(name)))
        if not self.paired:
            for name in human.names:
                self.human.add(human.page(name))

    def tests(self) -> dict[Habit, significance.Significance]:
        """One for each habit of either side, so that none is chosen by its result."""
        habits = self.human.pages + self.machine.pages
        return {habit: self._test(habit) for habit, pages in habits.items() if pages > 1}

    def _test(self, habit: Habit) -> significance.Significance:
        machine, human, both = (
            self.machine.pages[habit],
            self.human.pages[habit],
            self._in_both[habit],
        )
        if self.paired:
            return significance.paired(machine - both, human - both)
        return significance.unpaired(machine, human, len(self.names), len(self.human.lengths))

    def inflation(self) -> Inflation | None:
        """The machine's length over the human's. None where a side has only one page."""
        machine, human = ([log(n) for n in side.lengths] for side in (self.machine, self.human))
        samples = (
            [[m - h for m, h in zip(machine, human, strict=True)]]
            if self.paired
            else [machine, human]
        )
        fewest = min(map(len, samples))
        if fewest < 2:
            return None
        centre = fmean(machine) - fmean(human)
        reach = critical_t(fewest - 1) * sqrt(sum(variance(each) / len(each) for each in samples))
        return Inflation(exp(centre), (exp(centre - reach), exp(centre + reach)))
