"""What an audit holds sessions to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ledger.engine.base.contract import Rule
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.action import Action
from ledger.engine.steps.patterns import matches_name
from ledger.engine.steps.rule import ActionRule


@dataclass(frozen=True)
class Scope:
    #: Rules of any kind. Those about text count only if they have `files`.
    rules: Sequence[Rule] = ()
    #: By a rule's id, the skills of which it waits for one. Any other applies from the start.
    awaited: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The source's skills, each with whether it tells the agent to finish a review.
    skills: Mapping[str, bool] = field(default_factory=dict)
    #: The project's root, in place of the folder in which each session began.
    root: str | None = None

    @cached_property
    def actions(self) -> list[ActionRule]:
        kinds = [kind for kind in map(kind_of, self.rules) if isinstance(kind, Action)]
        return [ActionRule(kind.keys, self.awaited.get(kind.rule.id, ())) for kind in kinds]

    @cached_property
    def on_edits(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.files and not kind_of(rule).judges_steps]

    @cached_property
    def ids(self) -> list[str]:
        audited = {rule.id for rule in (*self.actions, *self.on_edits)}  # type: ignore[attr-defined]
        return [rule.id for rule in self.rules if rule.id in audited]

    def own_name(self, skill: str) -> str:
        """A skill's name in the source, where a host has put its plugin's before it."""
        return next((name for name in self.skills if matches_name(name, skill)), skill)
