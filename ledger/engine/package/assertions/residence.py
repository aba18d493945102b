"""A cheaper tier never costs more context than a dearer one, and none is over budget."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...base.files import SKILL_FILE, read_text
from ...base.installation import Installation
from .assertion import Assertion, expect
from .siblings import sibling


def assertions(installation: Installation) -> Iterator[Assertion]:
    identity = installation.identity
    if cheaper := identity["cheaper"]:
        proves = f"Its SKILL.md is no shorter than that of the cheaper {cheaper}."
        yield Assertion(proves, partial(_costs_no_less, installation, cheaper))
    if budget := identity["skill_characters"]:
        proves = f"Its SKILL.md is within the budget of {budget:,} characters."
        yield Assertion(proves, partial(_is_within, installation, budget))


def _costs_no_less(installation: Installation, name: str) -> None:
    own, other = _tax(installation.package), _tax(sibling(installation, name))
    expect(own >= other, f"it has {own:,} characters, and {name} has {other:,}")


def _is_within(installation: Installation, budget: int) -> None:
    own = _tax(installation.package)
    expect(own <= budget, f"it has {own:,} characters")


def _tax(package: Path) -> int:
    return len(read_text(package / SKILL_FILE).text)
