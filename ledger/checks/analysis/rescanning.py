"""Whether a regular expression takes time that grows with the square of its text.

It does when one text can go round a first loop, go from there to a second, and go round the second.
A run of that text is then read again from each place in it. The search itself is such a first loop,
since it tries every position.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any

from ledger.checks.analysis.backtracking import Automaton, End, Fragment, TooLarge, flags_of
from ledger.loader.patterns import parse, sre

_MAX_STEPS = 100_000
#: A repeat with a bound up to this costs no more than a constant for each position.
BOUNDED = 1000
_SEARCH = -1


@lru_cache(maxsize=2**16)
def rescanned_text(pattern: str, ignore_case: bool) -> str | None:
    """A text on whose repeats the pattern is quadratic. A lone word, being short, is none."""
    tree = parse(pattern)
    flags = flags_of(tree, ignore_case)
    with suppress(TooLarge, RecursionError):
        return _Search(tree, flags).rescanned_text()
    return None


class _Search(Automaton):
    def __init__(self, tree: Any, flags: int) -> None:
        super().__init__(tree, flags)
        #: For each state, the next ones, each with whether a word boundary must lie between.
        self._next: dict[int, set[End]] = defaultdict(set)
        self._steps = 0
        whole = self._sequence(tree)
        self._next[_SEARCH] = {(_SEARCH, False), *whole.first}
        self._classes.append(frozenset(self._alphabet))
        line = set(self._alphabet) - {"\n"}
        #: Where a match is certain. An anchor cannot fail after a repeat that takes a whole line.
        self._final = {s for s, bounded in whole.last if not bounded or self._classes[s] >= line}

    def rescanned_text(self) -> str | None:
        after = {state: self._reached_from(state) for state in list(self._next)}
        loops = sorted(state for state in after if state in after[state] - self._final)
        for first, second in product(loops, loops):
            if second in after[first] and first not in after[second]:
                for text in self._shared_texts(first, second):
                    if not self._matches(first, text * 4):
                        return text
        return None

    def _shared_texts(self, first: int, second: int) -> Iterator[str]:
        """Short texts that lead from each of two states to itself, and from one to the other."""
        for in_word in (False, True):
            start = (first, first, second), in_word, False
            texts, pending = {start: ""}, [start]
            for place in pending:
                states, after_word, has_mark = place
                for ends in product(*(sorted(self._next[state]) for state in states)):
                    self._spend()
                    shared = frozenset.intersection(*(self._classes[state] for state, _ in ends))
                    for is_word, choice in (
                        (True, shared & self._word),
                        (False, shared - self._word),
                    ):
                        if choice and (is_word != after_word or not any(end[1] for end in ends)):
                            a, b, c = (state for state, _ in ends)
                            reached = (a, b, c), is_word, has_mark or not is_word
                            if reached not in texts:
                                texts[reached] = texts[place] + min(choice, key=_oddness)
                                pending.append(reached)
            if text := texts.get(((first, second, second), in_word, True)):
                yield text

    def _matches(self, state: int, text: str) -> bool:
        states = {state}
        for character in text:
            ahead = (to for at in states for to, _ in self._next[at])
            states = {to for to in ahead if character in self._classes[to]}
            if states & self._final:
                return True
        return False

    def _reached_from(self, state: int) -> set[int]:
        reached, pending = set[int](), [state]
        for at in pending:
            self._spend()
            fresh = {to for to, _ in self._next[at]} - reached
            pending += fresh
            reached |= fresh
        return reached

    def _spend(self) -> None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise TooLarge

    def _fragment(self, op: Any, part: Any) -> Fragment:
        at_start = op is sre.AT and part in (sre.AT_BEGINNING, sre.AT_BEGINNING_STRING)
        if at_start or (op is sre.ASSERT_NOT and part[0] < 0):
            return Fragment()  # These are put there to bar a second start inside a run.
        return super()._fragment(op, part)

    def _repeat(self, least: int, most: int, body: Any) -> Fragment:
        if most <= BOUNDED:
            return super()._repeat(min(least, 2), min(most, 2), body)
        return super()._repeat(least, most, body)

    def _link(self, last: Counter[End], first: Counter[End]) -> None:
        for (a, after), (b, before) in product(last, first):
            self._next[a].add((b, after or before))


def _oddness(character: str) -> tuple[bool, str]:
    return not character.isprintable(), character
