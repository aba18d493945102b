"""Checks of a family's source: its citations, its ledger, its tiers and its rules."""

from ledger.checks.registry import checks_in

CHECKS = checks_in(
    __name__,
    "unknown",
    "orphans",
    "backstops",
    "owner_mismatch",
    "incomplete_card",
    "residence",
    "tiers",
    "missing_protocol",
    "card_at_zero_dose",
    "examples",
    "patterns",
    "restated_rule",
    "contract_word",
    "stale_calibration",
    "directives",
)
