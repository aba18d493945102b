"""Reading `decisions.jsonl`, and checking its chain.

Each line holds its own hash and those of the lines that it follows. So an edit breaks the line
itself, a removal or a move breaks its successor, and two branches may follow one line.
"""

import json
from collections.abc import Iterator
from dataclasses import fields

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import LINE_BREAK, SourceText, Span
from ledger.model.decisions import Decision, LoggedVerdict, Registration, digest

_KEYS = {"hash": str, "previous": list, "time": str, "kind": str, "plan": str, "plan_hash": str}
#: For each event, its record and the keys that it must have.
_EVENTS: dict[str, tuple[type[Decision], dict[str, type]]] = {
    "registered": (Registration, _KEYS | {"terms": dict}),
    "verdict": (LoggedVerdict, _KEYS | {"verdict": str, "model": str}),
}
_CONFLICT_MARKS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_RESTORE = "restore the log from version control; only `ledger eval` may write to it"


def load_decisions(source: SourceText) -> tuple[tuple[Decision, ...], list[Finding]]:
    """The lines that are as ledger wrote them, and what is wrong with the log."""
    entries: dict[str, Decision] = {}
    findings = []
    for number, line in enumerate(LINE_BREAK.split(source.text), 1):
        if line.strip():
            read = _read_line(line, source.line_span(number))
            if isinstance(read, Decision):
                # A merge or a cherry-pick can bring the same line twice.
                entries.setdefault(read.hash, read)
            else:
                findings.append(read)
    # A damaged line would otherwise be reported again, as its successor's missing link.
    return tuple(entries.values()), findings or list(_broken_links(entries))


def _read_line(line: str, span: Span) -> Decision | Finding:
    if line.startswith(_CONFLICT_MARKS):
        hint = "delete the conflict's marks, and keep the lines of both branches"
        return Finding(span, "a merge conflict is unresolved", hint, id="syntax")
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        if line.startswith('{"format"') and not line.rstrip().endswith('"}'):
            hint = "restore it from version control or, if a write was interrupted, delete it"
            return Finding(span, "this line is cut short, and is not JSON", hint, id="syntax")
        return Finding(span, "this line is not JSON", _RESTORE, id="syntax")
    if not isinstance(data, dict) or "format" not in data:
        return Finding(span, "this line is not a decision", _RESTORE, id="schema")
    if data.get("hash") != digest({key: data[key] for key in data.keys() - {"hash"}}):
        return Finding(span, "this line was edited after it was logged", _RESTORE, id="schema")
    record, keys = _EVENTS.get(str(data.get("event")), (None, {}))
    if data["format"] != 1 or not record or not all(isinstance(data.get(k), keys[k]) for k in keys):
        return Finding(span, "this line is in another format", "upgrade ledger", id="schema")
    known = {field.name: data[field.name] for field in fields(record) if field.name in data}
    return record(**{**known, "span": span, "stored": data})


def _broken_links(entries: dict[str, Decision]) -> Iterator[Finding]:
    for entry in entries.values():
        for link in entry.previous:
            if link not in entries:
                message = "a line that came before this one was removed"
                yield Finding(entry.span, message, _RESTORE, id="schema")
            elif (line := entries[link].span.line) > entry.span.line:
                message = f"this line was logged after line {line}, but stands before it"
                yield Finding(entry.span, message, _RESTORE, id="schema")
