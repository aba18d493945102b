"""What a review found, as the findings that `check` reports, and what a page scores by them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ledger.engine.base.contract import Contract
from ledger.engine.base.findings import Finding, Level, Related, Verdict
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.review.passages import passages_of
from ledger.engine.review.relevance import rules_behind
from ledger.engine.review.run import Entry
from ledger.runners.keys import without_known_keys
from ledger.workspace.policy import Policy

_GRAVEST_FIRST = ("error", "warning", "ask")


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


def folded(findings: Sequence[Finding], contract: Contract) -> list[Finding]:
    """A page's findings, with a card's and that of a rule behind it joined where they overlap.

    The graver stays, or else the rule's, and names the other.
    """
    behind = {card.id: rules_behind([card], contract) for card in contract.cards}
    shown = {finding: finding for finding in findings}
    of_rules = [f for f in findings if f.id not in behind and f.level in ("error", "warning")]
    for card in (finding for finding in findings if finding.id in behind):
        for rule in of_rules:
            if rule.id in behind[card.id] and _overlap(rule.span, card.span):
                kept, other = sorted([rule, card], key=lambda f: _GRAVEST_FIRST.index(f.level))
                # A finding that has other places says more than the one that it would join.
                if kept in shown and other in shown and not shown[other].related:
                    also = Related(other.span, f"{other.id}: {shown.pop(other).message}")
                    shown[kept] = replace(kept, related=(also, *shown[kept].related))
    return list(shown.values())


def _overlap(one: Span, other: Span) -> bool:
    start = max((span.line, span.column) for span in (one, other))
    return start < min((span.end_line, span.end_column) for span in (one, other))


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
