"""The whole ledger as one page."""

from ledger.compiler import compile_family
from ledger.engine.output.describe import OWNERS
from ledger.model.decisions import calibration_state
from ledger.model.family import Family
from ledger.report.html import render_page
from ledger.report.trace import Trace


def render_map(family: Family) -> str:
    packages, _ = compile_family(family, with_engine=False)
    taxes = [package.residence_tax for package in packages]
    return render_page(
        "map",
        family=family,
        trace=Trace(family),
        planes=[
            (owner, meaning, rows)
            for owner, meaning in OWNERS.items()
            if (rows := [row for row in family.judgments if row.spec.owner == owner])
        ],
        packages=packages,
        widest=max([*taxes, family.skill_characters or 1]),
        calibration={
            card.id: calibration_state(family.decisions, card.spec) for card in family.cards
        },
    )
