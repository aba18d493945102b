"""The decision log on disk: finding it, reading it and appending to it."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.files import append_lines, read_text
from ledger.engine.base.findings import Finding
from ledger.loader.decisions import load_decisions
from ledger.model.decisions import LOG_NAME, Decision, digest
from ledger.workspace.source import is_bundled


def log_path(source: Path, beside: Path) -> Path:
    """The source's log or, for a bundled or a missing default source, the one in `beside`."""
    if source.is_dir():
        return source / LOG_NAME
    if source != Path("source") and not is_bundled(source):
        raise UsageError(f"cannot read {source.as_posix()}: it is not a folder")
    return beside / LOG_NAME


def read_log(path: Path) -> tuple[tuple[Decision, ...], list[Finding]]:
    return load_decisions(read_text(path)) if path.exists() else ((), [])


def trusted_entries(path: Path) -> tuple[Decision, ...]:
    """The log's entries. Raises `Refusal` if a line was edited, moved or removed."""
    entries, findings = read_log(path)
    if findings:
        raise Refusal(f"{findings[0].span}: {findings[0].message}", findings[0].help)
    return entries


def append(path: Path, event: str, fields: Mapping[str, Any]) -> None:
    """Add a line that follows the last line of every branch, which joins them again."""
    entries = trusted_entries(path)
    followed = {link for entry in entries for link in entry.previous}
    data = {
        "format": 1,
        "event": event,
        "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        **fields,
        "previous": [entry.hash for entry in entries if entry.hash not in followed],
    }
    append_lines(path, json.dumps({**data, "hash": digest(data)}, ensure_ascii=False) + "\n")
