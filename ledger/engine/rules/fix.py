"""Applying safe replacements until none is left."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from ..base.extents import spliced
from ..base.findings import Finding, Verdict
from ..base.spans import SourceText

_MOST_PASSES = 8
#: A rule, and what it writes.
_Swap = tuple[str, str]


class Fixed(NamedTuple):
    """A text after some replacements."""

    source: SourceText
    #: Of the text as it now is.
    verdict: Verdict
    replacements: int = 0


def fix(source: SourceText, check: Callable[[SourceText], Verdict]) -> Fixed:
    """The text at which replacing stops. Swaps that undo or feed each other stay findings."""
    start = Fixed(source, check(source))
    endless: set[_Swap] = set()
    for _ in range(_MOST_PASSES):
        state, late = start, set[_Swap]()
        for number in range(_MOST_PASSES):
            text, applied = apply_fixes(state.source, _fixable(state, endless))
            if not applied:
                return state
            state = Fixed(text, check(text), state.replacements + len(applied))
            if number >= _MOST_PASSES // 2:
                late.update(map(_swap, applied))
        endless |= late
    return start


def apply_fixes(
    source: SourceText, findings: Iterable[Finding]
) -> tuple[SourceText, list[Finding]]:
    """The text with each finding's replacement. Of two that overlap, the first and longer wins."""
    placed = [(*source.extent(finding.span), finding) for finding in findings]
    splices, applied, position = [], [], 0
    for start, end, finding in sorted(placed, key=lambda fix: (fix[0], -fix[1])):
        if start >= position and finding.replacement not in (None, finding.span.text):
            splices.append((start, end, finding.replacement or ""))
            applied.append(finding)
            position = end
    return replace(source, text=spliced(source.text, splices)), applied


def is_fixable(finding: Finding) -> bool:
    """Whether it may be replaced unseen. Evidence is a reviewer's, and a question a person's."""
    return finding.safe and finding.level in ("error", "warning")


def _fixable(state: Fixed, endless: Collection[_Swap]) -> list[Finding]:
    return [f for f in state.verdict.findings if is_fixable(f) and _swap(f) not in endless]


def _swap(finding: Finding) -> _Swap:
    return finding.id, (finding.replacement or "").casefold()
