"""How two near copies differ, in their authors' own words."""

import re
from difflib import SequenceMatcher
from os.path import commonprefix

from ledger.checks.skills.passages import words_in
from ledger.engine.spans import Span

#: The share of their words that two paragraphs must have in common, in order.
_LIKENESS = 0.8
#: Comparing is quadratic, so it gives up on more words than this between the first and last edit.
_MOST_WORDS = 1000
_SHOWN = 3
_LONGEST_QUOTE = 60


class _Words:
    def __init__(self, span: Span) -> None:
        self.text = span.text
        self.matches = words_in(span.text)
        self.folded = [match[0] for match in self.matches]
        self.own_names = set(re.split(r"[\W_]+", span.path.lower()))

    def quote(self, start: int, end: int) -> str:
        words = " ".join(
            self.text[self.matches[start].start() : self.matches[end - 1].end()].split()
        )
        return f'"{words[:_LONGEST_QUOTE]}{"…" * (len(words) > _LONGEST_QUOTE)}"'

    def names_itself(self, start: int, end: int, other: "_Words") -> bool:
        parts = {part for word in self.folded[start:end] for part in word.split("-")}
        return parts <= self.own_names and not parts <= other.own_names


def differences(here: Span, there: Span) -> str | None:
    """What `there` says otherwise, or None if it is no edited copy of `here`."""
    ours, theirs = _Words(here), _Words(there)
    edits = _edits(ours.folded, theirs.folded)
    changed = sum(b - a + d - c for a, b, c, d in edits)
    if changed > (1 - _LIKENESS) * (len(ours.folded) + len(theirs.folded)):
        return None
    told = []
    for a, b, c, d in edits:
        if a == b:
            told.append(f"adds {theirs.quote(c, d)}")
        elif c == d:
            told.append(f"lacks {ours.quote(a, b)}")
        elif not (ours.names_itself(a, b, theirs) and theirs.names_itself(c, d, ours)):
            told.append(f"says {theirs.quote(c, d)} for {ours.quote(a, b)}")
    more = f", and {len(told) - _SHOWN} more" if len(told) > _SHOWN else ""
    return ", ".join(told[:_SHOWN]) + more or None


def _edits(ours: list[str], theirs: list[str]) -> list[tuple[int, int, int, int]]:
    """Each stretch of our words, with the stretch of theirs that stands in its place."""
    head = len(commonprefix([ours, theirs]))
    tail = len(commonprefix([ours[head:][::-1], theirs[head:][::-1]]))
    left, right = ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
    if len(left) + len(right) > _MOST_WORDS:
        return [(head, head + len(left), head, head + len(right))]
    steps = SequenceMatcher(None, left, right, autojunk=False).get_opcodes()
    return [(head + a, head + b, head + c, head + d) for tag, a, b, c, d in steps if tag != "equal"]
