"""Which rules and cards really act on each role's text, once its packages are built.

Each question is answered with a `Gap` that says why not, or with None.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.diagnostics import listed
from ledger.engine.base.contract import Needs
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.rules.files import can_match_name
from ledger.model.family import Card, Family, Judgment, Role, Rule, Tier
from ledger.model.package import Package, is_markdown
from ledger.model.places import Citation


class Gap(NamedTuple):
    """Why something does not act on a role's text."""

    cause: str
    remedy: str
    #: False where it still acts by luck, as when an agent gives its draft a matching name.
    certain: bool = True


@dataclass(frozen=True)
class Reach:
    """What acts on the text of each role of one family."""

    family: Family
    #: Without them, every role that has a gate is taken to tell an agent to run it.
    packages: Sequence[Package] | None = None

    def roles_of(self, citations: Iterable[Citation]) -> list[Role]:
        """The roles on whose text any of these acts."""
        cited = list(citations)
        return [r for r in self.family.roles if any(not self.gap(each, r) for each in cited)]

    def gap(self, cited: Citation, role: Role | None) -> Gap | None:
        """Why what is cited does not act for the role; with no role, for none at all.

        What could not be read has a finding of its own, and has no gap.
        """
        part = self.family.declared.get(cited.kind, {}).get(cited.id)
        return self.gap_of(part, role) if part else None

    def gap_as_backstop(self, cited: Citation, role: Role | None) -> Gap | None:
        """As `gap`, for something that is relied on every time, and not only with some context."""
        from ledger.engine.review.relevance import only_compares

        if gap := self.gap(cited, role):
            return gap
        card = self.family.declared["card"].get(cited.id)
        if (
            card
            and card.sound
            and role
            and role.spec.mode == "compose"
            and only_compares(card.spec)
        ):
            return Gap(
                f"`{card.id}` compares with an original, and a role that composes has none",
                f"give {card.id} a bad example that needs no original",
                certain=False,
            )
        return None

    def gap_of(self, part: Rule | Card | Judgment, role: Role | None) -> Gap | None:
        if not part.sound or self._is_unclear:
            return None
        if role is None:
            return self._unreviewed(part) if isinstance(part, Card) else None
        if not part.spec.applies_to(role.id):
            key = "Roles" if isinstance(part, Card) else "roles"
            return Gap(
                f"`{part.id}` is only for {listed(part.spec.roles)}",
                f"add `{role.id}` to the `{key}` of {part.id}",
            )
        if isinstance(part, Judgment):
            return None
        return self._card_gap(part, role) if isinstance(part, Card) else self._rule_gap(part, role)

    def _rule_gap(self, rule: Rule, role: Role) -> Gap | None:
        if rule.kind.judges_steps:
            return None
        if not self._runs(role, "check|review"):
            return _no_gate(role)
        if role.spec.mode == "compose" and Needs.ORIGINAL in rule.kind.needs:
            return Gap(
                f"`{rule.id}` needs an original, and a role that composes has none",
                f"give `{role.id}` the mode `write`",
            )
        return _other_files(rule, role, "files")

    def _card_gap(self, card: Card, role: Role) -> Gap | None:
        # Imported here, so that plain skills do not wait for the compiler.
        from ledger.compiler.names import variants_of

        if not self._runs(role, "review"):
            return _no_gate(role)
        tiers = [variant.tier for variant in variants_of(self.family, role)]
        # Where no tier at all has a pass, `unapplied-cards` says so, once.
        if not any(t.spec.passes for t in tiers) and any(t.spec.passes for t in self.family.tiers):
            return Gap(
                f"`{role.id}` is built only at {listed(t.id for t in tiers)}, with no review",
                f"add a tier that has a pass to the `tiers` of `{role.id}`",
            )
        return _other_files(card, role, "Files")

    def _unreviewed(self, card: Card) -> Gap | None:
        """Why no review at all applies the card. `ledger review` applies one that has `Files`."""
        roles = [role for role in self.family.roles if card.spec.applies_to(role.id)]
        gaps = [self._card_gap(card, role) for role in roles]
        return None if card.spec.files or not all(gaps) else next(iter(gaps), None)

    def _runs(self, role: Role, commands: str) -> bool:
        """Whether a role runs one of the gate's commands.

        A `mode` says that it does, and `missing-protocol` holds it to that.
        """
        built = [package for package in self.packages or () if package.role.id == role.id]
        told = role.spec.mode or not built or any(tells_to_run(p, commands) for p in built)
        return role.gated and bool(told)

    @property
    def _is_unclear(self) -> bool:
        family = self.family
        settings: list[Role | Tier] = [*family.roles, *family.tiers]
        return bool(family.unread & {"role", "tier"}) or not all(each.sound for each in settings)


def tells_to_run(package: Package, commands: str) -> bool:
    """Whether `SKILL.md`, or a page that it names, gives one of these commands of the gate."""
    command = re.compile(rf"""gate\.py["'`]?\s+(?:{commands})\b""".encode())
    skill = package.files[SKILL_FILE].data
    pages = (f.data for n, f in package.files.items() if is_markdown(n) and n.encode() in skill)
    return any(map(command.search, (skill, *pages)))


def _no_gate(role: Role) -> Gap:
    return Gap(
        f"nothing tells `{role.id}` to have its text reviewed",
        f"give `{role.id}` a `mode`, and call {{{{ protocol() }}}} in its SKILL.md.j2",
    )


def _other_files(part: Rule | Card, role: Role, key: str) -> Gap | None:
    globs, output = part.spec.files, role.spec.output
    if not globs or not output or any(can_match_name(glob, output) for glob in globs):
        return None
    return Gap(
        f"`{part.id}` is only for {listed(globs)}, and `{role.id}` delivers `{output}`",
        f"add `{output}` to the `{key}` of {part.id}",
        certain=False,
    )
