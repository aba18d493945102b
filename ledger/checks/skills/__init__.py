"""Checks that hold for any skill, whether written by hand or compiled from a family."""

from ledger.checks.skills.blocked_protocol import blocked_protocol
from ledger.checks.skills.byte_order_mark import byte_order_mark
from ledger.checks.skills.dead_reference import dead_reference
from ledger.checks.skills.drifted_copy import drifted_copy
from ledger.checks.skills.duplicate_text import duplicate_text
from ledger.checks.skills.frontmatter_field import frontmatter_field
from ledger.checks.skills.frontmatter_history import frontmatter_history
from ledger.checks.skills.frontmatter_syntax import frontmatter_syntax
from ledger.checks.skills.invisible_character import invisible_character
from ledger.checks.skills.linked_skill_file import linked_skill_file
from ledger.checks.skills.live_string import live_string
from ledger.checks.skills.mojibake import mojibake
from ledger.checks.skills.outside_reference import outside_reference
from ledger.checks.skills.truncated_value import truncated_value

CHECKS = [
    frontmatter_syntax,
    frontmatter_field,
    frontmatter_history,
    truncated_value,
    blocked_protocol,
    byte_order_mark,
    linked_skill_file,
    mojibake,
    invisible_character,
    outside_reference,
    dead_reference,
    live_string,
    duplicate_text,
    drifted_copy,
]
