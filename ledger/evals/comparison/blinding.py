"""Keeping from a judge which arm wrote what."""

import re
from collections.abc import Sequence

from ledger.evals.comparison.arms import Arm
from ledger.evals.comparison.cases import Case


def scrubbed(text: str, arms: Sequence[Arm], case: Case) -> str:
    """A name that the task itself uses is its subject, and gives no arm away."""
    skills = {arm.skill for arm in arms}
    names = {arm.name for arm in arms} | (skills if len(skills) > 1 else set())
    for name in sorted(filter(None, names), key=lambda name: (-len(name), name)):
        word = re.compile(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", re.IGNORECASE)
        if len(name) > 1 and not word.search(case.task):
            text = word.sub("[name]", text)
    return text
