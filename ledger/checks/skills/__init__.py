"""Checks that hold for any skill, by hand or from a family, and for the files beside it."""

from ledger.checks.registry import checks_in

CHECKS = checks_in(
    __name__,
    "skipped",
    "frontmatter_field",
    "frontmatter_values",
    "blocked_protocol",
    "characters",
    "leftovers",
    "references",
    "machine",
    "clashes",
    "oversized",
    "live_string",
    "copies",
    "drift",
)
