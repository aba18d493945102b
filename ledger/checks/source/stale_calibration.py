from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.decisions import calibration_state
from ledger.model.family import Family


@check("warning")
def stale_calibration(family: Family) -> Iterator[Finding]:
    """A card changed after the calibration that vouches for it.

    `decisions.jsonl` keeps the hash of each card that a passed calibration tested. Whether a
    model applies the new wording has not been measured. Wrapping its lines anew changes nothing.
    """
    for card in family.cards if family.decisions else ():
        if card.sound and calibration_state(family.decisions, card.spec) == "stale":
            yield Finding(
                card.span,
                f"`{card.id}` has changed since it was calibrated",
                help="run `ledger eval calibrate` again, or restore the card",
            )
