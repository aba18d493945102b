"""A run as it is stored: its texts, its rounds and what was found. Its state follows from these."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ..base.spans import Extent, SourceText
from ..base.terminal import clipped

FORMAT = 1

State = Literal["review", "repair", "human", "done", "stopped"]
Ruling = Literal["uphold", "dismiss"]
Purpose = Literal["scan", "recheck", "falsify"]


@dataclass
class Entry:
    """A finding in a run, by a rule or by a reviewer. It keeps its id and place through repairs."""

    rule: str | None
    card: str | None
    #: A rule's level, or a card's severity.
    level: str
    message: str
    text: str
    #: Where it stands now; more than one place if a reviewer's quote could mean any of them.
    places: list[Extent]
    id: str = ""
    in_original: bool = False
    fix: str | None = None
    replacement: str | None = None
    axis: str | None = None
    confirmed: bool = False
    #: Confirmed in the last round that the tier allows, so no repair follows.
    final: bool = False
    ruling: Ruling | None = None
    closed: Literal["repaired", "disproved"] | None = None
    #: What a rule finds at fault, where `text` does not show it.
    detail: str | None = None
    #: Brought by cutting what a person upheld, whose ruling outranks the rule.
    excused: bool = False

    def quote(self, longest: int) -> str:
        """Its text on one line, to show in a message."""
        return clipped(" ".join(self.text.split()), longest)

    @property
    def stands(self) -> bool:
        return not (self.closed or self.excused) and self.ruling != "dismiss"

    @property
    def doubtful(self) -> bool:
        """Whether it is a fault only if a person says so, and none has."""
        return not self.ruling and (self.level == "ask" or bool(self.card and not self.confirmed))

    @property
    def awaits_person(self) -> bool:
        return self.stands and (self.doubtful or (self.final and not self.ruling))

    @property
    def is_fault(self) -> bool:
        """Whether a writer has to repair it."""
        return self.stands and (self.level == "error" or self.confirmed or self.ruling == "uphold")


@dataclass
class Brief:
    """One question to one reviewer, and who has answered it."""

    id: str
    #: None for a recheck, which holds every card.
    lens: str | None
    #: The part of the draft that it shows.
    extent: Extent
    #: The findings that it sets out to disprove.
    targets: list[str] = field(default_factory=list)
    #: The repaired passages that it asks about.
    passages: list[Extent] = field(default_factory=list)
    reviewer: Literal["independent", "self"] | None = None
    #: A hash, by which the same answer is known if it is submitted again.
    answer: str | None = None

    def asks(self, lens: str) -> bool:
        return self.lens in (None, lens)


@dataclass
class Round:
    """The briefs that go out together."""

    purpose: Purpose
    briefs: list[Brief]
    confirmed_new: bool = False


@dataclass
class Run:
    """One review of one text: all that `run.json` holds."""

    #: The package's role and tier, and the hash of its contract.
    binding: dict[str, str]
    draft: SourceText
    original: SourceText | None = None
    context: tuple[SourceText, ...] = ()
    model: str | None = None
    #: The hash of each file that was given, by absolute path.
    inputs: dict[str, str] = field(default_factory=dict)
    #: The hash of the draft before each repair.
    revisions: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    evidence: list[Entry] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    #: What repairs have changed since a reviewer last read the draft.
    unread: list[Extent] = field(default_factory=list)
    #: The hash of the edits that made the draft, until a reviewer reads it.
    last_edits: str | None = None
    #: Every ruling, in order, including any that a person later reversed.
    rulings: list[dict[str, str]] = field(default_factory=list)
    #: The hash of each file that `finish` wrote, and so may write again.
    delivered: list[str] = field(default_factory=list)

    @property
    def pending(self) -> list[Brief]:
        latest = self.rounds[-1].briefs if self.rounds else []
        return [brief for brief in latest if not brief.reviewer]

    @property
    def standing(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.stands]

    def text_of(self, entry: Entry) -> SourceText:
        """The text that a finding's places are in."""
        return self.original if entry.in_original and self.original else self.draft

    def count(self, purpose: Purpose) -> int:
        return sum(past.purpose == purpose for past in self.rounds)

    def add(self, entry: Entry) -> Entry:
        if entry.level == "evidence":
            self.evidence.append(entry)
        else:
            entry.id = f"F-{len(self.entries) + 1}"
            self.entries.append(entry)
        return entry

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}
