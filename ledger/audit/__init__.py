"""Rules and skills, held against what agents really did."""

import heapq
import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from ledger.audit.edits import AddedLines
from ledger.audit.result import Audit
from ledger.audit.scope import Scope
from ledger.audit.session import replay
from ledger.audit.subagents import with_subagents
from ledger.audit.transcripts import Placed, read_transcript
from ledger.engine.base.errors import UsageError
from ledger.engine.base.walker import walk

#: In a folder, a file with one of these must be a transcript, and one with those may be.
_CERTAIN, _POSSIBLE = (".jsonl", ".ndjson"), (".json", ".txt", ".log")
_UNKNOWN = "it is no UTF-8 transcript of Claude Code, Codex or Gemini CLI, and no list of steps"


def audit_files(paths: Iterable[Path], scope: Scope) -> Audit:
    """The audit of transcripts, or of folders of them."""
    audit = Audit(scope)
    added = AddedLines(audit)
    files = dict(file for path in paths for file in _files(path, audit))
    for group in with_subagents(files):
        with ExitStack() as stack:
            streams = [_entries(file, files[group[0]], audit, stack) for file in group]
            replay(heapq.merge(*streams, key=lambda placed: placed.time), audit, added)
    added.check()
    if scope.rules and not scope.ids:
        audit.notes.add("no rule was applied: a rule about text needs `files` to judge an edit")
    if not audit.sessions and not audit.refusals:
        audit.refusals.append("there is no session in what was given")
    return audit


def audit_text(text: str, name: str, scope: Scope) -> Audit:
    """The audit of one transcript that is at hand."""
    audit = Audit(scope)
    added = AddedLines(audit)
    if transcript := read_transcript(io.StringIO(text), name):
        replay(transcript.entries, audit, added)
    else:
        audit.refuse(name, f"{name}: {_UNKNOWN}")
    added.check()
    return audit


def _files(path: Path, audit: Audit) -> Iterator[tuple[Path, bool]]:
    """Each file to read, and whether it must be a transcript."""
    if path.is_file():
        yield path, True
        return
    if not path.is_dir():
        cause = "it is not a regular file" if path.exists() else "there is no such file or folder"
        raise UsageError(f"cannot read {path.as_posix()}: {cause}")
    for entry in walk(path):
        suffix, name = entry.path.suffix.lower(), entry.path.as_posix()
        if entry.error:
            audit.refuse(name, f"{name}: {entry.error}")
        elif suffix in (*_CERTAIN, *_POSSIBLE) and entry.path.is_file():
            is_named_so = suffix in _CERTAIN or entry.path.match("chats/session-*.json")
            # Claude Code leaves an empty file behind for a session in which nothing was said.
            yield entry.path, is_named_so and entry.path.stat().st_size > 0


def _entries(file: Path, is_certain: bool, audit: Audit, stack: ExitStack) -> Iterator[Placed]:
    name = file.as_posix()
    try:
        opened = stack.enter_context(file.open(encoding="utf-8-sig", errors="replace"))
        if transcript := read_transcript(opened, name):
            if transcript.caveat and audit.scope.ids:
                audit.notes.add(transcript.caveat)
            yield from transcript.entries
        elif is_certain:
            audit.refuse(name, f"{name}: {_UNKNOWN if file.stat().st_size else 'it is empty'}")
        else:
            audit.passed_over.append(name)
    except OSError as error:
        audit.refuse(name, f"cannot read {name}: {error.strerror}")
