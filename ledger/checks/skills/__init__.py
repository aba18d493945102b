"""Checks that hold for any skill, whether written by hand or compiled from a family."""

from ledger.checks.registry import checks_in

CHECKS = checks_in(
    __name__,
    "skipped",
    "frontmatter_field",
    "frontmatter_values",
    "blocked_protocol",
    "characters",
    "references",
    "live_string",
    "copies",
)
