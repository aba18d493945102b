"""Applying the safe fixes of `lint` to the files that they are in."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ledger.engine.base.files import read_text, write_atomic
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.rules.fix import apply_fixes

#: A fix can uncover the next fault, as when frontmatter is read for the first time.
_MOST_ROUNDS = 8


class FixedFile(NamedTuple):
    old: SourceText
    new: SourceText
    fixes: int


def apply_safe_fixes(findings: Iterable[Finding]) -> list[FixedFile]:
    by_path = defaultdict(list)
    for finding in findings:
        if finding.safe:
            by_path[finding.span.path].append(finding)
    changes = (_fixed(read_text(Path(path)), found) for path, found in by_path.items())
    return [change for change in changes if change.new != change.old]


def fix_files(lint: Callable[[], Verdict]) -> tuple[Verdict, list[FixedFile]]:
    """Fix until nothing safe is left. Returns the verdict on the files as they then are."""
    made: list[FixedFile] = []
    verdict = lint()
    for _ in range(_MOST_ROUNDS):
        if not (changes := apply_safe_fixes(verdict.findings)):
            break
        for change in changes:
            write_atomic(Path(change.new.path), change.new.encode())
        made += changes
        verdict = lint()
    return verdict, made


def _fixed(old: SourceText, findings: list[Finding]) -> FixedFile:
    new, applied = apply_fixes(old, (each for each in findings if _still_stands(each.span, old)))
    # The mark is no part of the text, so no span can cover it.
    unmark = any(finding.id == "byte-order-mark" for finding in findings)
    return FixedFile(old, replace(new, bom=new.bom and not unmark), len(applied) + unmark)


def _still_stands(span: Span, source: SourceText) -> bool:
    """Whether the file is the same at this place. It may have been saved since it was linted."""
    if span.end_line > len(source.line_starts):
        return False
    now = source.span(*source.extent(span))
    return (now, now.before, now.after) == (span, span.before, span.after)
