"""Checks of a family's source: its citations, its ledger, its tiers and its rules."""

from ledger.checks.registry import checks_in

CHECKS = checks_in(
    __name__,
    "unknown",
    "orphans",
    "backstops",
    "owner_mismatch",
    "incomplete_card",
    "rendered",
    "tiers",
    "examples",
    "patterns",
    "restated_rule",
    "wording",
    "stale_calibration",
)
