"""A review of many pages, after the baseline: what stands, what was dismissed, and the scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.engine.review.run import Entry
from ledger.engine.rules.caps import capped
from ledger.reviewing.assignment import Assignment
from ledger.reviewing.findings import folded, score_of
from ledger.reviewing.review import Reviewed
from ledger.workspace.baseline import requoted
from ledger.workspace.policy import Policy

#: A finding, whichever level `--strict` has given it.
_Identity = tuple[str, Span, str]


@dataclass(frozen=True)
class ReviewOutcome:
    assignment: Assignment
    #: Each rule's `max_findings`.
    caps: Mapping[str, int]
    pages: Sequence[Reviewed]
    #: The pages' findings, less those that the baseline lists word for word.
    unlisted: Verdict
    baseline: Path | None = None
    #: Whether a reviewer's open question fails its page.
    strict: bool = False

    @cached_property
    def verdict(self) -> Verdict:
        """What to report."""
        standing = (f for f in self.unlisted.findings if _identity(f) in self._standing)
        by_page = groupby(standing, key=lambda finding: finding.span.path)
        shown = (capped(Verdict(tuple(findings)), self.caps) for _, findings in by_page)
        return Verdict.merge([replace(self.unlisted, findings=()), *shown])

    @property
    def folded(self) -> Verdict:
        """What to show: a fault that a rule and a reviewer both found is there once."""
        verdict = self.verdict
        by_page = groupby(verdict.findings, key=lambda finding: finding.span.path)
        shown = (f for _, found in by_page for f in folded([*found], self.assignment.contract))
        return replace(verdict, findings=tuple(shown))

    @cached_property
    def scores(self) -> dict[str, float]:
        """Out of 100, for each page that has a verdict."""
        return {
            page.path: score_of(
                (entry for f, entry in page.entries.items() if _identity(f) in self._standing),
                self.assignment.contract,
            )
            for page in self.pages
            if not (page.fault or page.verdict.refusals)
        }

    @cached_property
    def failures(self) -> dict[str, str]:
        """Why each page fails that may have no error."""
        doubted = (
            page.path
            for page in self.pages
            for finding, entry in page.entries.items()
            if self.strict and entry.card and entry.doubtful
            if _identity(finding) in self._standing
        )
        mark = self._pass_mark
        return {path: f"{path} has an open question, which --strict fails" for path in doubted} | {
            path: f"{path} scores {score:g}, below the pass mark of {mark:g}"
            for path, score in self.scores.items()
            if score < mark
        }

    @property
    def exit_code(self) -> int:
        return max(self.verdict.exit_code, bool(self.failures))

    def to_json(self, policy: Policy) -> dict[str, Any]:
        """What a review adds to the JSON of its verdict, or says otherwise."""
        entries = {_identity(f): e for page in self.pages for f, e in page.entries.items()}
        failed = {finding.span.path for finding in self.verdict.errors} | {*self.failures}
        return {
            "ok": not self.exit_code,
            "findings": [
                policy.pointed(f).to_json() | _of_card(entries.get(_identity(f)))
                for f in self.verdict.findings
            ],
            "pass_mark": self._pass_mark,
            "pages": [
                {
                    "path": page.path,
                    "ok": page.path in self.scores and page.path not in failed,
                    "score": self.scores.get(page.path),
                    "cards": list(page.cards),
                }
                for page in self.pages
            ],
            "dismissed": [
                finding.to_json() | {"by": by}
                for page in self.pages
                for finding, by in self._dismissed(page).items()
            ],
        }

    def _dismissed(self, page: Reviewed) -> dict[Finding, str]:
        listed = (f for f in page.entries if _identity(f) not in self._standing)
        return {**page.dismissed, **dict.fromkeys(listed, "baseline")}

    @cached_property
    def requoted(self) -> set[_Identity]:
        """Reviewers' findings that the baseline lists in other words."""
        by_cards = [
            (finding, page.text)
            for page in self.pages
            for finding, entry in page.entries.items()
            if entry.card and page.text
        ]
        known = requoted(by_cards, self.baseline) if self.baseline else []
        return {*map(_identity, self.unlisted.findings)} & {*map(_identity, known)}

    @cached_property
    def _standing(self) -> set[_Identity]:
        return {*map(_identity, self.unlisted.findings)} - self.requoted

    @property
    def _pass_mark(self) -> float:
        return self.assignment.contract.rubric.pass_mark


def _identity(finding: Finding) -> _Identity:
    return finding.id, finding.span, finding.message


def _of_card(entry: Entry | None) -> dict[str, str]:
    if not (entry and entry.card):
        return {}
    return {"severity": entry.level, "verdict": "confirmed" if entry.confirmed else "plausible"}
