"""A verdict as SARIF 2.1.0, which code scanning services and editors read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ledger import __version__
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.report.verdicts import message_with_help

Json = dict[str, Any]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "ask": "note", "evidence": "note"}


def sarif(verdict: Verdict, describe: Mapping[str, str]) -> Json:
    """`describe` explains each id; its first paragraph is the summary."""
    ids = {id: index for index, id in enumerate(sorted({f.id for f in verdict.findings}))}
    rules = [_rule(id, describe.get(id) or id) for id in ids]
    notes = [_note("error", refusal) for refusal in verdict.refusals]
    notes += [_note("note", f"`{rule}` was not checked") for rule in verdict.unchecked]
    run = {
        "tool": {"driver": {"name": "ledger", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not verdict.refusals, "toolExecutionNotifications": notes}
        ],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, ids[finding.id]) for finding in verdict.findings],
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
    return {"level": level, "message": {"text": text}}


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
