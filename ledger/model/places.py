"""Where things stand in a source: its ids, its prose and its waivers.

Positions come from the parser and travel with the data.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ledger.engine.base.spans import Extent, SourceText, Span

Kind = Literal["rule", "card", "judgment", "file"]


@dataclass(frozen=True, slots=True)
class Ref:
    """A name, where the author wrote it."""

    id: str
    span: Span


@dataclass(frozen=True, slots=True)
class Citation(Ref):
    """A name that must be that of a rule, a card, a judgment or a file."""

    kind: Kind
    #: Where there is no such thing, the one that was probably meant.
    meant: str | None = None


@dataclass(frozen=True, slots=True)
class Place:
    """Where a value stands, where its key does, and where its parts do."""

    span: Span
    key: Span | None = None
    parts: Mapping[str | int, Place] = field(default_factory=dict)

    @property
    def head(self) -> Span:
        """Its key, or the value itself where it has none."""
        return self.key or self.span

    def at(self, *path: str | int) -> Place:
        """The place of a part, or of the nearest whole if the author left that part out."""
        place = self
        for step in path:
            if step not in place.parts:
                break
            place = place.parts[step]
        return place


@dataclass(frozen=True, eq=False)
class Prose:
    """A template, a block, a guide or `voice.md`."""

    source: SourceText
    #: The source's text with comments, template code and cards' examples blanked out, so that
    #: an offset means the same in both.
    text: str
    citations: tuple[Citation, ...] = ()
    #: The stretch that instructs: after the frontmatter, and before the first card.
    body: Extent = (0, 0)
    is_template: bool = False
    #: Whether it calls `protocol()` or another function that needs the contract.
    uses_contract: bool = False
    includes: tuple[str, ...] = ()
    #: For each include whose path is computed, the part of the path that is fixed.
    computed_includes: tuple[str, ...] = ()
    #: The file that it stands for, byte for byte, by `file()`.
    copies: str | None = None


@dataclass(frozen=True, slots=True)
class Waiver:
    """A comment that excuses findings: `ledger: ignore[CHECK] reason`."""

    check: str
    reason: str
    #: The check's id, in the comment.
    span: Span
    #: The lines of the same file whose findings it waives.
    lines: frozenset[int]
