"""What a batch is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass, fields
from multiprocessing.reduction import ForkingPickler
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from ..base.errors import UsageError
from ..base.findings import Finding, Verdict
from ..base.spans import SourceText, Span

#: The seconds that one rule may take on one file, for each megabyte begun.
DEADLINE = 10.0


@dataclass(frozen=True)
class Job:
    """A text to check, with those that it is compared to. A `str` is a path, read by a worker."""

    draft: SourceText | str
    original: SourceText | str | None = None
    context: tuple[SourceText, ...] = ()
    #: One rule, to run as for its examples.
    only: str | None = None

    @property
    def path(self) -> str:
        return self.draft if isinstance(self.draft, str) else self.draft.path


@dataclass(frozen=True)
class Settings:
    """What holds for every job of a batch."""

    role: str | None = None
    #: What `{scripts}` stands for in a `command` rule.
    scripts: Path | None = None
    deadline: float = DEADLINE
    #: None for as many as the cores and the size of the work are worth.
    workers: int | None = None
    fix: bool = False
    #: Texts whose facts are not new, for every file.
    context: tuple[SourceText, ...] = ()

    def __post_init__(self) -> None:
        if not self.deadline > 0:
            raise UsageError(f"the deadline must be more than 0 seconds, not {self.deadline:g}")


class Outcome(NamedTuple):
    """The result of one job."""

    verdict: Verdict
    #: Set if fixes changed the text.
    fixed: SourceText | None = None
    replacements: int = 0
    #: Why the file could not be read or written. The verdict has it too, as a finding.
    fault: str | None = None

    def with_fault(self, id: str, path: str, error: UsageError) -> Outcome:
        finding = Finding(Span(path), error.message, error.help, id=id)
        return Outcome(Verdict.merge([self.verdict, Verdict.of([finding])]), fault=error.message)


def _send_as_tuples(record: type[Finding | Span]) -> None:
    """Pickle a record as its values: a frozen dataclass's own way costs as much as making it."""
    values = attrgetter(*(field.name for field in fields(record)))
    ForkingPickler.register(record, lambda instance: (record, values(instance)))


_send_as_tuples(Finding)
_send_as_tuples(Span)
