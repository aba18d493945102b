"""What git knows of two copies: whether they were once the same, and which then changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.checks.analysis.passages import paragraphs_of
from ledger.checks.files import AgentFile
from ledger.checks.index import Index
from ledger.checks.tree import Revision

#: Older revisions of a file are not read.
MAX_REVISIONS = 20
_SETTLED_AGE = 5


class Parting(NamedTuple):
    """The edit after which two copies differed."""

    #: None if it is not committed yet.
    commit: str | None


class GitHistory:
    """The past of the files of one run. Each file's revisions are read when first needed."""

    def __init__(self, index: Index) -> None:
        self._tree = index.tree
        self._keys = lru_cache(maxsize=256)(self._read)

    def revisions(self, file: AgentFile) -> Sequence[Revision]:
        if not file.location:
            return ()
        return self._tree.past(file.location.project).get(file.location.path, ())

    def parting(self, edited: AgentFile, other: AgentFile, key: str) -> Parting | None:
        """The edit that took a paragraph out of one file, while the other had it and kept it."""
        ours, theirs = self.revisions(edited), self.revisions(other)
        last = next((n for n, keys in enumerate(self._keys(edited)) if key in keys), None)
        if last is None:
            return None
        if last == 0:
            return Parting(None)
        edit = ours[last - 1]
        before = next((n for n, revision in enumerate(theirs) if revision.age > edit.age), None)
        # Whoever edits both files at once has seen both, and means them to differ.
        if before is None or any(revision.age == edit.age for revision in theirs):
            return None
        had_it = before >= MAX_REVISIONS or key in self._keys(other)[before]
        return Parting(edit.commit) if had_it else None

    def is_settled(self, file: AgentFile) -> bool:
        """Whether a file has been revised, or has stood through several commits."""
        revisions = self.revisions(file)
        return len(revisions) > 1 or any(each.age >= _SETTLED_AGE for each in revisions)

    def is_left_alone(self, file: AgentFile) -> bool:
        """Whether it is settled, and the change under `--since` does not edit it."""
        return self.is_settled(file) and not self._tree.before_change(file.source.path)

    def move_together(self, files: Iterable[AgentFile]) -> bool:
        """Whether the latest edit of each was one commit, as when a script keeps them in step."""
        latest = {past[0].age if len(past) > 1 else None for past in map(self.revisions, files)}
        return len(latest) == 1 and None not in latest

    def _read(self, file: AgentFile) -> list[frozenset[str]]:
        revisions = self.revisions(file)[:MAX_REVISIONS]
        if not (file.location and revisions):
            return []
        texts = self._tree.texts(file.location.project, revisions)
        return [frozenset(paragraph.key for paragraph in paragraphs_of(text)) for text in texts]
