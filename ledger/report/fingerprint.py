"""A fingerprint for the terminal."""

from collections import Counter
from collections.abc import Iterator

from ledger.engine.base.terminal import clipped, counted
from ledger.evals.fingerprint import Fingerprint
from ledger.evals.fingerprint.tally import Use
from ledger.report.tables import render_table

_LONGEST_EXAMPLE = 60


def render_fingerprint(fingerprint: Fingerprint, top: int) -> str:
    return "\n".join([*_summary(fingerprint), "", *_marks(fingerprint, top)])


def _summary(fingerprint: Fingerprint) -> Iterator[str]:
    if fingerprint.paired:
        yield f"Compared {counted(fingerprint.human_pages, 'pair')} of pages, matched by name."
    else:
        human, machine = fingerprint.human_pages, fingerprint.machine_pages
        yield f"Compared {human:,} human and {machine:,} machine pages, unpaired."
    if grades := Counter(fingerprint.left_out.values()):
        yield "Left out by grade: " + ", ".join(f"{n} {grade}" for grade, n in grades.items())
    if length := fingerprint.length:
        low, high = length.interval
        yield f"Length: {length.ratio:.2f} times the human's (95%: {low:.2f} to {high:.2f})."


def _marks(fingerprint: Fingerprint, top: int) -> Iterator[str]:
    if not fingerprint.marks:
        yield "No habit marks the machine's pages beyond chance."
        if min(fingerprint.human_pages, fingerprint.machine_pages) < 10:
            yield "With under ten pages a side, few habits could."
        return
    rows = [
        (m.kind, m.text, *_use(m.machine), *_use(m.human), clipped(m.examples[0], _LONGEST_EXAMPLE))
        for m in fingerprint.marks[:top]
    ]
    headings = ("Kind", "Habit", "Machine", "pages (95%)", "Human", "pages (95%)", "Example")
    yield render_table(headings, rows, align="<<>>>>")
    if len(fingerprint.marks) > top:
        yield f"and {len(fingerprint.marks) - top:,} more; see --top"


def _use(use: Use) -> tuple[str, str]:
    low, high = (round(100 * share) for share in use.interval)
    return f"{use.count:,}", f"{use.share:.0%} ({low}-{high})"
