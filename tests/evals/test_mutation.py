import pytest
from inline_snapshot import snapshot

from tests.support import FAMILY, tree, write

LIMIT = """\
  short:
    kind: limit
    message: Split it
    count: words
    per: sentence
    max: 3
    examples: {bad: [One two three four five.]}
"""


@pytest.fixture
def survivors(ledger):
    def run(*edits, operator):
        files = dict(FAMILY)
        for name, old, new in edits:
            assert old in files[name]
            files[name] = files[name].replace(old, new, 1)
        write("source", files)
        result = ledger("eval", "mutate", "--format", "json").json
        return [survivor for survivor in result["survived"] if survivor["operator"] == operator]

    return run


def test_it_shows_each_survivor_in_the_source_and_changes_nothing(ledger):
    before = tree(write("source", FAMILY))
    code, out, _ = ledger("eval", "mutate")
    assert (code, tree("source")) == (0, before)
    assert out.split("\n\n")[0] == snapshot("""\
source/rules.yaml:5:13: warning[drop-term] no-gush: nothing notices if we drop the term `mouth-watering`
    5 |     terms: [mouth-watering, heavenly]
      |             ^^^^^^^^^^^^^^
  help: add a bad example that holds only this term, such as: mouth-watering\
""")


def test_the_suggested_example_kills_its_mutant(survivors):
    (survivor,) = survivors(operator="drop-term")
    example = ("rules.yaml", "[A heavenly soup.]", f"[A heavenly soup., {survivor['examples'][0]}]")
    assert survivors(example, operator="drop-term") == []


def test_a_limit_needs_an_example_at_its_edge(survivors):
    edits = [
        ("rules.yaml", "rules:\n", "rules:\n" + LIMIT),
        ("ledger.yaml", "[no-gush]", "[no-gush, short]"),
    ]
    (survivor,) = survivors(*edits, operator="loosen-limit")
    edge = ("rules.yaml", "One two three four five.", survivor["examples"][0])
    assert survivors(*edits, edge, operator="loosen-limit") == []


def test_a_pinned_level_cannot_be_lowered(survivors):
    pin = ("rules.yaml", "    examples:\n", "    examples:\n      level: error\n")
    assert [survivor["id"] for survivor in survivors(pin, operator="lower-level")] == [
        "no-new-facts"
    ]


def test_a_long_list_is_one_survivor(survivors):
    terms = ("rules.yaml", "mouth-watering", ", ".join(f"gush{n}x" for n in range(300)))
    assert [survivor["count"] for survivor in survivors(terms, operator="drop-term")] == [300]


def test_a_term_that_another_covers_is_no_mutant(survivors):
    assert survivors(("rules.yaml", "mouth-watering", "heavenly taste"), operator="drop-term") == []


def test_only_a_backstop_that_no_check_needs_survives(survivors):
    spare = ("ledger.yaml", "[VC-01]", "[VC-01, J-03]")
    found = survivors(spare, operator="remove-backstop")
    assert [survivor["changes"] for survivor in found] == [["remove the backstop `J-03`"]]
    assert found[0]["remedy"].startswith("keep this backstop")


def test_it_exits_1_below_the_score_asked_for_and_on_a_red_source(ledger):
    write("source", FAMILY)
    assert ledger("eval", "mutate", "source", "--min-score", "1").code == 1
    write("source", {"ledger.yaml": "judgments: {}"})
    code, out, _ = ledger("eval", "mutate")
    assert (code, "orphan-rule" in out, "Killed" in out) == (1, True, False)


def test_taking_away_the_only_pass_is_noticed(survivors):
    tiers = FAMILY["tiers.yaml"].partition("lenses")[0]
    found = survivors(("tiers.yaml", tiers, "tiers: {only: {passes: 1}}\n"), operator="change-dose")
    assert [survivor["changes"] for survivor in found] == [["change passes from 1 to 2"]]
