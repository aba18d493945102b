"""Noticing that a decision log has lost its last lines, which its own chain cannot show.

Git's history holds copies of the lines, and so does each run folder.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from ledger.engine.base.files import read_bytes, write_atomic
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.base.terminal import counted
from ledger.loader.decisions import load_decisions
from ledger.model.decisions import Decision
from ledger.workspace.decisions import read_log
from ledger.workspace.git import GitError, git

_COPY = "decisions-copy.jsonl"
_HISTORY = "log --full-history --patch --text --format= --no-color --no-renames --no-textconv"


def lost_since_commit(log: Path, entries: Sequence[Decision]) -> list[Finding]:
    """A finding if a commit held lines that the log now lacks."""
    if not (lost := _missing(_committed(log), entries)):
        return []
    return [
        Finding(
            Span(log.as_posix()),
            f"this log has lost {counted(len(lost), 'line')} that git's history holds, "
            f"the first of them logged at {min(entry.time for entry in lost)}",
            f"put back what `git log -p -- {log.as_posix()}` shows; "
            "or, to start a new log, delete this one and commit that",
            id="schema",
        )
    ]


def keep_copy(log: Path, run: Path) -> None:
    write_atomic(run / _COPY, read_bytes(log))


def lost_since_run(run: Path, plan_hash: str, entries: Sequence[Decision]) -> list[Decision]:
    """The lines that the log had when this folder last ran the plan, and now lacks."""
    copied, faults = read_log(run / _COPY)
    ran_here = any(entry.plan_hash == plan_hash for entry in copied)
    return _missing(copied, entries) if ran_here and not faults else []


def lines_of(entries: Iterable[Decision]) -> str:
    return "".join(json.dumps(entry.stored, ensure_ascii=False) + "\n" for entry in entries)


def _missing(copied: Iterable[Decision], entries: Sequence[Decision]) -> list[Decision]:
    present = {entry.hash for entry in entries}
    return [entry for entry in copied if entry.hash not in present]


def _committed(log: Path) -> Sequence[Decision]:
    """Every line that was committed since the log was last deleted. Without git, none."""
    try:
        history = git(log.parent, *_HISTORY.split(), "--", log.name)
    except GitError:
        return ()
    patches = history.partition(b"\ndeleted file mode ")[0].split(b"\n")
    added = b"\n".join(line[1:] for line in patches if line.startswith(b"+{"))
    return load_decisions(SourceText(log.as_posix(), added.decode(errors="replace")))[0]
