"""What an audit holds sessions to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ledger.compiler.names import skills_by_role
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Rejection, UsageError
from ledger.engine.base.files import read_text
from ledger.engine.review.binding import judges_hash
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.action import Action
from ledger.engine.steps.patterns import matches_name
from ledger.engine.steps.rule import ActionRule
from ledger.workspace.contract import load_rules, open_family


@dataclass(frozen=True)
class Scope:
    """The rules and the skills of one audit."""

    #: Rules of any kind. Those about text count only if they have `files`.
    rules: Sequence[Rule] = ()
    #: By a rule's id, the skills of which it waits for one. Any other applies from the start.
    awaited: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The source's skills, each with whether it tells the agent to finish a review.
    skills: Mapping[str, bool] = field(default_factory=dict)
    #: The project's root, in place of the folder in which each session began.
    root: str | None = None
    #: The source's name, and the hash of its rules and cards. None without a source.
    family: str | None = None
    judges: str | None = None

    @cached_property
    def actions(self) -> list[ActionRule]:
        kinds = [kind for kind in map(kind_of, self.rules) if isinstance(kind, Action)]
        return [ActionRule(kind.keys, self.awaited.get(kind.rule.id, ())) for kind in kinds]

    @cached_property
    def on_edits(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.files and not kind_of(rule).judges_steps]

    @cached_property
    def ids(self) -> list[str]:
        return [rule.id for rule in self.rules if rule.files or kind_of(rule).judges_steps]

    @cached_property
    def axes(self) -> dict[str, str | None]:
        return {rule.id: rule.axis for rule in self.rules}

    def own_name(self, skill: str) -> str:
        """A skill's name in the source, where a host has put its plugin's before it."""
        return next((name for name in self.skills if matches_name(name, skill)), skill)


def open_scope(source: Path | None, rules_files: Sequence[Path], root: str | None = None) -> Scope:
    """A source's rules and skills, and rules files whose rules all apply from the start."""
    rules: list[Rule] = []
    awaited, skills = {}, {}
    name = judges = None
    if source:
        family = open_family(source)
        names = skills_by_role(family)
        rules += (rule.spec for rule in family.rules)
        name, judges = family.name, judges_hash(rules, (card.spec for card in family.cards))
        awaited = {rule.id: kind_of(rule).awaited(names) for rule in rules}
        skills = {name: bool(role.spec.mode) for role in family.roles for name in names[role.id]}
    for file in rules_files:
        more, verdict = load_rules(read_text(file))
        if verdict.errors:
            fault = verdict.errors[0]
            raise Rejection(f"{fault.span}: {fault.message}", fault.help)
        if twice := {rule.id for rule in rules} & {rule.id for rule in more}:
            message = f"{file.as_posix()} defines `{min(twice)}` again"
            raise UsageError(message, "rename one of them")
        rules += more
    return Scope(rules, awaited, skills, root, name, judges)
