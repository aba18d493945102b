"""Texts in, a model and findings out. Nothing here touches a disk or stops at the first fault."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.engine.base.findings import Finding
    from ledger.model.family import Family
    from ledger.model.source import Source


def load_family(source: "Source") -> "tuple[Family | None, list[Finding]]":
    """Imports late, because linting hand-written skills needs no schema validator."""
    from ledger.loader import family

    return family.load_family(source)
