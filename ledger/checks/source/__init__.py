"""Checks of a family's source: its citations, its ledger, its tiers and its rules."""

from ledger.checks.registry import checks_in

CHECKS = checks_in(
    __name__,
    "unknown",
    "owners",
    "backstops",
    "cards",
    "rendered",
    "blocks",
    "unshipped",
    "tiers",
    "examples",
    "patterns",
    "restated_rule",
    "wording",
)
