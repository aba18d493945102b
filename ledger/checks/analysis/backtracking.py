"""Whether a regular expression is exponentially ambiguous.

A repeat is, when from some character in it one text can lead back to that character along two
different routes. So each repeat becomes an automaton with a state for each character class, and
we search pairs of states for two routes that part and meet again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Any

from ledger.loader.patterns import nodes_of, parse, sre

#: A repeat with a higher bound is as good as endless.
_FEW_TURNS = 10
#: Past these, a pattern is let through, and the deadline of `check` is what guards it.
_MAX_STATES = 400
_MAX_STEPS = 300_000

_SAMPLES = "".join(map(chr, range(128))) + "\xa0éÉжЖ٣中。，—😀"
_REPEATS = (sre.MAX_REPEAT, sre.MIN_REPEAT)
_CATEGORIES = {value[1][0][1]: name for name, value in sre.CATEGORIES.items() if value[0] is sre.IN}

#: A state, and whether a word boundary lies between it and the edge of the fragment.
End = tuple[int, bool]


@lru_cache(maxsize=2**16)
def backtracks_exponentially(pattern: str, ignore_case: bool) -> bool:
    tree = parse(pattern)
    flags = flags_of(tree, ignore_case)
    loops = (part[2] for op, part in nodes_of(tree) if op in _REPEATS and part[1] > _FEW_TURNS)
    return any(Automaton(body, flags).is_ambiguous() for body in loops)


def flags_of(tree: Any, ignore_case: bool) -> int:
    """The flags of a parsed pattern that decide which characters a class takes."""
    own: int = tree.state.flags & (re.DOTALL | re.IGNORECASE)
    return own | re.IGNORECASE if ignore_case else own


@dataclass
class Fragment:
    """The ways to enter a part of a pattern, to leave it, and to pass it with no text."""

    first: Counter[End] = field(default_factory=Counter)
    last: Counter[End] = field(default_factory=Counter)
    empty: Counter[bool] = field(default_factory=Counter)


class TooLarge(Exception):
    """The pattern is past what the search may spend on it."""


class Automaton:
    """A pattern as states, one for each character class in it."""

    def __init__(self, body: Any, flags: int) -> None:
        self._body = body
        self._flags = flags
        self._alphabet = "".join({*_SAMPLES, *map(chr, _mentioned(body))})
        self._word = frozenset(re.findall(r"\w", self._alphabet))
        #: For each state, the characters that enter it, and the routes to each next state.
        self._classes: list[frozenset[str]] = []
        self._routes: dict[int, Counter[int]] = defaultdict(Counter)

    def is_ambiguous(self) -> bool:
        try:
            fragment = self._sequence(self._body)
            self._link(fragment.last, fragment.first)
        except (TooLarge, RecursionError):
            return False
        if any(ways > 1 for routes in self._routes.values() for ways in routes.values()):
            return True
        pairs = [(state, state) for state in range(len(self._classes))]
        seen, steps = set(pairs), 0
        for one, other in pairs:
            for a, b in product(self._routes[one], self._routes[other]):
                if (steps := steps + 1) > _MAX_STEPS:
                    return False
                if a == b and one != other:
                    return True
                if (a, b) not in seen and not self._classes[a].isdisjoint(self._classes[b]):
                    seen.add((a, b))
                    pairs.append((a, b))
        return False

    def _sequence(self, tree: Any) -> Fragment:
        fragment = Fragment(empty=Counter([False]))
        for op, part in tree:
            fragment = self._join(fragment, self._fragment(op, part))
        return fragment

    def _fragment(self, op: Any, part: Any) -> Fragment:
        if op is sre.SUBPATTERN:
            return self._sequence(part[-1])
        if op is sre.BRANCH:
            whole = Fragment()
            for fragment in map(self._sequence, part[1]):
                whole.first += fragment.first
                whole.last += fragment.last
                whole.empty += fragment.empty
            return whole
        if op in _REPEATS:
            return self._repeat(*part)
        if op is sre.AT and part in (sre.AT_BOUNDARY, sre.AT_NON_BOUNDARY):
            return Fragment(empty=Counter([part is sre.AT_BOUNDARY]))
        if op in (sre.AT, sre.ASSERT, sre.ASSERT_NOT):
            # These are mostly put in a repeat to fix where a turn ends, as a boundary does.
            return Fragment(empty=Counter([True]))
        if len(self._classes) >= _MAX_STATES:
            raise TooLarge
        self._classes.append(frozenset(re.findall(_class(op, part), self._alphabet, self._flags)))
        end = (len(self._classes) - 1, False)
        return Fragment(Counter([end]), Counter([end]))

    def _repeat(self, least: int, most: int, body: Any) -> Fragment:
        endless = most - least > _FEW_TURNS
        tail = Fragment(empty=Counter([False]))
        for _ in range(1 if endless else most - least):
            tail = self._join(self._sequence(body), tail)
            tail.empty = Counter([False]) if not (endless and least) else tail.empty
        if endless:
            self._link(tail.last, tail.first)
        for _ in range(min(least - endless, _MAX_STATES)):
            tail = self._join(self._sequence(body), tail)
        return tail

    def _join(self, left: Fragment, right: Fragment) -> Fragment:
        self._link(left.last, right.first)
        empty: Counter[bool] = Counter()
        for (a, m), (b, n) in product(left.empty.items(), right.empty.items()):
            empty[a or b] += m * n
        first = left.first + _across(right.first, left.empty)
        return Fragment(first, right.last + _across(left.last, right.empty), empty)

    def _link(self, last: Counter[End], first: Counter[End]) -> None:
        for ((a, after), m), ((b, before), n) in product(last.items(), first.items()):
            if not ((after or before) and self._classes[a] | self._classes[b] <= self._word):
                self._routes[a][b] += m * n


def _across(ends: Counter[End], empty: Counter[bool]) -> Counter[End]:
    crossed: Counter[End] = Counter()
    for ((state, bounded), m), (boundary, n) in product(ends.items(), empty.items()):
        crossed[state, bounded or boundary] += m * n
    return crossed


def _class(op: Any, part: Any) -> str:
    """A pattern for the one character that a node matches. A back-reference matches none."""
    if op is sre.ANY:
        return "."
    if op is sre.IN:
        return "[" + "".join(_member(*member) for member in part) + "]"
    if op in (sre.LITERAL, sre.NOT_LITERAL):
        return f"[{'^' if op is sre.NOT_LITERAL else ''}{re.escape(chr(part))}]"
    return "(?!)"


def _member(op: Any, part: Any) -> str:
    if op is sre.RANGE:
        return "-".join(re.escape(chr(code)) for code in part)
    if op is sre.LITERAL:
        return re.escape(chr(part))
    return "^" if op is sre.NEGATE else str(_CATEGORIES[part])


def _mentioned(tree: Any) -> Iterator[int]:
    for node in nodes_of(tree):
        for op, part in node[1] if node[0] is sre.IN else [node]:
            if op in (sre.LITERAL, sre.NOT_LITERAL, sre.RANGE):
                yield from part if op is sre.RANGE else [part]
