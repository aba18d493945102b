"""The result of an audit. Every count is of sessions."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ledger.audit.scope import Scope
from ledger.engine.base.findings import Finding, Verdict


@dataclass
class Audit:
    """The findings and the counts, which grow as each session is replayed."""

    scope: Scope
    sessions: int = 0
    findings: list[Finding] = field(default_factory=list)
    applied: Counter[str] = field(default_factory=Counter)
    broken: Counter[str] = field(default_factory=Counter)
    blocked: Counter[str] = field(default_factory=Counter)
    offered: set[str] = field(default_factory=set)
    loaded: Counter[str] = field(default_factory=Counter)
    gated: Counter[str] = field(default_factory=Counter)
    #: Each skill that was used and finished no review, with the transcript.
    skipped: list[tuple[str, str]] = field(default_factory=list)
    #: Each rule that may have missed something, and each transcript that was not read whole.
    unchecked: set[str] = field(default_factory=set)
    refusals: list[str] = field(default_factory=list)
    #: For each reason why steps could not be judged, the first such place and how many there are.
    doubts: dict[str, tuple[str, int]] = field(default_factory=dict)
    notes: set[str] = field(default_factory=set)
    #: Files in a folder that are no transcripts.
    passed_over: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.findings, self.unchecked, self.refusals)

    @property
    def skills(self) -> list[str]:
        return sorted({*self.scope.skills, *self.offered, *self.loaded, *self.gated})

    @property
    def remarks(self) -> list[str]:
        """What limits the result."""
        doubts = [
            f"{place}{f' and {count - 1:,} more' if count > 1 else ''}: not checked, since {why}"
            for why, (place, count) in self.doubts.items()
        ]
        return [*doubts, *sorted(self.notes)]

    def refuse(self, path: str, why: str) -> None:
        self.unchecked |= {path, *self.scope.ids}
        self.refusals.append(why)

    def doubt(self, rules: list[str], why: str, place: str) -> None:
        self.unchecked.update(rules)
        first, count = self.doubts.get(why, (place, 0))
        self.doubts[why] = first, count + 1

    def counts_to_json(self) -> dict[str, Any]:
        """What it adds to the JSON of a verdict."""
        by_rule = {"applied": self.applied, "broken": self.broken, "blocked": self.blocked}
        return {
            "sessions": self.sessions,
            "rules": [
                {"id": id, **{key: counts[id] for key, counts in by_rule.items()}}
                for id in self.scope.ids
            ],
            "skills": [
                {"name": name, "loaded": self.loaded[name], "gated": self.gated[name]}
                for name in self.skills
            ],
            "skipped": [{"name": name, "path": path} for name, path in self.skipped],
            "notes": self.remarks,
        }
