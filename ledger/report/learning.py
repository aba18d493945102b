"""What `ledger learn` found: for a terminal, as JSON, and as a patch."""

from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Any

from ledger.audit.quoting import without_secrets
from ledger.engine.base.terminal import clipped, counted, paint, printable
from ledger.learning import Lessons
from ledger.learning.evidence import LEAST_FINDINGS, LEAST_PAGES, Observation, pages_of, summarised
from ledger.learning.proposals import Proposal
from ledger.report.patch import render_patch
from ledger.report.tables import render_table

_MOST_QUOTED, _LONGEST_QUOTE, _WIDTH = 3, 100, 100


def render_lessons(lessons: Lessons, patch: str) -> str:
    """The report. `patch` is the path of the patch, as a shell takes it."""
    sections = [
        [printable(f"left out {path}: {reason}") for path, reason in lessons.left_out],
        _counts(lessons),
        *([paint(head, "bold"), *proof] for head, *proof in map(_lines, lessons.proposals)),
        _listed("Not proposed:", [f"{_head(p)}: {p.withheld}" for p in lessons.withheld]),
        _listed("Too little evidence:", [f"{s.id}: {s.summary}" for s in lessons.shortfalls]),
        [*map(printable, _conclusion(lessons, patch))],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def render_proposals(lessons: Lessons) -> str:
    """The patch. Its proofs stand above it as comments, which `git apply` passes over."""
    proofs = (f"# {line}\n" for each in lessons.proposals for line in _lines(each))
    changes = (render_patch(old, new) for old, new in lessons.edits)
    return "".join([*proofs, *changes])


def lessons_json(lessons: Lessons, patch: str) -> dict[str, Any]:
    counts = lessons.counts
    return {
        "format": 1,
        "command": "learn",
        "family": lessons.family,
        "patch": patch if lessons.proposals else None,
        "results": list(lessons.results),
        "left_out": [each._asdict() for each in lessons.left_out],
        "missing_pages": list(lessons.missing_pages),
        "approved": lessons.approved,
        "proposals": [*map(_proposal_json, lessons.proposals)],
        "withheld": [_proposal_json(p) | {"reason": p.withheld} for p in lessons.withheld],
        "needs": [each._asdict() for each in lessons.shortfalls],
        "least": {"findings": LEAST_FINDINGS, "pages": LEAST_PAGES},
        "counts": [each._asdict() for each in counts],
        "never_fired": [each.id for each in counts if not each.fired],
    }


def _proposal_json(proposal: Proposal) -> dict[str, Any]:
    alarms = proposal.false_alarms
    return {
        "id": proposal.id,
        "change": proposal.change,
        "text": proposal.text,
        "rule": proposal.rule,
        "summary": proposal.summary,
        "note": proposal.note,
        "evidence": len(proposal.evidence),
        "pages": len(pages_of(proposal.evidence)),
        "caught": proposal.caught,
        "spared": proposal.spared,
        "false_alarms": None if alarms is None else len(alarms),
        "findings": [{"place": e.place, "text": _quote(e), "by": e.by} for e in proposal.evidence],
    }


def _head(proposal: Proposal) -> str:
    return f"{proposal.id}: {proposal.summary}"


def _lines(proposal: Proposal) -> list[str]:
    """A proposal and its proof."""
    found, alarms = proposal.evidence, proposal.false_alarms
    verb = "confirmed" if found[0].fate == "stood" else "dismissed"
    lines = [_head(proposal), f"  evidence: {verb} {summarised(found)}"]
    for each in found[:_MOST_QUOTED]:
        by = f" (by a {each.by})" if each.by_a_person else ""
        lines.append(f"    {each.place}: {clipped(_quote(each), _LONGEST_QUOTE)}{by}")
    if proposal.change == "term":
        lines.append(f"  would have caught: {counted(proposal.caught, 'finding')}, with no model")
    elif proposal.rule:
        lines.append(f"  would have spared: {counted(proposal.spared, 'dismissed finding')}")
    else:
        lines.append("  would have caught: nothing by itself, since it is for a reviewer")
    lines.append(f"  false alarms: {'not tried' if alarms is None else len(alarms)}")
    lines += [f"  note: {proposal.note}"] if proposal.note else []
    return [*map(printable, lines)]


def _quote(observation: Observation) -> str:
    return without_secrets(" ".join(observation.quote.split()))


def _counts(lessons: Lessons) -> list[str]:
    if not lessons.results:
        return []
    fired = sorted((c for c in lessons.counts if c.fired), key=lambda count: -count.fired)
    rows = [(count.id, count.fired, count.stood, count.dismissed) for count in fired]
    headings = ["rule or card", "fired", "stood", "dismissed"]
    lines = [render_table(headings, rows, "<>>>")] if rows else []
    for label, applied in (("Never fired", True), ("Never applied", False)):
        if ids := [c.id for c in lessons.counts if not c.fired and c.applied == applied]:
            text = f"{label}: {', '.join(ids)}"
            lines.append(fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False))
    return lines


def _listed(heading: str, lines: Sequence[str]) -> list[str]:
    return [paint(heading, "bold"), *(f"  {printable(line)}" for line in lines)] if lines else []


def _conclusion(lessons: Lessons, patch: str) -> Iterator[str]:
    results = counted(len(lessons.results), "result")
    if missing := lessons.missing_pages:
        pages = counted(len(missing), "reviewed page")
        yield f"{pages} could not be read, such as {missing[0]}, so only their quotes were used."
    if not lessons.proposals:
        yield f"No proposal from {results}, so no patch was written."
        if not lessons.withheld:
            least = f"{LEAST_FINDINGS} findings alike, on at least {LEAST_PAGES} pages"
            yield f"A proposal needs {least}, that were confirmed or that people dismissed."
        return
    made = f"{counted(len(lessons.proposals), 'proposal')} from {results}"
    if lessons.approved is None:
        yield f"{made}. To try them for false alarms, give --approved DIR."
    else:
        yield f"{made}, tried on {counted(lessons.approved, 'approved page')}."
    yield f"Nothing was changed. Read the patch, then: git apply {patch}"
