"""Which files belong to one session of Claude Code, where each subagent has its own."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from ledger.audit.transcripts.records import records_in
from ledger.engine.base.walker import real_path


def with_subagents(files: Collection[Path]) -> Iterator[list[Path]]:
    """Each session's file, and then its subagents'. One whose session is missing stands alone."""
    beside = defaultdict[Path, list[Path]](list)
    for file in files:
        if file.match("agent-*.jsonl") and (session := _session_of(file)):
            beside[file.parent / f"{session}.jsonl"].append(file)
    done: set[Path] = set()
    for file in sorted(files, key=lambda f: f.parent.name == "subagents" or f.match("agent-*")):
        if real_path(file) not in done:
            below = sorted(file.with_suffix("").glob("subagents/*.jsonl"))
            group = [file, *below, *beside.get(file, ())]
            done.update(map(real_path, group))
            yield group


def _session_of(file: Path) -> object:
    """The session that a file's first record names. Older versions keep such files side by side."""
    with suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as opened:
        _, first = next(records_in(opened), (0, None))
        return first.get("sessionId") if isinstance(first, dict) else None
    return None
