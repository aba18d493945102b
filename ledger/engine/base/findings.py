"""What a check or a rule found, and the verdict that findings add up to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from .spans import Span

Level = Literal["error", "warning", "evidence", "ask"]
#: The label of a place that a finding counts, just as it counts its own.
COUNTED = "counted too"


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that a finding is about."""

    span: Span
    label: str


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong or doubtful, at one place."""

    span: Span
    message: str
    help: str | None = None
    replacement: str | None = None
    #: Whether `replacement` may be applied without a person looking at it.
    safe: bool = False
    related: tuple[Related, ...] = ()
    id: str = ""
    level: Level = "error"
    axis: str | None = None
    #: What is at fault, where the span does not show it: a program's words, or an absent pattern.
    detail: str | None = None

    @property
    def spans(self) -> list[Span]:
        """Its own place, and then each related one."""
        return [self.span, *(other.span for other in self.related)]

    def to_json(self) -> dict[str, Any]:
        data = {
            "id": self.id,
            "level": self.level,
            **span_to_json(self.span),
            "message": self.message,
            "help": self.help,
            "replacement": self.replacement,
        }
        if self.axis:
            data["axis"] = self.axis
        if self.detail:
            data["detail"] = self.detail
        if self.related:
            data["related"] = [{**span_to_json(r.span), "label": r.label} for r in self.related]
        return data


@dataclass(frozen=True)
class Verdict:
    """The result of `lint` or `check`. Make one with `of`, which puts it in its one order."""

    findings: tuple[Finding, ...] = ()
    #: Rules that could not run on this input, such as those that need an original.
    unchecked: tuple[str, ...] = ()
    #: Why some of the input has no verdict: a limit, a deadline, a program that did not start.
    refusals: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        findings: Iterable[Finding] = (),
        unchecked: Iterable[str] = (),
        refusals: Iterable[str] = (),
    ) -> Verdict:
        ordered = sorted(dict.fromkeys(findings), key=_position)
        return cls(tuple(ordered), tuple(sorted(set(unchecked))), tuple(sorted(set(refusals))))

    @classmethod
    def merge(cls, verdicts: Iterable[Verdict]) -> Verdict:
        parts = list(verdicts)
        return cls.of(
            (finding for part in parts for finding in part.findings),
            (rule for part in parts for rule in part.unchecked),
            (refusal for part in parts for refusal in part.refusals),
        )

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.level == "error")

    @property
    def ok(self) -> bool:
        return not self.refusals and not self.errors

    @property
    def exit_code(self) -> int:
        return 3 if self.refusals else 1 if self.errors else 0

    @property
    def axes(self) -> dict[str, int]:
        """The number of findings under each axis."""
        return dict(sorted(Counter(f.axis for f in self.findings if f.axis).items()))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "ok": self.ok,
            "unchecked": list(self.unchecked),
            "refusals": list(self.refusals),
            "axes": self.axes,
            "findings": [finding.to_json() for finding in self.findings],
        }


def moved_to(finding: Finding, place: Related) -> Finding:
    """A finding at another of its places. Its replacement was for the first, and is dropped."""
    message, label = finding.message, "also reported here"
    if place.label == COUNTED:
        message, label = message.replace(f"'{finding.span.text}'", f"'{place.span.text}'"), COUNTED
    others = (Related(finding.span, label), *(r for r in finding.related if r != place))
    return replace(
        finding, span=place.span, message=message, related=others, replacement=None, safe=False
    )


def span_to_json(span: Span) -> dict[str, Any]:
    return {
        "path": span.path,
        "line": span.line,
        "column": span.column,
        "end_line": span.end_line,
        "end_column": span.end_column,
        "text": span.text,
    }


def _position(finding: Finding) -> tuple[str, int, int, str, int, int, str]:
    at = finding.span
    return at.path, at.line, at.column, finding.id, at.end_line, at.end_column, finding.message
