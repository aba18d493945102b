"""A claim about an installed package, and the test that can disprove it."""

from collections.abc import Callable
from typing import NamedTuple


class Failed(Exception):
    """The claim is false, for this reason."""


class Skipped(Exception):
    """The claim cannot be tested here, for this reason."""


class Assertion(NamedTuple):
    proves: str
    test: Callable[[], None]


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failed(otherwise)
