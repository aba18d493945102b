"""A verdict in the forms that CI reads: GitHub's annotations, and SARIF for code scanning."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ledger import __version__
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import printable
from ledger.engine.output.display import render_summary

_COMMANDS = {"error": "error", "warning": "warning", "ask": "notice", "evidence": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}
_MOST_RELATED = 10
#: GitHub shows no more annotations of one level in a step, and rejects a SARIF run of more results.
_MOST_ANNOTATIONS = 10
_MOST_RESULTS = 25_000
Json = dict[str, Any]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
#: SARIF makes a link of this, even in a message of plain text.
_LINK = re.compile(r"\[([^\[\]]*)\](?=\()")
_LEVELS = {"error": "error", "warning": "warning", "ask": "note", "evidence": "note"}


def message_with_help(finding: Finding) -> str:
    return f"{finding.message}\nhelp: {finding.help}" if finding.help else finding.message


def render_annotations(verdict: Verdict) -> str:
    """Findings as the workflow commands that GitHub Actions shows beside a change's lines."""
    lines = [_annotation(finding) for finding in verdict.findings]
    lines += [render_error("No verdict", refusal) for refusal in verdict.refusals]
    levels = Counter(_COMMANDS[finding.level] for finding in verdict.findings)
    if max(levels.values(), default=0) > _MOST_ANNOTATIONS:
        lines.append(
            f"GitHub annotates {_MOST_ANNOTATIONS} findings of each level; this log has all."
        )
    return "".join(f"{line}\n" for line in lines) + render_summary(verdict)


def render_error(title: str, text: str) -> str:
    """An annotation that belongs to no line."""
    return f"::error title={title}::{_message(text)}"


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


def sarif(verdict: Verdict, describe: Mapping[str, str]) -> Json:
    """The verdict as SARIF 2.1.0. `describe` explains each id, its first paragraph in short."""
    ids = {id: index for index, id in enumerate(sorted({f.id for f in verdict.findings}))}
    rules = [_rule(id, describe.get(id) or id) for id in ids]
    notes = [_note("error", refusal) for refusal in verdict.refusals]
    notes += [_note("note", f"`{rule}` was not checked") for rule in verdict.unchecked]
    findings = list(verdict.findings)
    if (over := len(findings) - _MOST_RESULTS) > 0:
        findings.sort(key=lambda finding: list(_LEVELS).index(finding.level))
        del findings[_MOST_RESULTS:]
        left_out = f"GitHub takes {_MOST_RESULTS:,} results, so the {over:,} mildest are left out"
        notes.append(_note("warning", left_out))
    run = {
        "tool": {"driver": {"name": "ledger", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not verdict.refusals, "toolExecutionNotifications": notes}
        ],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, ids[finding.id]) for finding in findings],
        "properties": {"format": 1},
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(id: str, description: str) -> Json:
    summary = " ".join(description.partition("\n\n")[0].split())
    return {
        "id": id,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": " ".join(description.split())},
        "help": {"text": description},
    }


def _note(level: str, text: str) -> Json:
    return {"level": level, "message": {"text": _LINK.sub(r"\\[\1\\]", text)}}


def _result(finding: Finding, rule_index: int) -> Json:
    result = {
        "ruleId": finding.id,
        "ruleIndex": rule_index,
        **_note(_LEVELS[finding.level], message_with_help(finding)),
        "locations": [_location(finding.span)],
    }
    if finding.related:
        result["relatedLocations"] = [
            {"id": number, **_location(other.span), "message": {"text": other.label}}
            for number, other in enumerate(finding.related, 1)
        ]
    if finding.safe and finding.replacement is not None and finding.span.text:
        edit = {
            "deletedRegion": _region(finding.span),
            "insertedContent": {"text": finding.replacement},
        }
        change = {"artifactLocation": _artifact(finding.span), "replacements": [edit]}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _location(span: Span) -> Json:
    return {"physicalLocation": {"artifactLocation": _artifact(span), "region": _region(span)}}


def _artifact(span: Span) -> Json:
    path = Path(span.path)
    return {"uri": path.as_uri() if path.is_absolute() else quote(span.path, errors="replace")}


def _region(span: Span) -> Json:
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }
