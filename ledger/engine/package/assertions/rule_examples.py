"""Assertions that each rule fires on its bad examples and spares its good ones, on this Python."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from ...base.installation import Installation
from ...base.terminal import counted
from ...run.examples import Mismatch, mismatches
from .harness import Assertion, expect


def examples(installation: Installation) -> Iterator[Assertion]:
    """One for each side of each rule's examples. Only the home, which holds them, has any."""
    if not installation.is_home:
        return
    rules = installation.contract.rules
    found = cache(partial(mismatches, rules, scripts=installation.scripts, run_commands=True))
    for rule in rules:
        for side, verb, given in (("bad", "fires on", rule.bad), ("good", "spares", rule.good)):
            if given:
                proves = f"The rule {rule.id} {verb} its {counted(len(given), f'{side} example')}."
                yield Assertion(proves, partial(_holds, found, rule.id, side))


def _holds(found: Callable[[], list[Mismatch]], rule: str, side: str) -> None:
    for mismatch in found():
        wrong = (mismatch.rule, mismatch.side) == (rule, side)
        expect(not wrong, f"example {mismatch.index + 1}: {mismatch.why}")
