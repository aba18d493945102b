"""What a source says in words, and what its author excused."""

from dataclasses import dataclass

from ledger.engine.base.spans import SourceText, Span
from ledger.model.places import Citation


@dataclass(frozen=True, eq=False)
class Prose:
    """A template, a block, a guide or `voice.md`."""

    source: SourceText
    #: The source's text with comments, template code and cards' examples blanked out, so that
    #: an offset means the same in both.
    text: str
    citations: tuple[Citation, ...] = ()
    #: The stretch that instructs: after the frontmatter, and before the first card.
    body: tuple[int, int] = (0, 0)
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
