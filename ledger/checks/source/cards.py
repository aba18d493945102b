"""Cards that a reviewer cannot be trusted with: incomplete, or changed since calibration."""

from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.findings import Finding
from ledger.model.decisions import calibration_state
from ledger.model.family import Card, Family


@check("error")
def incomplete_card(family: Family) -> Iterator[Finding]:
    """A card lacks its criterion or a field, or names no known lens.

    A reviewer gets nothing but the card, so it must say what the fault is, how grave it is, what
    a finding must hold, and what a bad and a good text look like. `Lens` is needed where there are
    several. A missing `Backstop` is `missing-d-backstop`.
    """
    fields = ["Severity", *(["Lens"] if len(family.lenses) > 1 else []), "Output", "Bad", "Good"]
    for card in family.cards:
        if "criterion" not in card.place.parts:
            help = "say what the fault is, in a paragraph under the heading"
            yield Finding(card.span, f"`{card.id}` has no criterion", help)
        missing = [name for name in fields if name.lower() not in card.place.parts]
        if missing and card.sound:
            help = f"add {listed(f'- {name}: ...' for name in missing)} to the card"
            yield Finding(card.span, f"`{card.id}` lacks {listed(missing)}", help)
        if card.spec.lens not in family.lenses and not family.unread & {"lens", "tier"}:
            yield _unknown_lens(card, family)


def _unknown_lens(card: Card, family: Family) -> Finding:
    meant = nearest(card.spec.lens, family.lenses)
    help = did_you_mean(meant, "add it under `lenses` in tiers.yaml")
    return Finding(card.place.at("lens").span, f"there is no lens `{card.spec.lens}`", help, meant)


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
