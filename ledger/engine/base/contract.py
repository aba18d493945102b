"""The contract: a family's rules, cards and ledger as the engine runs them, and where it lies."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import Flag
from pathlib import Path
from typing import Any, Literal

from .errors import Refusal
from .findings import Level
from .wire import from_json

FORMAT = 1

Owner = Literal["D", "L", "H", "D->L", "L->D"]
Severity = Literal["P0", "P1", "P2"]
Mode = Literal["write", "compose", "check"]

#: The class of a section that no cue decides.
UNKNOWN = "UNKNOWN"
IDENTITY = "ledger-package.json"
CONTRACT_API = "contract-api.json"
CONTRACT_FOLDER = "contract"
CONTRACT_FILE = f"{CONTRACT_FOLDER}/contract.json"
SCRIPTS_FOLDER = f"{CONTRACT_FOLDER}/scripts"
GATE = "scripts/gate.py"


class Needs(Flag):
    """The inputs that a rule needs beside the draft."""

    NOTHING = 0
    ORIGINAL = 1
    CONTEXT = 2
    ORIGINAL_OR_CONTEXT = 4


class _ForRoles:
    roles: tuple[str, ...]

    def applies_to(self, role: str | None) -> bool:
        return role is None or not self.roles or role in self.roles


@dataclass(frozen=True)
class Example:
    """Something that a rule or a card must fault, or must spare."""

    text: str
    original: str | None = None
    #: For an action rule, what the agent did.
    steps: tuple[Mapping[str, Any], ...] = ()
    #: For a `command` rule, a folder: each file's path and text. `text` is that of the first.
    files: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Rule(_ForRoles):
    """A criterion that code applies: one entry of `rules.yaml`."""

    id: str
    kind: str
    message: str
    level: Level = "error"
    axis: str | None = None
    assumes: str | None = None
    roles: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    contexts: tuple[str, ...] = ()
    scope: str = "prose"
    skip: tuple[str, ...] = ()
    #: The keys of this rule's kind, as they are stored. `kind_of` gives them types.
    options: Mapping[str, Any] = field(default_factory=dict)
    bad: tuple[Example, ...] = ()
    good: tuple[Example, ...] = ()
    #: The level at which the bad examples must be reported, where the author pinned it.
    bad_level: Level | None = None
    #: Whether hooks and audits apply it before any skill is loaded. None leaves that to its kind.
    always: bool | None = None


@dataclass(frozen=True)
class Card(_ForRoles):
    """A criterion that a reviewer applies: one section of `voice.md`."""

    id: str
    title: str
    criterion: str
    severity: Severity
    lens: str
    output: str
    backstops: tuple[str, ...] = ()
    unless: str | None = None
    roles: tuple[str, ...] = ()
    bad: tuple[Example, ...] = ()
    good: tuple[Example, ...] = ()
    #: Globs for the files that it applies to.
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judgment(_ForRoles):
    """A row of the ledger: what is decided, by whom and with what, and what catches a miss."""

    id: str
    judgment: str
    owner: Owner
    artifacts: tuple[str, ...] = ()
    backstops: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    note: str | None = None
    #: The author's reason why this row needs no backstop.
    waiver: str | None = None


@dataclass(frozen=True)
class Tier:
    """A dose of review."""

    name: str
    passes: int
    suffix: str = ""
    falsify: bool = False
    summary: str = ""
    model: str | None = None
    effort: str | None = None


@dataclass(frozen=True)
class Role:
    """One skill of a family, which is built once for each of its tiers."""

    name: str
    mode: Mode | None = None
    #: The one file that `write` or `compose` delivers.
    output: str | None = None
    #: Empty for a role that is one package, which runs at the last tier's dose.
    tiers: tuple[str, ...] = ()

    @property
    def writes(self) -> bool:
        """Whether it repairs its text. Any other role only reports on it."""
        return self.mode in ("write", "compose")


@dataclass(frozen=True)
class Rubric:
    """How a checker scores: each standing finding takes its weight from 100."""

    #: By a card's severity or a rule's level.
    weights: Mapping[str, float] = field(
        default_factory=lambda: {"P0": 40, "P1": 10, "P2": 3, "error": 10, "warning": 1}
    )
    pass_mark: float = 80


@dataclass(frozen=True)
class Contract:
    """All that a built package knows of its family: what `contract.json` holds."""

    family: str
    version: str
    rules: tuple[Rule, ...] = ()
    cards: tuple[Card, ...] = ()
    judgments: tuple[Judgment, ...] = ()
    #: Cheapest first, and never empty: a source without tiers has one.
    tiers: tuple[Tier, ...] = ()
    roles: tuple[Role, ...] = ()
    #: Each lens's question.
    lenses: Mapping[str, str] = field(default_factory=dict)
    #: The guide above the first card.
    voice: str = ""
    rubric: Rubric = field(default_factory=Rubric)
    #: By language, then by id: a rule's message or a card's title, for reports.
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: Passages in the voice that the family wants.
    samples: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}


@dataclass(frozen=True)
class Installation:
    """A package on disk, together with the contract that it resolved."""

    package: Path
    home: Path
    #: The package's `ledger-package.json`.
    identity: dict[str, Any]
    contract: Contract
    role: Role
    tier: Tier

    @classmethod
    def open(cls, package: Path, home: Path) -> Installation:
        identity = json.loads((package / IDENTITY).read_bytes())
        contract = from_json(Contract, json.loads((home / CONTRACT_FILE).read_bytes()))
        role = next((role for role in contract.roles if role.name == identity.get("role")), None)
        tier = next((tier for tier in contract.tiers if tier.name == identity.get("tier")), None)
        if role is None or tier is None:
            raise Refusal(
                f"the contract in {home} no longer has the role and tier of {identity['name']}",
                "install the whole family again, from one build",
            )
        return cls(package, home, identity, contract, role, tier)

    @property
    def is_home(self) -> bool:
        return self.package == self.home

    @property
    def gate(self) -> Path:
        return self.package / GATE

    @property
    def scripts(self) -> Path:
        """What `{scripts}` stands for in a `command` rule."""
        return self.home / SCRIPTS_FOLDER
