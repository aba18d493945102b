"""What marks a machine's pages against a person's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ledger.engine.markdown import OPAQUE
from ledger.evals.fingerprint.corpus import NOT_HUMAN, NOT_MACHINE, Corpus
from ledger.evals.fingerprint.habits import Habit, Kind, sightings
from ledger.evals.fingerprint.significance import discoveries
from ledger.evals.fingerprint.tally import HabitCounts, Inflation, Use

#: A mark stands on this share of the machine's pages, and is this many times as common there, both
#: by page and by word. Differences of topic and of length are real too, but smaller.
LEAST_SHARE = 0.2
LEAST_RATIO = 4
_MOST_SHARED = 0.7
_EXAMPLES = 2


@dataclass(frozen=True)
class Mark:
    """A habit that the machine has more than chance explains."""

    kind: Kind
    text: str
    machine: Use
    human: Use
    p: float
    #: Sentences of the machine's.
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Fingerprint:
    paired: bool
    human_pages: int
    machine_pages: int
    #: The grade of each page that was not used, by path.
    left_out: Mapping[str, str]
    length: Inflation | None
    #: The strongest first.
    marks: tuple[Mark, ...]

    def to_json(self) -> dict[str, Any]:
        return {"format": 1, **asdict(self)}


@dataclass(frozen=True)
class _Seen:
    page: str
    offsets: range
    sentence: str


def fingerprint(human_folder: Path, machine_folder: Path) -> Fingerprint:
    human, machine = Corpus.open(human_folder, NOT_HUMAN), Corpus.open(machine_folder, NOT_MACHINE)
    tally = HabitCounts(human, machine)
    tests = tally.tests()
    habits = [habit for habit in discoveries(tests) if _is_strong(tally, habit)]
    seen = _places(machine, tally.names, set(habits))
    habits.sort(key=lambda h: (tests[h].p, -len(seen[h]), -len(h.text), h.kind == "opener", h))
    marks = (
        Mark(*h, tally.machine.use(h), tally.human.use(h), tests[h].p, _examples(seen[h]))
        for h in _distinct(habits, seen)
    )
    left_out = {
        (side.folder / name).as_posix(): grade
        for side in (human, machine)
        for name, grade in side.left_out.items()
    }
    sizes = len(tally.human.lengths), len(tally.machine.lengths)
    return Fingerprint(tally.paired, *sizes, left_out, tally.inflation(), tuple(marks))


def _is_strong(tally: HabitCounts, habit: Habit) -> bool:
    machine, human = tally.machine.use(habit), tally.human.use(habit)
    return (
        machine.share >= max(LEAST_SHARE, LEAST_RATIO * human.share)
        and machine.per_thousand_words >= LEAST_RATIO * human.per_thousand_words
    )


def _places(corpus: Corpus, names: Sequence[str], habits: set[Habit]) -> dict[Habit, list[_Seen]]:
    if not habits:
        return {}
    places = defaultdict(list)
    for name in names:
        for habit, start, end, passage in sightings(corpus.page(name)):
            if habit in habits:
                places[habit].append(_Seen(name, range(start, end), passage))
    return places


def _distinct(habits: list[Habit], seen: Mapping[Habit, list[_Seen]]) -> Iterator[Habit]:
    """The habits that do not mostly overlap a stronger one, as `worth noting` may."""
    taken: dict[tuple[str, str], set[int]] = defaultdict(set)
    for habit in habits:
        layer = "phrase" if habit.kind == "opener" else habit.kind
        places = [(taken[layer, place.page], place.offsets) for place in seen[habit]]
        shared = sum(not covered.isdisjoint(offsets) for covered, offsets in places)
        if shared <= _MOST_SHARED * len(places):
            yield habit
            for covered, offsets in places:
                covered.update(offsets)


def _examples(places: list[_Seen]) -> tuple[str, ...]:
    """Short ones, with an empty code span where the page had code or an address."""
    sentences = sorted({place.sentence for place in places}, key=lambda s: (OPAQUE in s, len(s), s))
    return tuple(sentence.replace(OPAQUE, "`…`") for sentence in sentences[:_EXAMPLES])
