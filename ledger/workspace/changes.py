"""`--since`: what a branch has changed, and which findings are its own."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.findings import Finding, Verdict, moved_to
from ledger.engine.base.spans import SourceText, Span
from ledger.workspace.git import GitError, Hunk, Repository, hunks

_FETCH_ALL = "run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`"

#: A check's or rule's id, and a file's name, a line and a column at the base.
_Place = tuple[str, str | None, int, int]


@dataclass
class Changes:
    """How the working tree differs from its merge base with a ref."""

    repository: Repository
    #: The merge base.
    base: str
    _at_base: frozenset[str]
    #: Each changed file's name, with the one that it had.
    _changed: dict[str, str]
    _hunks: dict[str, list[Hunk]] = field(default_factory=dict)

    @classmethod
    def since(cls, ref: str) -> Changes:
        """The changes since a ref. Raises `UsageError` without a merge base, so nothing passes."""
        try:
            repository = Repository.at(Path())
        except GitError as error:
            message = f"--since needs a git repository, and {error.message}"
            raise UsageError(message, "run it inside one, or leave out --since") from None
        base = _merge_base(repository, ref)
        return cls(repository, base, frozenset(repository.files(base)), repository.changed(base))

    def touches(self, path: str) -> bool:
        """Whether a file is new, changed or renamed."""
        return self._old_name(path) is None or self.repository.name_of(path) in self._changed

    def touches_under(self, path: Path) -> bool:
        """Whether a file of this repository, or any in a folder of it, is new or changed."""
        if (name := self.repository.name_of(path)) is None or not path.exists():
            return False
        changed = (*self._changed, *self.repository.untracked())
        return any(PurePosixPath(each).is_relative_to(name) for each in changed)

    def old_text(self, path: str) -> SourceText | None:
        """A file as the base had it, under today's path. None for a new file."""
        name = self._old_name(path)
        if name is None or name not in self._at_base:
            return None
        try:
            data = self.repository.read(self.base, name)
        except GitError:
            return None
        return SourceText(path, data.decode("utf-8-sig", "replace"))

    def old_path(self, path: str) -> str:
        """The path that a file had at the base, from the working folder."""
        name = self._old_name(path)
        if name is None or name == self.repository.name_of(path):
            return path
        return Path(os.path.relpath(self.repository.root / name)).as_posix()

    def compare(self, text: SourceText) -> SourceText | None:
        """Take this text for its file, whatever the disk holds, and return its `old_text`."""
        old = self.old_text(text.path)
        self._hunks[text.path] = hunks(old.text, text.text) if old else []
        return old

    def refresh(self) -> None:
        """Look at the working tree again, after fixes."""
        self._changed, self._hunks = self.repository.changed(self.base), {}

    def covers(self, span: Span) -> bool:
        """Whether any line of a span is new or changed."""
        if self._old_name(span.path) is None:
            return True
        last = max(span.line, span.end_line - (span.end_column == 1))
        every = self._hunks_of(span.path)
        within = every[_above(every, span.line) : bisect_right(every, last, key=_first_line)]
        return any(hunk.new for hunk in within)

    def own(
        self,
        verdict: Verdict,
        before: Callable[[], Iterable[Finding]] | None = None,
    ) -> Verdict:
        """The findings on changed lines, and with `before`, any that the base did not have.

        `before` gives the findings of the base, with names for paths. It is called only if needed.
        """
        rest = [f for f in verdict.findings if not any(map(self.covers, f.spans))]
        old = set(self._known(rest, list(before())) if rest and before else rest)
        return replace(verdict, findings=tuple(f for f in verdict.findings if f not in old))

    def pointed(self, finding: Finding) -> Finding:
        """The finding at a place of its own that is on a changed line, if it has one."""
        if not finding.related or self.covers(finding.span):
            return finding
        place = next((other for other in finding.related if self.covers(other.span)), None)
        return moved_to(finding, place) if place else finding

    def named(self, finding: Finding) -> Finding:
        """A finding in an `old_text`, as `own` wants it."""
        return with_paths(finding, lambda path: self._old_name(path) or path)

    def _known(self, findings: Sequence[Finding], before: Sequence[Finding]) -> list[Finding]:
        """Those that the base had in the same places. A message may differ, as by a count."""
        then: dict[_Place, list[str]] = defaultdict(list)
        now: dict[_Place, list[str]] = defaultdict(list)
        for finding in before:
            for span in finding.spans:
                then[finding.id, span.path, span.line, span.column].append(finding.message)
        places = [[self._old_place(f.id, span) for span in f.spans] for f in findings]
        for finding, own in zip(findings, places, strict=True):
            now[own[0]].append(finding.message)
        return [
            finding
            for finding, own in zip(findings, places, strict=True)
            if all(then[place] for place in own)
            and (len(now[own[0]]) <= len(then[own[0]]) or finding.message in then[own[0]])
        ] + [finding for finding in findings if self._is_in_submodule(finding.span.path)]

    def _old_place(self, id: str, span: Span) -> _Place:
        every, line = self._hunks_of(span.path), span.line
        # A finding about a whole file stays on line 1, whatever is deleted there.
        if line != 1 and (count := _above(every, line)):
            line += every[count - 1].old.stop - every[count - 1].new.stop
        return id, self._old_name(span.path), line, span.column

    def _hunks_of(self, path: str) -> list[Hunk]:
        if path not in self._hunks:
            self._hunks[path] = []
            if self.touches(path):
                with suppress(LedgerError):
                    self.compare(read_text(Path(path)))
        return self._hunks[path]

    def _old_name(self, path: str) -> str | None:
        """What the base called a file, or None if it is new."""
        name = self.repository.name_of(path)
        name = name and self._changed.get(name, name)
        is_old = name in self._at_base or Path(path).is_dir() or self._is_in_submodule(path)
        return name if is_old else None

    def origins(self, path: Path) -> set[str]:
        """The names under which the base held what a file or a folder now holds."""
        if (name := self.repository.name_of(path)) is None:
            return set()
        inside = (new for new in self._changed if new.startswith(f"{name}/"))
        moved = {self._changed[new].removesuffix(new.removeprefix(name)) for new in inside}
        return {self._changed.get(name, name), *(moved - self._at_base)}

    def _is_in_submodule(self, path: str) -> bool:
        """Whether an unchanged submodule holds a file. One that changed is new as a whole."""
        folders = map(str, PurePosixPath(self.repository.name_of(path) or "").parents)
        return any(name in self._at_base and name not in self._changed for name in folders)


