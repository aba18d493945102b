"""Rules about text, on the lines that a step added."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.contract import CONTRACT_FILE, CONTRACT_FOLDER, Rule
from ..base.findings import Finding
from ..base.spans import SourceText
from ..base.terminal import clipped
from ..base.wire import from_json
from ..rules.kinds import kind_of
from ..run.batch import Job, check_texts
from . import lines
from .hosts import Reply

_MOST_FINDINGS = 20
_LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Edit:
    #: Its path from the project's root, and on this disk.
    name: str
    path: Path
    #: The rules that are for it.
    rules: Collection[str]
    #: What the call says that it adds, and the checksums of the file before it, where known.
    text: str | None
    before: list[int] | None

    def subject(self) -> tuple[SourceText, set[int] | None] | None:
        """The whole file with its new lines, so that a code block stays one; or those alone."""
        data = None if self.before is None else lines.content(self.path)
        if data is not None and self.before is not None:
            whole = SourceText(self.name, data.decode("utf-8-sig", "replace"))
            new = lines.added(self.before, lines.checksums(data))
            if new or (self.text or "").strip().partition("\n")[0].strip() in whole.text:
                return whole, new
        return None if self.text is None else (SourceText(self.name, self.text), None)


def check(edits: Sequence[Edit], home: Path, reply: Reply) -> None:
    stored = json.loads((home / CONTRACT_FILE).read_bytes())["rules"]
    rules = [from_json(Rule, rule) for rule in stored]
    said: list[str] = []
    for edit in edits:
        if not (subject := edit.subject()):
            if edit.path.is_file():
                reply.to_user.append(f"{edit.name} is unchecked: what was added to it is not known")
            continue
        text, new = subject
        own = [rule for rule in rules if rule.id in edit.rules]
        able = [rule for rule in own if new is not None or kind_of(rule).reads_fragments]
        if new == set() or not text.text:
            continue
        # Others may be counted by these, or may classify sections for them.
        helpers = [rule for rule in rules if rule not in own and not kind_of(rule).runs_program]
        run = able + helpers * any(not kind_of(rule).reads_fragments for rule in able)
        [verdict] = check_texts(run, [Job(text)], scripts=home / CONTRACT_FOLDER / "scripts")
        left = [rule.id for rule in own if rule not in able or rule.id in verdict.unchecked]
        reply.to_user += [f"{edit.name} is unchecked by {', '.join(left)}"] * bool(left)
        reply.to_user += [f"{edit.name} is unchecked: {why}" for why in verdict.refusals]
        said += (
            _line(finding, placed=new is not None)
            for finding in _on_lines(verdict.findings, new)
            if finding.id in edit.rules and finding.level != "evidence"
        )
    if said:
        more = len(said) - _MOST_FINDINGS
        reply.to_agent += ["Your edit was made, and these rules find fault with what it added:"]
        reply.to_agent += said[:_MOST_FINDINGS] + [f"and {more} more"] * (more > 0)


def _on_lines(findings: Iterable[Finding], new: set[int] | None) -> Iterable[Finding]:
    for finding in findings:
        span = finding.span
        if new is None or not new.isdisjoint(range(span.line, span.end_line + 1)):
            yield finding


def _line(finding: Finding, *, placed: bool) -> str:
    place = str(finding.span) if placed else finding.span.path
    quote = clipped(finding.span.text.strip(), _LONGEST_QUOTE)
    parts = [
        f"{place}: {finding.level}[{finding.id}] {finding.message}",
        f"at `{quote}`" if quote not in finding.message else "",
        finding.help,
        "put this to the user" if finding.level == "ask" else "",
    ]
    return "; ".join(filter(None, parts))
