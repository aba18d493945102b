"""Findings as a person reads them: the place, the line, a caret and the fix."""

import sys
from collections import Counter
from collections.abc import Iterator

from ..base.findings import Finding, Level, Verdict
from ..base.spans import Span, first_line
from ..base.terminal import counted, paint, printable, width

_COLOURS: dict[Level, str] = {"error": "red", "warning": "yellow", "ask": "blue", "evidence": "dim"}
_NOUNS: dict[Level, tuple[str, str]] = {
    "error": ("error", "errors"),
    "warning": ("warning", "warnings"),
    "ask": ("question for a person", "questions for a person"),
    "evidence": ("piece of evidence", "pieces of evidence"),
}
_LONGEST_MARK = 100
_MOST_RELATED = 5


def render_finding(finding: Finding) -> str:
    colour = _COLOURS[finding.level]
    place = paint(printable(str(finding.span)), "bold")
    label = paint(f"{finding.level}[{printable(finding.id)}]", colour)
    lines = [f"{place}: {label} {printable(finding.message)}"]
    lines += _numbered_excerpt(finding.span, colour)
    for other in finding.related[:_MOST_RELATED]:
        lines.append(f"  see: {printable(f'{other.span} {other.label}')}")
    if len(finding.related) > _MOST_RELATED:
        lines.append(f"  and {counted(len(finding.related) - _MOST_RELATED, 'more place')}")
    if finding.help:
        lines.append(f"  {paint('help', 'cyan')}: {printable(finding.help)}")
    return "\n".join(lines) + "\n"


def render_summary(verdict: Verdict) -> str:
    levels = Counter(finding.level for finding in verdict.findings)
    counts = ", ".join(counted(levels[key], *nouns) for key, nouns in _NOUNS.items() if levels[key])
    if verdict.refusals:
        lines = [f"No verdict; the rest has {counts}." if counts else "No verdict."]
    else:
        lines = [f"Found {counts}." if counts else "No findings."]
    if axes := verdict.axes:
        lines.append("By axis: " + ", ".join(f"{axis} {n:,}" for axis, n in axes.items()))
    if verdict.unchecked:
        lines.append("Not checked: " + ", ".join(verdict.unchecked))
    return "".join(f"{printable(line)}\n" for line in lines)


def print_verdict(verdict: Verdict) -> None:
    for finding in verdict.findings:
        print(render_finding(finding))
    print(render_summary(verdict), end="")


def print_refusals(verdict: Verdict) -> None:
    for refusal in verdict.refusals:
        print(f"refused: {printable(refusal)}", file=sys.stderr)


def excerpt(span: Span, marked: str) -> tuple[str, str]:
    """A span's line, and the carets to print under it. `marked` is as much of its text as fits."""
    before = ("…" if len(span.before) < span.column - 1 else "") + printable(span.before)
    after = printable(span.after) if marked == span.text else " …"
    shown = printable(marked)
    return (before + shown + after).rstrip(), " " * width(before) + "^" * max(1, width(shown))


def _numbered_excerpt(span: Span, colour: str) -> Iterator[str]:
    line, carets = excerpt(span, first_line(span.text)[:_LONGEST_MARK])
    if line:
        gutter, mark = f"{span.line:>5}", carets.lstrip()
        yield f"{gutter} | {line}"
        yield f"{' ' * len(gutter)} | {carets.removesuffix(mark)}{paint(mark, colour)}"
