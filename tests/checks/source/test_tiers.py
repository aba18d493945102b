import pytest
from inline_snapshot import snapshot

from ledger.checks.source.rendered import (
    card_at_zero_dose,
    missing_protocol,
    residence_budget,
    residence_order,
)
from ledger.checks.source.tiers import dosage_order, tier_changes_plane_d, unapplied_cards
from tests.sources import brief, findings, lint

#: With no protocol, a template's length is all its author's.
BARE = {
    f"roles/{role}/SKILL.md.j2": "---\ndescription: Menus.\n---\n" for role in ("writer", "checker")
}


def test_a_dearer_tier_may_not_be_shorter_even_by_its_name():
    assert lint(residence_order, BARE, family=("check}", "check, tiers: max}")) == snapshot("""\
roles/writer/SKILL.md.j2:1:1 residence-order: `writer` has 51 characters at `lite`, and only 46 at the dearer `standard`
  help: only the name `menu-writer-lite` is longer: call {{ protocol() }} in a SKILL.md.j2, since it grows with the dose, or use suffixes of rising length in tiers.yaml
""")


def test_a_role_with_a_mode_must_tell_the_agent_to_run_the_gate():
    untemplated = {
        **BARE,
        "roles/writer/SKILL.md.j2": None,
        "roles/writer/SKILL.md": "---\ndescription: Menus.\n---\n{{ protocol() }}\n",
    }
    assert lint(missing_protocol) == ""
    assert lint(missing_protocol, untemplated) == snapshot("""\
roles/checker/SKILL.md.j2:1:1 missing-protocol: `checker` has a mode, but nothing tells an agent to run its gate
  help: call {{ protocol() }} where the steps belong
roles/writer/SKILL.md:1:1 missing-protocol: `writer` has a mode, but nothing tells an agent to run its gate
  help: rename this file to SKILL.md.j2, and call {{ protocol() }} where the steps belong
""")


def test_equal_lengths_are_in_order():
    pattern = "package_name: '{role}-{tier}'"
    assert (
        lint(residence_order, BARE, family=pattern, tiers=[("lite", "min"), ("standard", "mid")])
        == ""
    )


def test_a_budget_counts_characters_and_may_be_met_exactly():
    budget = "budgets: {skill_characters: 52}"
    assert lint(residence_budget, BARE, family=budget, writer="汤汤") == snapshot("""\
roles/writer/SKILL.md.j2:1:1 residence-budget: `SKILL.md` is over the budget of 52 characters: 53 in `menu-writer-lite`
  help: move detail to references/, or raise `budgets.skill_characters` in family.yaml
""")


def test_passes_may_stay_level_but_not_fall():
    assert lint(dosage_order, tiers=("passes: 3", "passes: 1")) == ""
    assert lint(dosage_order, tiers=("passes: 0", "passes: 2")) == snapshot("""\
tiers.yaml:3:22 dosage-order: `passes` falls from 2 at `lite` to 1 at `standard`
  help: list the tiers cheapest first
""")


def test_a_dose_out_of_order_is_not_also_a_tax_out_of_order():
    assert brief(findings(tiers=("passes: 0", "passes: 2"))) == [("dosage-order", "1", None)]


def test_a_tier_cannot_choose_its_rules():
    assert lint(tier_changes_plane_d, tiers=("model: small", "rules: [no-gush]")) == snapshot("""\
tiers.yaml:2:21 tier-changes-plane-d: a tier cannot set `rules`: the rules are the same at every tier
  help: delete it; in rules.yaml, `roles`, `files` and `contexts` narrow a rule
""")


@pytest.mark.parametrize("key", ["levels", "thresholds", "skip_rules", "no-gush"])
def test_a_plane_d_key_is_not_also_an_unknown_key(key):
    found = findings(tiers=("model: small", f"{key}: x"))
    assert brief(found) == [("tier-changes-plane-d", key, None)]


def test_only_the_mentions_that_reach_a_tier_with_no_passes_are_blamed():
    guarded = '{% if tier.passes %}\n{{ card("VC-01") }}\nMind VC-01 too.\n{% endif %}\n'
    assert lint(card_at_zero_dose, writer=guarded) == ""
    unguarded = guarded + '{{ card("VC-01") }}\n'
    assert lint(card_at_zero_dose, writer=unguarded, block="Recall VC-02 here.\n") == snapshot("""\
blocks/facts.md:2:8 card-at-zero-dose: `VC-02` is named at `lite`, where no reviewer reads it
  help: put the mention inside `{% if tier.passes %}`, or reword it
roles/writer/SKILL.md.j2:14:10 card-at-zero-dose: `VC-01` is named at `lite`, where no reviewer reads it
  help: put the mention inside `{% if tier.passes %}`, or reword it
""")


def test_a_card_named_through_a_value_is_traced_to_it():
    found = lint(card_at_zero_dose, family="values: {tip: See VC-01}", writer="{{ values.tip }}")
    assert found.startswith("family.yaml:8:19 ")


def test_cards_that_no_tier_applies_are_warned_of():
    one_left = [("passes: 1", "passes: 0")]
    assert lint(unapplied_cards, tiers=one_left) == ""
    assert lint(unapplied_cards, tiers=[*one_left, ("passes: 3", "passes: 0")]) == snapshot("""\
tiers.yaml:4:17 unapplied-cards: every tier has 0 passes, so no reviewer ever applies a card
  help: give `max` a pass
""")


def test_one_role_is_not_measured_against_another():
    family = [("check}", "check, tiers: lite}"), ("write}", "write, tiers: max}")]
    longer_checker = {
        **BARE,
        "roles/checker/SKILL.md.j2": BARE["roles/writer/SKILL.md.j2"] + "x" * 99,
    }
    assert lint(residence_order, longer_checker, family=family) == ""


@pytest.mark.parametrize("typo", [("passes: 1", "passes: one"), ("passes: 1", "pases: 1")])
def test_a_tier_that_did_not_load_is_not_taken_for_one_without_passes(typo):
    assert [finding.id for finding in findings(tiers=typo)] == ["schema"]
