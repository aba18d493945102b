"""Checks of a family's source: its citations, its ledger, its tiers and its rules."""

from ledger.checks.source.card_at_zero_dose import card_at_zero_dose
from ledger.checks.source.contract_word import contract_word
from ledger.checks.source.directives import unowned_directive
from ledger.checks.source.dosage_order import dosage_order
from ledger.checks.source.example_mismatch import example_mismatch
from ledger.checks.source.false_backstop import false_backstop
from ledger.checks.source.incomplete_card import incomplete_card
from ledger.checks.source.missing_d_backstop import missing_d_backstop
from ledger.checks.source.missing_l_backstop import missing_l_backstop
from ledger.checks.source.missing_protocol import missing_protocol
from ledger.checks.source.orphan_card import orphan_card
from ledger.checks.source.orphan_rule import orphan_rule
from ledger.checks.source.owner_mismatch import owner_mismatch
from ledger.checks.source.patterns import invalid_pattern, slow_pattern
from ledger.checks.source.residence import residence_budget, residence_order
from ledger.checks.source.restated_rule import restated_rule
from ledger.checks.source.stale_calibration import stale_calibration
from ledger.checks.source.tier_changes_plane_d import tier_changes_plane_d
from ledger.checks.source.unapplied_cards import unapplied_cards
from ledger.checks.source.unknown import unknown_card, unknown_file, unknown_judgment, unknown_rule
from ledger.checks.source.untested_rule import untested_rule

CHECKS = [
    unknown_rule,
    unknown_card,
    unknown_judgment,
    unknown_file,
    orphan_rule,
    orphan_card,
    missing_l_backstop,
    missing_d_backstop,
    false_backstop,
    owner_mismatch,
    incomplete_card,
    residence_order,
    residence_budget,
    dosage_order,
    unapplied_cards,
    missing_protocol,
    tier_changes_plane_d,
    card_at_zero_dose,
    example_mismatch,
    invalid_pattern,
    slow_pattern,
    untested_rule,
    restated_rule,
    contract_word,
    stale_calibration,
    unowned_directive,
]
