"""`ledger rewrite`: where each page goes, and the verdict on what was written there."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ledger.engine.base.blank import is_blank
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.files import read_bytes, sha256, write_atomic
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Extent, SourceText, Span
from ledger.engine.base.walker import real_path
from ledger.engine.base.wire import json_bytes
from ledger.engine.review.result import Result
from ledger.engine.review.run import Entry
from ledger.engine.review.steps import read_document
from ledger.reviewing.asking import Task, refusals_of
from ledger.reviewing.findings import finding_of, is_waived
from ledger.reviewing.rewrite import Rewriter
from ledger.workspace.policy import Policy

#: In the run folder: the hash of each page that was written, and so may be written again.
_RECORD = "written.json"


@dataclass(frozen=True)
class Delivered:
    """One page after its rewrite."""

    path: str
    verdict: Verdict
    #: Both None if nothing was written.
    out: Path | None = None
    result: Result | None = None
    #: Why the page could not be read or written. The verdict has it too, as a finding.
    fault: str | None = None

    @property
    def ok(self) -> bool:
        """Whether the page passed. As for a writer's skill, an open question keeps it from that."""
        return self.verdict.ok and (not self.result or self.result.ok)

    def to_json(self) -> dict[str, Any]:
        run = self.result.run if self.result else None
        repaired = [e for e in run.entries if e.closed == "repaired"] if run else []
        return {
            "path": self.path,
            "out": self.out and self.out.as_posix(),
            "ok": self.ok,
            "rounds": [past.purpose for past in run.rounds] if run else [],
            "repaired": [
                {"id": e.card or e.rule, "text": e.text, "message": e.message} for e in repaired
            ],
            "notes": self.result.notes if self.result else [],
        }


def targets(
    pages: Sequence[str], named: Sequence[str], out: Path, context: Sequence[Path]
) -> dict[str, Path]:
    """Where each page goes: under `out`, by its path from the working folder.

    One from outside that folder goes by its path from the folder that was named.
    """
    roots = [Path(), *(Path(path) for path in named if Path(path).is_dir())]
    inputs = {real_path(Path(page)) for page in (*pages, *map(str, context))}
    sources: dict[Path, str] = {}
    for page in pages:
        ways = (Path(os.path.relpath(page, root)) for root in roots)
        target = out / next((way for way in ways if ".." not in way.parts), Path(page).name)
        if real_path(target) in inputs:
            message = f"{target.as_posix()} is an input, and an input is never changed"
            raise UsageError(message, "give another --out")
        if (other := sources.setdefault(target, page)) != page:
            message = f"both {other} and {page} would be written to {target.as_posix()}"
            raise UsageError(message, "run this from a folder that holds both")
    return {page: target for target, page in sources.items()}


@dataclass(frozen=True)
class Delivery:
    """Rewrites pages and writes them out, never over a file that it did not write."""

    rewriter: Rewriter
    rules: Sequence[Rule]
    policy: Policy
    context: tuple[SourceText, ...] = ()
    #: Whether to replace files that this run did not write.
    force: bool = False

    def require_room(self, pages: Mapping[str, Path]) -> None:
        """Raises `UsageError` if a file is in the way, so that no call is paid for in vain."""
        written = self._written()
        for target in pages.values():
            self._require_ours(target, written)

    def run(self, pages: Mapping[str, Path]) -> list[Delivered]:
        written = self._written()
        tasks = [self._rewrite(page, target, written) for page, target in pages.items()]
        return self.rewriter.asker.run(tasks)

    def _rewrite(self, path: str, target: Path, written: set[str]) -> Task[Delivered]:
        try:
            page = replace(read_document(Path(path)), path=path)
        except UsageError as error:
            return _faulty(path, "unreadable", error)
        except Refusal as refusal:
            return Delivered(path, Verdict.of(refusals=[refusal.message]))
        draft, result, verdict = page, None, Verdict()
        if not is_blank(page.text):
            rules, waived = self._rules_for(path), partial(self._is_waived, page)
            work = yield from self.rewriter.rewrite(page, rules, self.context, waived=waived)
            if not (result := work.result):
                return Delivered(path, Verdict.of(refusals=refusals_of(path, work.gaps)))
            draft, verdict = result.run.draft, _verdict(result, target)
        try:
            self._write(target, draft.encode(), written)
        except UsageError as error:
            return _faulty(path, "unwritable", error)
        return Delivered(path, verdict, target, result)

    def _rules_for(self, path: str) -> list[Rule]:
        """The rules at the project's levels."""
        levels = self.policy.levels(path)
        return [
            rule if level is None else replace(rule, level=level)
            for rule in self.rules
            if (level := levels.get(rule.id)) != "off"
        ]

    def _is_waived(self, page: SourceText, entry: Entry, draft: SourceText) -> bool:
        """Whether comments waive these words both in the draft, which a model wrote, and before."""
        if entry.in_original or not self.policy.config.waivers:
            return False
        ids = [*(rule.id for rule in self.rules), *self.rewriter.assignment.family.declared["card"]]

        def waives(text: SourceText, place: Extent) -> bool:
            return is_waived(
                finding_of(replace(entry, places=[place]), text), text, self.policy, ids
            )

        before = re.finditer(r"\s+".join(map(re.escape, entry.text.split())) or r"\A", page.text)
        return waives(draft, entry.places[0]) and any(waives(page, m.span()) for m in before)

    def _written(self) -> set[str]:
        folder = self.rewriter.asker.session.folder
        if not (folder and (record := folder / _RECORD).exists()):
            return set()
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            if (data := json.loads(read_bytes(record)))["format"] == 1:
                return {*data["pages"]}
        raise UsageError(f"{record.as_posix()} is in the way", "give another --run")

    def _require_ours(self, target: Path, written: set[str]) -> None:
        if target.is_symlink():
            raise UsageError(f"{target.as_posix()} is a link", "delete it, or give another --out")
        if not self.force and target.exists() and sha256(read_bytes(target)) not in written:
            message = f"{target.as_posix()} exists, and is not what this run wrote"
            raise UsageError(message, "give another --out, or replace it with --force")

    def _write(self, target: Path, data: bytes, written: set[str]) -> None:
        asker = self.rewriter.asker
        if not asker.dry_run:
            self._require_ours(target, written)
            # The record comes first, so that an interrupted run still knows its own files.
            written.add(sha256(data))
            record = json_bytes({"format": 1, "pages": sorted(written)})
            write_atomic(asker.session.run / _RECORD, record)
            write_atomic(target, data)


def _verdict(result: Result, target: Path) -> Verdict:
    """What still stands. Whatever the writer had to repair and did not is an error."""
    run = result.run
    delivered = replace(run.draft, path=target.as_posix())
    findings = []
    for entry in run.standing:
        found = finding_of(entry, run.original if entry.in_original and run.original else delivered)
        findings.append(replace(found, level="error") if entry.is_fault else found)
    return Verdict.of(findings, [*run.unchecked, *(card.id for card in result.unexamined)])


def _faulty(path: str, id: str, error: UsageError) -> Delivered:
    found = Finding(Span(path), error.message, error.help, id=id)
    return Delivered(path, Verdict.of([found]), fault=error.message)
