"""An audit as text: the counts that follow its findings."""

from collections import Counter
from collections.abc import Iterator

from ledger.audit.result import Audit
from ledger.diagnostics import first_of
from ledger.engine.base.terminal import counted, printable
from ledger.report.tables import render_table

_NAMED = 3


def render_counts(audit: Audit) -> str:
    return "".join(f"{section}\n\n" for section in _sections(audit))


def _sections(audit: Audit) -> Iterator[str]:
    read = f"Read {counted(audit.sessions, 'session')}"
    if others := audit.passed_over:
        names = first_of(others, _NAMED)
        read += printable(f", and passed over {counted(len(others), 'other file')} ({names})")
    yield f"{read}."
    if ids := audit.scope.ids:
        rows = [(id, audit.applied[id], audit.broken[id], audit.blocked[id]) for id in ids]
        yield render_table(("Rule", "Applied", "Broken", "Blocked"), rows, "<>>>")
    if used := [name for name in audit.skills if audit.loaded[name] or audit.gated[name]]:
        skipped = Counter(name for name, _ in audit.skipped)
        counts = [
            (name, audit.loaded[name], audit.gated[name], skipped[name])
            if audit.scope.skills.get(name)
            else (name, audit.loaded[name], audit.gated[name] or "-", "-")
            for name in used
        ]
        yield render_table(("Skill", "Loaded", "Review finished", "Skipped"), counts, "<>>>")
    else:
        yield "No skill was loaded."
    if idle := [name for name in audit.skills if name not in used]:
        yield printable(f"Never loaded: {', '.join(idle)}")
    if audit.remarks:
        yield "\n".join(printable(f"note: {remark}") for remark in audit.remarks)
