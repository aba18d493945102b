"""Findings as the workflow commands that GitHub Actions shows beside the lines of a change."""

from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.terminal import printable
from ledger.engine.output.display import render_summary
from ledger.report.verdicts import message_with_help

_COMMANDS = {"error": "error", "warning": "warning", "ask": "notice", "evidence": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}
_MOST_RELATED = 10


def render_annotations(verdict: Verdict) -> str:
    lines = [_annotation(finding) for finding in verdict.findings]
    lines += [f"::error title=No verdict::{_message(refusal)}" for refusal in verdict.refusals]
    return "".join(f"{line}\n" for line in lines) + render_summary(verdict)


def _annotation(finding: Finding) -> str:
    span = finding.span
    properties = {"file": span.path, "line": span.line, "endLine": span.end_line}
    # GitHub drops the columns of an annotation that spans lines.
    if span.line == span.end_line:
        properties |= {"col": span.column, "endColumn": span.end_column}
    properties["title"] = finding.id
    listed = ",".join(f"{key}={str(v).translate(_IN_PROPERTY)}" for key, v in properties.items())
    others = [f"see: {other.span} {other.label}" for other in finding.related[:_MOST_RELATED]]
    text = "\n".join([message_with_help(finding), *others])
    return f"::{_COMMANDS[finding.level]} {printable(listed)}::{_message(text)}"


def _message(text: str) -> str:
    return printable(text.translate(_IN_MESSAGE))
