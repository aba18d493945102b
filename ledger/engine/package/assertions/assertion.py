"""One proposition about an installed package, and the test that can disprove it."""

from collections.abc import Callable
from dataclasses import dataclass


class Failed(Exception):
    """The proposition is false, for this reason."""


class Skipped(Exception):
    """The proposition cannot be tested here, for this reason."""


@dataclass(frozen=True)
class Assertion:
    proves: str
    test: Callable[[], None]


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failed(otherwise)
