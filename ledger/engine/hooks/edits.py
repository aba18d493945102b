"""Rules about text, on the lines that a step added."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.contract import CONTRACT_FILE, SCRIPTS_FOLDER, Rule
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
class EditedFile:
    """A file that a step has changed, and that rules about text are for."""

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
            whole = SourceText(self.path.as_posix(), data.decode("utf-8-sig", "replace"))
            new = lines.added(self.before, lines.checksums(data))
            if new or (self.text or "").strip().partition("\n")[0].strip() in whole.text:
                return whole, new
        return None if self.text is None else (SourceText(self.name, self.text), None)


def check(edits: Sequence[EditedFile], home: Path, reply: Reply) -> None:
    stored = json.loads((home / CONTRACT_FILE).read_bytes())["rules"]
    rules, scripts = [from_json(Rule, rule) for rule in stored], home / SCRIPTS_FOLDER
    said = [line for edit in edits for line in _faults(edit, rules, scripts, reply.to_user)]
    if said:
        reply.to_agent += ["Your edit was made, and these rules find fault with what it added:"]
        reply.to_agent += said[:_MOST_FINDINGS]
    if len(said) > _MOST_FINDINGS:
        reply.to_agent.append(f"and {len(said) - _MOST_FINDINGS} more")


def _faults(
    edit: EditedFile, rules: Sequence[Rule], scripts: Path, doubts: list[str]
) -> Iterator[str]:
    """A line for each finding in what an edit added. What is unchecked goes into `doubts`."""
    if not (subject := edit.subject()):
        if edit.path.is_file():
            doubts.append(f"{edit.name} is unchecked: what was added to it is not known")
        return
    text, new = subject
    if new == set() or not text.text:
        return
    own = [rule for rule in rules if rule.id in edit.rules]
    need_whole = {rule.id for rule in own if not kind_of(rule).reads_fragments}
    if new is None:
        run = [rule for rule in own if rule.id not in need_whole]
    else:
        # Such a rule may count the matches of another, or need one to classify its sections.
        others = (rule for rule in rules if rule.id not in edit.rules and need_whole)
        run = own + [rule for rule in others if not kind_of(rule).runs_program]
    [verdict] = check_texts(run, [Job(text)], scripts=scripts)
    if left := [rule.id for rule in own if rule not in run or rule.id in verdict.unchecked]:
        doubts.append(f"{edit.name} is unchecked by {', '.join(left)}")
    doubts += (f"{edit.name} is unchecked: {why}" for why in verdict.refusals)
    for finding in verdict.findings:
        span = finding.span
        # A finding about the whole file stands on its first line.
        is_general = finding.id in need_whole and span == text.line_span()
        is_new = new is None or not new.isdisjoint(range(span.line, span.end_line + 1))
        if finding.id in edit.rules and finding.level != "evidence" and (is_new or is_general):
            yield _line(finding, edit.name, placed=new is not None)


def _line(finding: Finding, name: str, *, placed: bool) -> str:
    place = f"{name}:{finding.span.line}:{finding.span.column}" if placed else name
    quote = clipped(finding.span.text.strip(), _LONGEST_QUOTE)
    parts = [
        f"{place}: {finding.level}[{finding.id}] {finding.message}",
        f"at `{quote}`" if quote not in finding.message else "",
        finding.help,
        "put this to the user" if finding.level == "ask" else "",
    ]
    return "; ".join(filter(None, parts))
