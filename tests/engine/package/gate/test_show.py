import pytest
from inline_snapshot import snapshot

from ledger.engine.package.gate import main


@pytest.fixture
def show(built, capsys):
    def run(*what):
        code = main(["show", *what], built / "menu-checker-lite", built / "menu-writer-max")
        return f"{code}\n" + "".join(capsys.readouterr())

    return run


def test_alone_it_lists_everything_that_it_can_show(show):
    assert show() == snapshot("""\
0
owners                 Who decides what
voice                  The voice guide
references/courses.md  A guide
J-01                   Gushing
J-02                   Whether the draft adds a claim
J-03                   Doubtful findings
VC-01                  Gushing in new words
VC-02                  Invented provenance
no-gush                '{match}' gushes
no-new-facts           '{match}' is not in the original
""")


def test_it_shows_rows_cards_rules_and_guides_in_any_letter_case(show):
    assert show("j-02", "vc-02", "no-gush", "courses.md", "Voice") == snapshot("""\
0
J-02 Whether the draft adds a claim
- Owner: L->D (a model produces, and code rechecks)
- Artifact: VC-02, no-new-facts

VC-02 Invented provenance
The draft says where or how something was made, and the original does not.
- Severity: P0
- Lens: truth
- Backstop: no-new-facts
- Output: the claim, quoted
- Bad: Wild river trout with butter. (from: Trout with butter.)
- Bad: Eggs from our own hens on toast. (from: Eggs on toast.)
- Good: Buttered trout. (from: Trout with butter.)
- Good: Toast with eggs. (from: Eggs on toast.)

no-gush: '{match}' gushes
- Kind: wordlist
- Level: error
- Terms: mouth-watering, heavenly
- Bad: A heavenly soup.
- Good: A leek soup.

# Courses

Starters come first.

# Voice

Name the dish, then what is in it.
""")


def test_it_reads_nothing_outside_the_contract(show):
    assert show("../SKILL.md").startswith(
        "2\nerror: this skill has no rule, card, judgment or guide called `../SKILL.md`"
    )


def test_a_typo_gets_the_nearest_id(show):
    assert show("no-gsuh") == snapshot("""\
2
error: this skill has no rule, card, judgment or guide called `no-gsuh`
  help: did you mean `no-gush`?
""")
