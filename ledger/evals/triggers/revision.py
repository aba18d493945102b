"""Two revisions of the descriptions, on the same queries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ledger.evals.revisions import PREFIX, checked_out
from ledger.evals.stats import Estimate, estimate
from ledger.evals.triggers.catalogue import Catalogue, read_catalogue
from ledger.evals.triggers.result import QueryOutcome, TriggerResult
from ledger.evals.triggers.sweep import best_threshold


def read_earlier(against: str, folder: Path) -> Catalogue:
    """The skills in another folder, in `git:REF:PATH`, or in this folder at a ref."""
    if Path(against).is_dir():
        return read_catalogue(Path(against))
    spec = against if against.startswith(PREFIX) else f"{PREFIX}{against}:{folder.as_posix()}"
    with checked_out(spec, Path()) as revision:
        return read_catalogue(revision.folder)


@dataclass(frozen=True)
class Shift:
    """How some queries fared, before and after. One that either side left unanswered is out."""

    pairs: Sequence[tuple[QueryOutcome, QueryOutcome]]

    @classmethod
    def of(cls, before: Sequence[QueryOutcome], after: Sequence[QueryOutcome]) -> "Shift":
        then = {outcome.query: outcome for outcome in before}
        return cls([(then[now.query], now) for now in after if now.query in then])

    @property
    def mended(self) -> list[QueryOutcome]:
        return [now for then, now in self.pairs if now.is_right > then.is_right]

    @property
    def broken(self) -> list[QueryOutcome]:
        return [now for then, now in self.pairs if now.is_right < then.is_right]

    @cached_property
    def estimate(self) -> Estimate | None:
        return estimate([[now.is_right - then.is_right] for then, now in self.pairs])


@dataclass(frozen=True)
class RevisionResult:
    #: What `--against` named.
    name: str
    before: TriggerResult
    after: TriggerResult

    @classmethod
    def of(cls, name: str, before: TriggerResult, after: TriggerResult) -> "RevisionResult":
        """Both at one threshold, so that a query changes only if the edit changed it."""
        shared = None if after.model else best_threshold(before.sweep, after.sweep)
        return cls(name, replace(before, threshold=shared), replace(after, threshold=shared))

    @cached_property
    def shown(self) -> Shift:
        return Shift.of(self.before.outcomes, self.after.outcomes)

    @cached_property
    def deciding(self) -> Shift:
        """The queries that were held out, if any: an edit may have been fitted to the others."""
        if self.after.held_out:
            return Shift.of(self.before.held_outcomes, self.after.held_outcomes)
        return self.shown

    @property
    def verdict(self) -> str:
        found = self.deciding.estimate
        if not found or self.before.unanswered or self.after.unanswered:
            return "inconclusive"
        if found.identical:
            return "tie"
        return {1: "better", -1: "worse", 0: "inconclusive"}[found.sign]

    @property
    def exit_code(self) -> int:
        return 3 if self.before.unanswered else self.after.exit_code or int(self.verdict == "worse")

    def to_json(self) -> dict[str, Any]:
        data, earlier, found = self.after.to_json(), self.before.to_json(), self.deciding.estimate
        awaited = [files for files in earlier["awaited"] if files not in data["awaited"]]
        against = {
            "name": self.name,
            "verdict": self.verdict,
            "delta": found and round(found.delta, 4),
            "interval": found and [round(found.low, 4), round(found.high, 4)],
            "mended": [outcome.to_json() for outcome in self.shown.mended],
            "broken": [outcome.to_json() for outcome in self.shown.broken],
            **{key: earlier[key] for key in ("accuracy", "held_out")},
        }
        both = data["awaited"] + awaited
        return data | {"ok": not self.exit_code, "awaited": both, "against": against}
