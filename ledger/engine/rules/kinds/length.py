"""`length`: the draft's prose is much longer or shorter than the original's."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from ...base.contract import Needs
from ...markdown import Document
from .kind import RuleKind, Weakening
from .subject import Hit, Subject


class Length(RuleKind):
    tolerance: float = 0.2
    direction: Literal["longer", "shorter"] | None = None

    needs = Needs.ORIGINAL
    measures = "text"

    def weakenings(self) -> Iterator[Weakening]:
        return self.loosened("tolerance", is_count=False)

    def hits(self, subject: Subject) -> Iterator[Hit]:
        # As typed, so that a change of exactly the tolerance passes.
        tolerance = Fraction(str(self.tolerance))
        before, after = _size(subject.original), _size(subject.draft)
        direction = "longer" if after > before else "shorter"
        if abs(after - before) > tolerance * before and self.direction in (None, direction):
            yield Hit(
                subject.draft.source.line_span(),
                f"{abs(after - before) / before:.0%} {direction}" if before else direction,
                help=f"the original has {before:,} characters of prose and the draft {after:,}; "
                f"they may differ by {float(tolerance * 100):g}%",
            )


def _size(document: Document) -> int:
    """Characters but for white space, which wrapping and spacing around Chinese would change."""
    return sum(map(len, document.prose.split()))
