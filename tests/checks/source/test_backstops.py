import pytest
from inline_snapshot import snapshot

from ledger.checks.source.backstops import false_backstop, missing_d_backstop, missing_l_backstop
from tests.sources import lint


def row(keys):
    return f"  J-04: {{judgment: Order, {keys}}}\n"


def test_a_person_is_no_backstop_for_a_word_list():
    assert lint(missing_l_backstop, ledger=("[VC-01]", "[J-03]")) == snapshot("""\
ledger.yaml:2:3 missing-l-backstop: nothing catches the wording that `no-gush` misses
  help: name a card as the `backstop` of J-01; if the list is complete, say so: `# ledger: ignore[missing-l-backstop] reason`
""")


@pytest.mark.parametrize(
    "keys",
    [
        "owner: D, artifact: no-new-facts",
        "owner: H, artifact: no-gush",
        "owner: D->L, artifact: [no-gush, VC-01]",
    ],
)
def test_other_kinds_h_rows_and_rows_with_a_card_need_no_l_backstop(keys):
    assert lint(missing_l_backstop, ledger=row(keys)) == ""


def test_a_card_and_an_l_row_with_no_card_each_need_a_rule_or_a_person():
    guide = row("owner: L, artifact: references/courses.md, backstop: J-01")
    assert lint(missing_d_backstop, voice=("`no-gush`", "VC-02"), ledger=guide) == snapshot("""\
ledger.yaml:14:3 missing-d-backstop: nothing catches a model's mistake in `J-04`
  help: name a rule or an H row as its `backstop`
voice.md:5:4 missing-d-backstop: nothing catches what a reviewer of `VC-01` overlooks
  help: give the card a `Backstop` field that names an H row, or a rule that can fail
""")


@pytest.mark.parametrize(("named", "caught"), [("J-03", True), ("J-01", False), ("none", False)])
def test_only_an_h_row_counts_as_a_person(named, caught):
    assert (lint(missing_d_backstop, voice=("`no-gush`", named)) == "") == caught


def test_an_l_row_with_a_card_leaves_the_backstop_to_the_card():
    assert lint(missing_d_backstop, ledger=row("owner: L, artifact: VC-01")) == ""


def test_a_backstop_that_catches_nothing_is_a_warning_where_no_error_says_so():
    assert lint(false_backstop, ledger=("[VC-01]", "[VC-01, J-02, J-03]")) == snapshot("""\
ledger.yaml:6:23 false-backstop: `J-02` is not a rule, a card or an H row, so it catches nothing
  help: name the rule or the card that does the catching
""")
    assert lint(false_backstop, ledger=("[VC-01]", "[J-02]")) == ""
