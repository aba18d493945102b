"""How two near copies differ, in their authors' own words."""

import re
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple

from ledger.checks.analysis.passages import PART_WORDS, Occurrence, words_in
from ledger.checks.analysis.variants import is_variant_word
from ledger.diffs import shared_ends
from ledger.engine.base.spans import Extent, Span
from ledger.engine.base.terminal import clipped

#: The share of words that may differ between copies. Many edits suggest a rewrite on purpose.
_FEW_EDITS, _MANY_EDITS = 0.15, 0.1
#: Comparing is quadratic, so this many words between the first and last edit count as one edit.
_MOST_WORDS = 1000
_LETTERS = re.compile(r"[^\W\d_]+")
_SHOWN = 3
_LONGEST_QUOTE = 60


class _Stretch(NamedTuple):
    """A stretch of our words, and the stretch of theirs that stands in its place."""

    ours: range
    theirs: range


@lru_cache(maxsize=4096)
def _names_in(path: str) -> frozenset[str]:
    """What a file and the folders above it are called."""
    return frozenset(word.removesuffix("s") for word in _LETTERS.findall(path.lower()) if word[2:])


class _Side:
    def __init__(self, place: Occurrence) -> None:
        self.source, self.paragraph = place.page.source, place.paragraph
        self.words = self.paragraph.key.split()

    @property
    def names(self) -> frozenset[str]:
        return _names_in(self.source.path)

    def names_either(self, stretch: range, other: "_Side") -> bool:
        said = _LETTERS.findall(" ".join(self.words[stretch.start : stretch.stop]))
        own = self.names ^ other.names
        named = (word.removesuffix("s") in own or is_variant_word(word) for word in said)
        return len(stretch) <= 4 and any(named)

    def speaks_of_itself(self, other: "_Side") -> bool:
        stems = tuple(name.removesuffix("e") for name in self.names - other.names)
        return any(word.startswith(stems) for word in set(self.words) - set(other.words))

    def span(self, stretch: range) -> Span:
        first, last = self._offsets[stretch[0]], self._offsets[stretch[-1]]
        return self.source.span(first[0], last[1])

    def quote(self, stretch: range) -> str:
        words = " ".join(self.span(stretch).text.split())
        return f'"{clipped(words, _LONGEST_QUOTE)}"'

    @cached_property
    def _offsets(self) -> list[Extent]:
        return words_in(self.source.text, self.paragraph.start, self.paragraph.end)


class Difference:
    """The edits that turn one paragraph of prose into another."""

    def __init__(self, here: Occurrence, there: Occurrence) -> None:
        self._ours, self._theirs = _Side(here), _Side(there)
        self._edits = stretches_that_differ(self._ours.words, self._theirs.words)

    @cached_property
    def is_drift(self) -> bool:
        """Whether a few edits, which no change of subject explains, are all that differs."""
        changed = sum(len(edit.ours) + len(edit.theirs) for edit in self._edits)
        words = len(self._ours.words) + len(self._theirs.words)
        few = len(self._edits) <= 3 + words // 100
        return changed <= (_FEW_EDITS if few else _MANY_EDITS) * words and not self.is_adapted

    @property
    def is_adapted(self) -> bool:
        """Whether each copy was adapted to its own subject, and agrees with the other otherwise."""
        named = len(self._unexplained) < len(self._edits)
        return named and not any(map(self._changes_meaning, self._unexplained))

    @property
    def is_slight(self) -> bool:
        """Whether only words differ that tell an agent nothing."""
        words = {self._ours.words[n] for edit in self._edits for n in edit.ours}
        words |= {self._theirs.words[n] for edit in self._edits for n in edit.theirs}
        return words <= {"a", "an", "the", "and", "that", ">"}

    @property
    def has_own_subject(self) -> bool:
        """Whether either copy speaks of its own skill or file, as the other does not."""
        ours, theirs = self._ours, self._theirs
        return ours.speaks_of_itself(theirs) or theirs.speaks_of_itself(ours)

    def __str__(self) -> str:
        edits = self._unexplained or self._edits
        more = f", and {len(edits) - _SHOWN} more" if len(edits) > _SHOWN else ""
        return ", ".join(map(self._described, edits[:_SHOWN])) + more

    @cached_property
    def shared_part(self) -> tuple[int, Span, Span] | None:
        """The longest run of words in both, if it is a passage: its length, and its two places."""
        runs, ours, theirs = [], 0, 0
        end = _Stretch(range(len(self._ours.words), 0), range(len(self._theirs.words), 0))
        for edit in (*self._edits, end):
            runs.append(_Stretch(range(ours, edit.ours.start), range(theirs, edit.theirs.start)))
            ours, theirs = edit.ours.stop, edit.theirs.stop
        run = max(runs, key=lambda run: len(run.ours))
        if len(run.ours) < PART_WORDS:
            return None
        return len(run.ours), self._ours.span(run.ours), self._theirs.span(run.theirs)

    @cached_property
    def _unexplained(self) -> list[_Stretch]:
        ours, theirs = self._ours, self._theirs
        return [
            edit
            for edit in self._edits
            if not (edit.ours and edit.theirs)
            or self._changes_meaning(edit)
            or not (ours.names_either(edit.ours, theirs) or theirs.names_either(edit.theirs, ours))
        ]

    def _changes_meaning(self, edit: _Stretch) -> bool:
        """Whether a number or an obligation changed, which no change of subject explains."""
        words = [self._ours.words[n] for n in edit.ours]
        words += [self._theirs.words[n] for n in edit.theirs]
        obligations = ("not", "never", "always", "must", "should", "may")
        return any(word.isdigit() or word in obligations for word in words)

    def _described(self, edit: _Stretch) -> str:
        if not edit.ours:
            return f"adds {self._theirs.quote(edit.theirs)}"
        if not edit.theirs:
            return f"lacks {self._ours.quote(edit.ours)}"
        return f"says {self._theirs.quote(edit.theirs)} for {self._ours.quote(edit.ours)}"


def stretches_that_differ(ours: list[str], theirs: list[str]) -> list[_Stretch]:
    head, tail = shared_ends(ours, theirs)
    left, right = ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
    if len(left) + len(right) > _MOST_WORDS or set(left).isdisjoint(right):
        steps = [(0, len(left), 0, len(right))]
    else:
        opcodes = SequenceMatcher(None, left, right, autojunk=False).get_opcodes()
        steps = [step[1:] for step in opcodes if step[0] != "equal"]
    return [_Stretch(range(head + a, head + b), range(head + c, head + d)) for a, b, c, d in steps]
