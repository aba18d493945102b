"""A family as its author wrote it: each part of the contract, with its place in the source."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from ledger.engine.base import contract
from ledger.engine.base.contract import Contract, Rubric
from ledger.engine.base.spans import Span
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.kind import RuleKind
from ledger.model.decisions import Decision
from ledger.model.files import File
from ledger.model.places import Citation, Kind, Place, Prose, Ref, Waiver

Layout = Literal["thin", "standalone"]
Target = Literal["portable", "claude-code", "plugin"]
Spec = TypeVar("Spec")


@dataclass(frozen=True)
class Declared(Generic[Spec]):
    """What the engine will run, and where the author wrote it."""

    id: str
    spec: Spec
    place: Place
    #: False where the loader reported a fault in it. `spec` then holds guesses and defaults.
    sound: bool = field(default=True, kw_only=True)

    @property
    def span(self) -> Span:
        """The id, where it is defined."""
        return self.place.head


@dataclass(frozen=True)
class Rule(Declared[contract.Rule]):
    """A rule as its author wrote it: the contract's rule, with its place in the source."""

    @cached_property
    def kind(self) -> RuleKind:
        return kind_of(self.spec)


@dataclass(frozen=True)
class Card(Declared[contract.Card]):
    """A card as written. Its place has a part for `criterion` and each field that is filled in."""

    backstops: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Judgment(Declared[contract.Judgment]):
    """A row of the ledger as written, with what it cites."""

    artifacts: tuple[Citation, ...] = ()
    backstops: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Tier(Declared[contract.Tier]):
    """A tier as written."""

    #: Keys that would set rules, levels or thresholds, which no tier may.
    plane_d_keys: tuple[Ref, ...] = ()


@dataclass(frozen=True)
class Role(Declared[contract.Role]):
    """One skill of a family as written, with its files."""

    #: By path inside the role's folder.
    files: Mapping[str, File] = field(default_factory=dict)
    #: Whether its packages carry `gate.py`: it has a mode, or it cites the contract.
    gated: bool = False
    #: Its templates and Markdown files, and the blocks that any branch of them includes.
    prose: tuple[Prose, ...] = ()
    #: Its place in the output, if `folders` in `family.yaml` gives it one.
    folder: str | None = None
    #: Whether its `SKILL.md` says that it is generated.
    is_marked: bool = False

    @property
    def names_itself(self) -> bool:
        """Whether its frontmatter keeps the author's `name`, whatever its package is called."""
        return bool(self.folder) and not self.gated and not self.spec.tiers


@dataclass(frozen=True)
class Family:
    """A whole source, loaded."""

    name: str
    version: str
    #: The whole of `family.yaml`.
    place: Place
    roles: tuple[Role, ...] = ()
    #: `plugin/`, which is rendered like a role but is no skill.
    plugin: Role | None = None
    #: Cheapest first, and never empty: a source without tiers has one.
    tiers: tuple[Tier, ...] = ()
    lenses: Mapping[str, str] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    cards: tuple[Card, ...] = ()
    judgments: tuple[Judgment, ...] = ()
    voice: str = ""
    rubric: Rubric = field(default_factory=Rubric)
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The passages of the pages in `samples/`.
    samples: tuple[str, ...] = ()
    #: Every file outside `roles/`, by path in the source, with those of included folders.
    files: Mapping[str, File] = field(default_factory=dict)
    package_name: str = "{family}-{role}{suffix}"
    #: The role whose last tier holds the contract; None where no role has a gate.
    home: str | None = None
    layout: Layout = "thin"
    target: Target = "portable"
    out: str = "build"
    #: Whether the output says that it is generated.
    generated: bool = False
    description: str = ""
    author: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    skill_characters: int | None = None
    contract_words: tuple[Ref, ...] = ()
    #: The level that the author chose for a check: `off`, `warning` or `error`.
    lint: Mapping[str, str] = field(default_factory=dict)
    decisions: tuple[Decision, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    prose: tuple[Prose, ...] = ()
    #: All of them: in rows, on cards, in rules and in prose.
    citations: tuple[Citation, ...] = ()
    #: What a file that could not be read would have defined: any of `rule`, `card`, `judgment`,
    #: `role`, `tier`, `lens`, `value` and `file`. Nothing of such a kind can be called unknown.
    unread: frozenset[str] = frozenset()
    #: Ids in the parts of the ledger that could not be read, which may yet have an owner.
    stranded: frozenset[str] = frozenset()
    #: Every path by which a row or a template may cite a file.
    paths: frozenset[str] = frozenset()

    @cached_property
    def contract(self) -> Contract:
        """What the engine runs of it, without positions in the source."""
        return Contract(
            self.name,
            self.version,
            rules=tuple(rule.spec for rule in self.rules),
            cards=tuple(card.spec for card in self.cards),
            judgments=tuple(row.spec for row in self.judgments),
            tiers=tuple(tier.spec for tier in self.tiers),
            roles=tuple(role.spec for role in self.roles if role.gated),
            lenses=dict(self.lenses),
            voice=self.voice,
            rubric=self.rubric,
            translations=self.translations,
            samples=self.samples,
        )

    @cached_property
    def declared(self) -> Mapping[Kind, Mapping[str, Any]]:
        """Rules, cards and rows by id, under their kind."""
        return {
            "rule": {rule.id: rule for rule in self.rules},
            "card": {card.id: card for card in self.cards},
            "judgment": {row.id: row for row in self.judgments},
        }

    def path_of(self, name: str) -> str:
        """A path in the source, as the user would spell it."""
        return posixpath.join(posixpath.dirname(self.place.span.path), name)

    def owns(self, name: str) -> bool:
        """Whether one of `files` is the source's own, and not that of an included folder."""
        return self.files[name].path == self.path_of(name)

    def defines(self, citation: Citation) -> bool:
        names = self.paths if citation.kind == "file" else self.declared[citation.kind]
        return citation.id in names
