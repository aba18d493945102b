import pytest
from inline_snapshot import snapshot

from ledger.report.kinds import kind_names
from tests.support import FAMILY, write


@pytest.fixture
def links(ledger):
    write("source", FAMILY)
    return lambda id: ledger("explain", id).out.rpartition("\n\n")[2]


def test_a_rule_leads_to_its_owner_and_the_card_behind_it(links):
    assert links("no-gush") == snapshot("""\
Who decides  code decides
Owned by     J-01  Gushing
On a miss    VC-01  Gushing in new words
Backs up     VC-01  Gushing in new words
Tiers        lite: code
             standard: code
             max: code
Written at   source/rules.yaml:2:3
""")


def test_a_card_is_off_at_a_tier_without_passes(links):
    assert links("vc-02") == snapshot("""\
Who decides  a reviewer, through the lens truth
Owned by     J-02  Whether the draft adds a claim
On a miss    no-new-facts  '{match}' is not in the original
Tiers        lite: off
             standard: review
             max: review ×3
Calibration  never
Written at   source/voice.md:18:4
""")


def test_a_row_of_both_planes_keeps_only_its_code_there(links):
    assert links("J-02") == snapshot("""\
Who decides  a model produces, and code rechecks
With         VC-02  Invented provenance
             no-new-facts  '{match}' is not in the original
On a miss    each plane covers for the other
Tiers        lite: code only
             standard: code + review
             max: code + review ×3
Written at   source/ledger.yaml:7:3
""")


def test_a_row_loses_the_card_behind_it_there(links):
    assert "lite: code only\n             standard: code\n" in links("J-01")


def test_a_check_needs_no_source(ledger):
    result = ledger("explain", "orphan-rule", "--format", "json")
    assert (result.code, result.json["kind"]) == (0, "check")


def test_an_unknown_id_gets_the_nearest(links, ledger):
    assert ledger("explain", "no-gsuh")[::2] == snapshot(
        (
            2,
            """\
error: `no-gsuh` is not a check, and source does not define it
  help: did you mean `no-gush`?
""",
        )
    )


@pytest.mark.parametrize("kind", kind_names())
def test_a_kind_of_rule_is_explained_with_no_source(ledger, kind):
    assert ledger("explain", kind).out.startswith(f"kind: {kind}\n")


def test_a_kind_gives_its_own_keys_with_their_values(ledger):
    keys = ledger("explain", "Preserve", "--format", "json").json["keys"]
    assert list(keys) == ["what"]
    assert "Any of: images, links, code, headings, numbers" in keys["what"]


def test_a_rule_that_is_named_like_a_kind_comes_first(ledger):
    write(
        "source", {name: text.replace("no-new-facts", "new-facts") for name, text in FAMILY.items()}
    )
    assert "Written at" in ledger("explain", "new-facts").out


HOUSE = "rules:\n  no-pie: {kind: wordlist, message: Serve cake, terms: [pie]}\n"


@pytest.mark.parametrize(
    ("settings", "flags"), [('rules = "house.yaml"', []), ("", ["--rules", "house.yaml"])]
)
def test_a_rule_outside_any_source_is_explained(ledger, settings, flags):
    write(".", {"house.yaml": HOUSE, "ledger.toml": settings})
    said = ledger("explain", "no-pie", *flags).out
    assert "Serve cake" in said
    assert "Written at   house.yaml:2:3" in said
    assert "did you mean `no-pie`?" in ledger("explain", "no-pei", *flags).err


def test_a_broken_file_of_rules_is_named_as_the_cause(ledger):
    write(".", {"house.yaml": HOUSE.replace("terms", "trems")})
    result = ledger("explain", "no-pie", "--rules", "house.yaml")
    assert (result.code, "house.yaml:2:" in result.err) == (1, True)
