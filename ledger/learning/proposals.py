"""What learning gives: proposals with their proof, and what came too short of being one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ledger.engine.base.spans import Span
from ledger.learning.evidence import Observation, lacking, pages_of, summarised
from ledger.learning.yaml_edits import Tree

Change = Literal["term", "exception", "level", "bad-example", "good-example", "calibration-case"]


class CardLine(NamedTuple):
    """What a card gains."""

    card: str
    field: Literal["Bad", "Good", "Backstop"]
    value: str


@dataclass(frozen=True)
class Proposal:
    """One change to the source, with its proof."""

    #: The rule or the card that the evidence is about.
    id: str
    change: Change
    #: The term, the exception, the example or the new level.
    text: str
    #: What to do, as an order.
    summary: str
    evidence: Sequence[Observation]
    #: The rule that it adds or alters.
    rule: str | None = None
    #: By file of the source, what to merge into its YAML.
    additions: Mapping[str, Tree] = field(default_factory=dict)
    card_lines: Sequence[CardLine] = ()
    #: How many findings that stood it would have caught with no model.
    caught: int = 0
    #: How many dismissed findings it would have spared people.
    spared: int = 0
    #: Where it fires on approved pages. None if there are none to try.
    false_alarms: Sequence[Span] | None = None
    #: What else a person should know before accepting it.
    note: str | None = None
    #: Why it is not made, though it has the evidence.
    withheld: str | None = None


class Shortfall(NamedTuple):
    """The nearest that a rule or a card came to a proposal."""

    id: str
    evidence: int
    needed: int
    summary: str

    @classmethod
    def of(cls, id: str, what: str, observations: Sequence[Observation]) -> "Shortfall":
        """The shortfall of some findings. `what` is what became of them, as in "dismissed"."""
        needed = lacking(observations)
        more = f"{needed} more"
        if len(pages_of(observations)) == 1:
            more += ", on another page" if needed == 1 else ", one of them on another page"
        summary = f"{what} {summarised(observations)}; it needs {more}"
        return cls(id, len(observations), needed, summary)