def with_paths(finding: Finding, rename: Callable[[str], str]) -> Finding:
    def moved(span: Span) -> Span:
        return replace(span, path=rename(span.path))

    related = tuple(replace(other, span=moved(other.span)) for other in finding.related)
    return replace(finding, span=moved(finding.span), related=related)


def _above(hunks: Sequence[Hunk], line: int) -> int:
    """How many hunks end above a line."""
    return bisect_right(hunks, line, key=lambda hunk: hunk.new.stop)


def _first_line(hunk: Hunk) -> int:
    return hunk.new.start


def _merge_base(repository: Repository, ref: str) -> str:
    commit = repository.commit(ref)
    if commit and (base := repository.merge_base(commit)):
        return base
    if not commit and repository.commit(remote := f"origin/{ref}"):
        raise UsageError(f"git does not know `{ref}`", f"did you mean `{remote}`?")
    if repository.is_shallow:
        lacks = f"the history that it shares with `{ref}`" if commit else f"`{ref}`"
        raise UsageError(f"this is a shallow clone, which lacks {lacks}", _FETCH_ALL)
    if not commit:
        help = "name a branch, a tag or a commit; if it is on the remote, run `git fetch` first"
        raise UsageError(f"git does not know `{ref}`", help)
    help = "name the branch that this one started from"
    raise UsageError(f"`{ref}` and HEAD have no commit in common", help)
