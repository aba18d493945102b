"""What a family's hooks enforce, worked out at the build so that a hook need not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ledger.compiler.names import skills_by_role
from ledger.engine.base.contract import FORMAT, Role, Rule
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.action import Action
from ledger.model.family import Family


@dataclass(frozen=True)
class Plan:
    """The rules and the reviews that hooks enforce. It is false if there are none."""

    family: str
    rules: Sequence[Rule]
    #: By a rule's id, the skills of which it waits for one. Any other applies from the start.
    awaited: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: Each skill that owes a review, with its role.
    reviewed: Mapping[str, Role] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.ids or self.reviewed)

    @cached_property
    def actions(self) -> list[Action]:
        return [kind for kind in map(kind_of, self.rules) if isinstance(kind, Action)]

    @cached_property
    def on_edits(self) -> list[Rule]:
        """The rules about text that have `files`, and need no original beside them."""
        return [rule for rule in self.rules if rule.files and not kind_of(rule).needs]

    @property
    def ids(self) -> list[str]:
        return [kind.rule.id for kind in self.actions] + [rule.id for rule in self.on_edits]

    def to_json(self) -> dict[str, Any]:
        awaited = {id: {"skills": list(self.awaited.get(id, ()))} for id in self.ids}
        return {
            "format": FORMAT,
            "family": self.family,
            "actions": [{"keys": kind.keys, **awaited[kind.rule.id]} for kind in self.actions],
            "edits": [{"id": r.id, "files": r.files, **awaited[r.id]} for r in self.on_edits],
            "skills": {name: {"role": r.name, "mode": r.mode} for name, r in self.reviewed.items()},
        }


def plan_of(family: Family) -> Plan:
    names = skills_by_role(family)
    return Plan(
        family.name,
        [rule.spec for rule in family.rules],
        {rule.id: rule.kind.awaited(names) for rule in family.rules},
        {name: role.spec for role in family.roles if role.spec.mode for name in names[role.id]},
    )
