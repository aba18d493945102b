"""What a rule is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..contract import Rule
from ..findings import Related
from ..reading import Document
from ..spans import Span


@dataclass(frozen=True)
class Subject:
    draft: Document
    original: Document | None = None
    context: tuple[Document, ...] = ()


@dataclass(slots=True)
class Hit:
    """A place where a rule fires. The checker adds the rule's id, level and message."""

    span: Span
    #: What stands for `{match}` in the message.
    match: str = ""
    help: str | None = None
    replacement: str | None = None
    safe: bool = False
    related: tuple[Related, ...] = ()
    #: What stands for any other `{name}` in the message.
    values: Mapping[str, str] | None = None


Run = Callable[[Subject], Iterable[Hit]]
