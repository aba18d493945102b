"""Text rules with `files`, run on the lines that edits added."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.audit.quoting import quoted, without_secrets
from ledger.audit.result import Audit
from ledger.audit.transcripts import Placed
from ledger.engine.base.globs import matches_glob
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.kinds import kind_of
from ledger.engine.run.batch import Job, check_texts
from ledger.engine.steps.events import Event

#: In characters: what is gathered before a worker process is started on it.
_BATCH = 2**22
_OVERHEAD = 500


class AddedLines:
    """The texts that edits added, gathered so that rules run on many at once."""

    def __init__(self, audit: Audit) -> None:
        self._audit = audit
        self._rules = audit.scope.on_edits
        self._need_whole = {rule.id for rule in self._rules if not kind_of(rule).reads_fragments}
        #: Each text, with the rules in force for it, its record and the number of its session.
        self._waiting: list[tuple[SourceText, set[str], Placed, int]] = []
        self._size = 0
        self._broken: set[tuple[str, int]] = set()

    def add(self, edit: Event, in_force: Sequence[str], at: Placed, session: int) -> None:
        ids = {
            rule.id
            for rule in self._rules
            if rule.id in in_force and any(matches_glob(glob, edit.name) for glob in rule.files)
        }
        place = f"{at.path}:{at.line}"
        if ids and edit.text is None:
            self._audit.doubt(list(ids), "the text of an edit is not in the transcript", place)
        elif whole := ids & self._need_whole:
            self._audit.doubt(list(whole), "a rule needs the whole file", place)
        if edit.text and (ids := ids - self._need_whole):
            self._waiting.append((SourceText(edit.name, edit.text), ids, at, session))
            self._size += len(edit.text) + _OVERHEAD
        if self._size > _BATCH:
            self.check()

    def check(self) -> None:
        """Add to the audit what the rules find in the texts that are waiting."""
        waiting, self._waiting, self._size = self._waiting, [], 0
        rules = [rule for rule in self._rules if rule.id not in self._need_whole]
        verdicts = check_texts(rules, [Job(text) for text, *_ in waiting]) if waiting else []
        for (text, ids, at, session), verdict in zip(waiting, verdicts, strict=True):
            for why in verdict.refusals:
                self._audit.refuse(at.path, f"{at.path}:{at.line}: {why}")
            for finding in (finding for finding in verdict.findings if finding.id in ids):
                if (finding.id, session) not in self._broken:
                    self._broken.add((finding.id, session))
                    self._audit.broken[finding.id] += 1
                shown = replace(
                    finding,
                    span=quoted(f"{text.path}: {finding.span.text}", at),
                    message=without_secrets(finding.message),
                    help=finding.help and without_secrets(finding.help),
                    replacement=None,
                    related=(),
                )
                self._audit.findings.append(shown)
