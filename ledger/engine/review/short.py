"""The short form of a step, for an agent: what is new since the last one, and what is next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..base.programs import command_line
from ..base.terminal import printable
from .result import Result
from .status import GIVE_UP, ReviewFinding, Status, advice_of

_LONGEST_QUOTE = 160
#: Findings that need no step of the agent are listed up to this many.
_MOST_REMARKS = 25
_GRAVITY = ("P0", "error", "P1", "P2", "warning")


def render_step(status: Status, before: Status | None, gate: Path) -> str:
    """A step in the short form. Without `before`, it has all that an agent needs to go on."""
    lines = [f"State: {status.state}."]
    if not before:
        lines.append(f"Line numbers are those of {status.draft}")
    if status.unchecked and status.unchecked != (before and before.unchecked):
        lines.append(f"Not checked: {', '.join(status.unchecked)}")
    lines += _news(status, before)
    sentence, arguments = _next(status, before)
    command = command_line(gate, *arguments, "--run", status.folder, "--short")
    return _text([*lines, *sentence, command])


def render_result(result: Result) -> str:
    lines = [f"Verdict: {result.verdict}."]
    if result.causes:
        lines.append(f"Why: {'; '.join(result.causes)}.")
    if result.score is not None:
        lines.append(f"Score: {result.score:g} of 100.")
    lines += (f"Note: {note}" for note in result.notes)
    lines += (f"Delivered: {path}" for path in result.files)
    return _text([*lines, "Next: tell the user this, with any open questions."])


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)


def _news(status: Status, before: Status | None) -> Iterator[str]:
    """The findings to show: one that needs a step when that is due, any other when it is new."""
    known = {finding.entry.id for finding in _remarks(before)}
    remarks = sorted((f for f in _remarks(status) if f.entry.id not in known), key=_gravity)
    yield from _listed("Found:", remarks[:_MOST_REMARKS])
    if surplus := remarks[_MOST_REMARKS:]:
        yield f"  and {len(surplus):,} more; `review status` without --short lists all"
    is_same_step = before and before.must_repair == status.must_repair
    shown = {finding.entry.id for finding in (_due(before) if before and is_same_step else ())}
    heading = "To mend:" if status.must_repair else "Questions:"
    yield from _listed(heading, [f for f in _due(status) if f.entry.id not in shown])


def _due(status: Status) -> list[ReviewFinding]:
    if status.must_repair:
        return [finding for finding in status.findings if finding.entry.is_fault]
    return [finding for finding in status.findings if finding.question and not status.briefs]


def _remarks(status: Status | None) -> list[ReviewFinding]:
    if not status:
        return []
    settled = (finding for finding in status.findings if not finding.question)
    return [f for f in settled if not (status.writes and f.entry.is_fault)]


def _gravity(finding: ReviewFinding) -> int:
    level = finding.entry.level
    return _GRAVITY.index(level if level in _GRAVITY else "error")


def _listed(heading: str, findings: Sequence[ReviewFinding]) -> Iterator[str]:
    """The findings, with each message said once above the places that it is about."""
    places = defaultdict(list)
    for finding in findings:
        entry = finding.entry
        fix = advice_of(entry) if entry.replacement is None else f"write “{entry.replacement}”"
        doubt = "unsure of " if entry.card and entry.doubtful else ""
        message = f"{doubt}{entry.rule or entry.card} ({entry.level}): {entry.message}"
        where = f"line {finding.spans[0].line}" if finding.spans else "gone"
        where += " of the original" if entry.in_original else ""
        quote = entry.quote(_LONGEST_QUOTE)
        places[f"{message} [fix: {fix}]" if fix else message].append(f"{entry.id} {where}: {quote}")
    if places:
        yield heading
    for message, lines in places.items():
        yield f"  {message}"
        yield from (f"    {line}" for line in lines)


def _next(status: Status, before: Status | None) -> tuple[list[str], list[str | Path]]:
    """What to do, and the arguments of the command that follows it."""
    ids = [finding.entry.id for finding in _due(status)]
    if status.briefs:
        if before and before.round == status.round:
            awaited = ", ".join(brief.id for brief in status.briefs)
            return [f"Next: get the answers to {awaited}, and run:"], ["review", "submit"]
        return [
            "Next: give each path to a fresh agent, and nothing else. "
            "The brief says where its answer goes.",
            *(f"  {brief.path}" for brief in status.briefs),
            "Then run this, with --self if you had to answer them yourself:",
        ], ["review", "submit"]
    if status.must_repair:
        edits = status.folder / "edits.json"
        return [
            f'Next: mend {" ".join(ids)}. Write [{{"old": "...", "new": "..."}}] to {edits}; each '
            '`old` occurs once in the draft. To fill an omission elsewhere, add "mends": "ID".',
            "If a finding is wrong, ask the user and record `review decide ID dismiss`; "
            f"if stuck, {GIVE_UP}. Otherwise run:",
        ], ["repair", edits]
    if ids:
        return [
            "Next: put the questions to the user, and never rule for them. RULING is `uphold` (a "
            "fault) or `dismiss` (it may stay), and may differ: ID ID dismiss ID uphold.",
            f"If nobody can answer, {GIVE_UP}. Otherwise run:",
        ], ["review", "decide", *ids, "RULING"]
    finish: list[str | Path] = ["review", "finish", "--out", status.folder / "out"]
    return ["Next: finish, with --out set to where the user wants the work:"], finish
