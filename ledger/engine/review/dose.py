"""How much review a role gets at a tier."""

from __future__ import annotations

from dataclasses import dataclass

from ..base.contract import Card, Contract, Role, Tier


@dataclass(frozen=True)
class Dose:
    """The cards and the rounds of one role at one tier."""

    #: The cards that apply to the role, whether or not this tier applies them.
    cards: tuple[Card, ...]
    #: The most scans by every lens. None are made where there is no card to apply.
    passes: int
    #: Whether the role repairs its text.
    writes: bool
    falsify: bool

    @classmethod
    def of(cls, contract: Contract, role: Role, tier: Tier) -> Dose:
        cards = tuple(card for card in contract.cards if card.applies_to(role.name))
        passes = tier.passes if cards else 0
        falsify = tier.falsify and role.mode == "check" and passes > 0
        return cls(cards, passes, role.writes, falsify)

    @property
    def lenses(self) -> dict[str, tuple[str, ...]]:
        """The ids of each lens's cards. A lens without one has nothing to ask."""
        names = dict.fromkeys(card.lens for card in self.cards)
        return {name: tuple(c.id for c in self.cards if c.lens == name) for name in names}

    @property
    def promise(self) -> str:
        """The sentence with which a skill states this dose. Its assertions look for it."""
        if self.passes == 0:
            return "No reviewer reads the text"
        if self.passes == 1:
            return f"Each lens reviews once{'; repairs get one recheck' if self.writes else ''}."
        return (
            "Each lens reviews again until a round confirms nothing new; "
            f"after {self.passes} rounds the run stops and a person takes over."
        )
