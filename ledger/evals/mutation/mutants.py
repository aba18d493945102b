"""What a mutant is."""

from dataclasses import dataclass
from typing import Literal

from ledger.engine.base import contract
from ledger.engine.base.spans import Span
from ledger.model.family import Family

Operator = Literal[
    "drop-term", "drop-pattern", "loosen-limit", "lower-level", "remove-backstop", "change-dose"
]


@dataclass(frozen=True)
class Mutant:
    operator: Operator
    #: The id of the rule, card, row or tier that was changed.
    subject: str
    span: Span
    change: str
    #: What would catch it, in words.
    remedy: str
    #: A text that would, where one can be made.
    example: str | None = None


@dataclass(frozen=True)
class BrokenRule:
    """A weakened rule, which its examples should notice."""

    mutant: Mutant
    rule: contract.Rule


@dataclass(frozen=True)
class BrokenFamily:
    """A weakened family, which the checks should notice."""

    mutant: Mutant
    family: Family
