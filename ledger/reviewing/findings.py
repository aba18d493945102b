"""What a review found, as the findings that `check` reports, and what a page scores by them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ledger.engine.base.contract import Contract
from ledger.engine.base.findings import Finding, Level, Related, Verdict
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.review.passages import passages_of
from ledger.engine.review.run import Entry
from ledger.runners.keys import without_known_keys
from ledger.workspace.policy import Policy


def finding_of(entry: Entry, text: SourceText) -> Finding:
    """A quote that could mean several places is reported at the first, and names the others."""
    span, *others = (text.span(*place) for place in entry.places)
    return Finding(
        span,
        _one_line(entry.message),
        entry.fix and _one_line(entry.fix),
        entry.replacement,
        related=tuple(Related(other, "the same words") for other in others),
        id=str(entry.card or entry.rule),
        level=_level(entry),
        axis=entry.axis,
        detail=entry.detail,
    )


def score_of(entries: Iterable[Entry], contract: Contract) -> float:
    return max(0, round(100 - sum(passage.points for passage in passages_of(entries, contract)), 2))


def is_waived(finding: Finding, text: SourceText, policy: Policy, ids: Collection[str]) -> bool:
    """Whether a comment waives any line of a finding. Reviewers differ in where a quote begins."""
    span = finding.span
    later = (Span(text.path, line, 1, line, 1) for line in range(span.line + 1, span.end_line + 1))
    probes = {finding, *(replace(finding, span=start) for start in later)}
    return not probes <= {*policy.waive(text, Verdict.of(probes), ids).findings}


def _one_line(words: str) -> str:
    return " ".join(without_known_keys(words).split())


def _level(entry: Entry) -> Level:
    if entry.doubtful:
        return "ask"
    return "error" if entry.level in ("P0", "error") else "warning"
