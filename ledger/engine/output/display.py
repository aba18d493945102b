"""Findings as a person reads them, and verdicts printed as they come, so memory stays flat."""

import json
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import IO

from ..base.findings import Finding, Level, Verdict
from ..base.spans import Span, first_line
from ..base.terminal import counted, paint, printable, width
from ..base.wire import as_json

_COLOURS: dict[Level, str] = {"error": "red", "warning": "yellow", "ask": "blue", "evidence": "dim"}
_NOUNS: dict[Level, tuple[str, str]] = {
    "error": ("error", "errors"),
    "warning": ("warning", "warnings"),
    "ask": ("question for a person", "questions for a person"),
    "evidence": ("piece of evidence", "pieces of evidence"),
}
#: How a refusal ends that is no failure: a prompt waits in a file for its answer.
AWAITED = ("answer is awaited", "answers are awaited")
_LONGEST_MARK = 100
_MOST_RELATED = 5
_IN_MEMORY = 2**23
# `indent` would give the same bytes from the encoder written in Python, five times slower.
_encode_flat = json.JSONEncoder(ensure_ascii=False, separators=(",\n      ", ": ")).encode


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
        waits = all(refusal.endswith(AWAITED) for refusal in verdict.refusals)
        lead = "No verdict yet" if waits else "No verdict"
        lines = [f"{lead}; the rest has {counts}." if counts else f"{lead}."]
    else:
        lines = [f"Found {counts}." if counts else "No findings."]
    if axes := verdict.axes:
        lines.append("By axis: " + ", ".join(f"{axis} {n:,}" for axis, n in axes.items()))
    if verdict.unchecked:
        lines.append("Not checked: " + ", ".join(verdict.unchecked))
    return "".join(f"{printable(line)}\n" for line in lines)


def explained(verdict: Verdict, why: Mapping[str, str]) -> Verdict:
    """The verdict for a person: one phrase stands for all the ids unchecked for one reason."""
    phrases = dict.fromkeys(why.get(id, id) for id in verdict.unchecked)
    return replace(verdict, unchecked=tuple(phrases))


def print_verdict(verdict: Verdict) -> None:
    for finding in verdict.findings:
        print(render_finding(finding))
    print(render_summary(verdict), end="")


def print_refusals(verdict: Verdict) -> None:
    for refusal in verdict.refusals:
        if not refusal.endswith(AWAITED):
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


def print_verdicts(verdicts: Iterable[Verdict], form: str) -> int:
    """Print, as `text` or `json`, what the merged verdicts would print. Returns the exit code."""
    if form == "json":
        total = _print_json(verdicts)
    else:
        total = _write_findings(
            verdicts, lambda finding: render_finding(finding) + "\n", sys.stdout
        )
        print(render_summary(total), end="")
    print_refusals(total)
    return total.exit_code


def _print_json(verdicts: Iterable[Verdict]) -> Verdict:
    with SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", errors="surrogatepass") as spool:
        total = _write_findings(verdicts, lambda finding: ",\n    " + _as_item(finding), spool)
        rest = Verdict((), total.unchecked, total.refusals).to_json()
        head, _, tail = as_json({**rest, "ok": total.ok, "axes": total.axes}).rpartition("]")
        spool.seek(len(","))
        sys.stdout.write(head)
        shutil.copyfileobj(spool, sys.stdout)
        sys.stdout.write(("\n  ]" if total.findings else "]") + tail)
    return total


def _as_item(finding: Finding) -> str:
    if finding.related:
        return as_json(finding.to_json()).rstrip().replace("\n", "\n    ")
    return "{\n      " + _encode_flat(finding.to_json())[1:-1] + "\n    }"


def _write_findings(
    verdicts: Iterable[Verdict], render: Callable[[Finding], str], out: IO[str]
) -> Verdict:
    """Write each finding, and return a verdict that holds a placeholder for each, to be counted."""
    placeholders: list[Finding] = []
    unchecked, refusals = set[str](), set[str]()
    for verdict in verdicts:
        for finding in verdict.findings:
            out.write(render(finding))
        placeholders += (_placeholder(f.level, f.axis) for f in verdict.findings)
        unchecked.update(verdict.unchecked)
        refusals.update(verdict.refusals)
    return Verdict(tuple(placeholders), tuple(sorted(unchecked)), tuple(sorted(refusals)))


@cache
def _placeholder(level: Level, axis: str | None) -> Finding:
    return Finding(Span(""), "", level=level, axis=axis)
