from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.learning.samples import GUSHING, UNLIKE, made
from tests.reviewing.stand_in import finding
from tests.support import FAMILY, tree, write

TERM = ("VC-01", "term", "taste sensation")


def test_confirmed_wording_is_then_caught_with_no_model_on_a_new_page(team):
    team.confirm(*GUSHING)
    before = tree("source")
    assert made(team.learn()) == [TERM]
    assert (tree("source"), team.check("What a Taste Sensation!")) == (before, [])
    team.apply()
    assert team.check("What a Taste Sensation!") == [("learned-vc-01", "warning")]


def test_the_report_and_the_patch_carry_the_proof(team):
    team.confirm(*GUSHING)
    team.pages("The taste is mild.", folder="good")
    assert team.learn("run", "--approved", "good", form="text") == snapshot("""\
rule or card  fired  stood  dismissed
VC-01             3      3          0
Never fired: no-gush
Never applied: no-new-facts, VC-02

VC-01: warn of 'taste sensation', in the rule `learned-vc-01`
  evidence: confirmed 3 times on 3 pages
    docs/1.md:3: The soup is a taste sensation.
    docs/2.md:3: A taste sensation awaits in this tart.
    docs/3.md:3: Try our taste sensation of a pie.
  would have caught: 3 findings, with no model
  false alarms: 0

1 proposal from 1 result, tried on 1 approved page.
Nothing was changed. Read the patch, then: git apply a.patch
""")
    assert Path("a.patch").read_text().rpartition("# written")[0] == snapshot("""\
# VC-01: warn of 'taste sensation', in the rule `learned-vc-01`
#   evidence: confirmed 3 times on 3 pages
#     docs/1.md:3: The soup is a taste sensation.
#     docs/2.md:3: A taste sensation awaits in this tart.
#     docs/3.md:3: Try our taste sensation of a pie.
#   would have caught: 3 findings, with no model
#   false alarms: 0
--- a/source/ledger.yaml
+++ b/source/ledger.yaml
@@ -2,7 +2,7 @@
   J-01:
     judgment: Gushing
     owner: D
-    artifact: [no-gush]
+    artifact: [no-gush, learned-vc-01]
     backstop: [VC-01]
   J-02:
     judgment: Whether the draft adds a claim
--- a/source/rules.yaml
+++ b/source/rules.yaml
@@ -13,3 +13,12 @@
     examples:
       bad: [{original: Aged cheese., draft: Cheese aged 18 months.}]
       good: [{original: Serves 2., draft: Enough for 2.}]
+  learned-vc-01:
+    kind: wordlist
+    level: warning
+    message: "'{match}' is wording that reviewers keep reporting: Gushing in new words"
+    terms:
+      - taste sensation
+    examples:
+      bad:
+        - The soup is a taste sensation.
--- a/source/voice.md
+++ b/source/voice.md
@@ -8,7 +8,7 @@
 \n\
 - Severity: P1
 - Lens: tone
-- Backstop: `no-gush`
+- Backstop: `no-gush`, `learned-vc-01`
 - Output: the praise, quoted
 - Bad: This tart will change your life.
 - Good: The tart has plums and almonds.
""")


def test_false_alarms_are_null_without_approved_pages(team):
    team.confirm(*GUSHING)
    [proposal] = team.learn()["proposals"]
    assert [proposal[key] for key in ("evidence", "caught", "false_alarms")] == [3, 3, None]


def test_a_term_that_fires_on_an_approved_page_is_not_proposed(team):
    team.confirm(*GUSHING)
    team.pages("Umami is a *taste\nsensation*.", folder="good")
    lessons = team.learn("run", "--approved", "good")
    assert (made(lessons), made(lessons, "withheld")) == ([], [TERM])
    assert (
        lessons["withheld"][0]["reason"] == "1 false alarm on approved pages, as at good/1.md:3:13"
    )
    assert not Path("a.patch").exists()


def test_wording_that_reviewers_often_let_pass_is_not_proposed(team):
    team.pages(*GUSHING, "Umami is one taste sensation.", "Sour is another taste sensation.")
    team.review(*GUSHING)
    assert [p["reason"] for p in team.learn()["withheld"]] == [
        "reviewers let it pass on 2 other pages"
    ]


def test_wording_that_a_good_example_has_is_not_proposed(team):
    team.confirm("Soup with plums galore.", "Plums, divine.", "Such plums.")
    assert made(team.learn()) == []


def test_wording_that_a_rule_reports_already_is_not_learned_again(team):
    team.confirm("A heavenly soup.", "The tart, heavenly.", "Heavenly pies.")
    assert made(team.learn()) == []


def test_questions_are_no_evidence(team):
    team.confirm(*GUSHING, verdict="plausible")
    assert made(team.learn()) == []


def test_a_card_that_compares_with_an_original_gets_no_term(team):
    team.pages(*GUSHING)
    team.pages("Soup.", "Tart.", "Pie.", folder="old")
    assert (
        len(team.review(*GUSHING, card="VC-02", more=["--original", "old"]).json["findings"]) == 3
    )
    assert made(team.learn()) == []


@pytest.mark.parametrize(
    ("pages", "summary"),
    [
        (GUSHING[:2], "'taste sensation' was confirmed 2 times on 2 pages; it needs 1 more"),
        (
            ["\n\n".join(GUSHING)],
            "'taste sensation' was confirmed 3 times on 1 page; it needs 1 more, on another page",
        ),
    ],
)
def test_too_little_evidence_says_how_much_more_it_needs(team, pages, summary):
    team.pages(*pages)
    team.review(*GUSHING)
    lessons = team.learn()
    assert (made(lessons), [need["summary"] for need in lessons["needs"]]) == ([], [summary])


def test_a_chinese_phrase_is_learned_whole(team):
    team.confirm("这道汤是舌尖上的狂欢。", "舌尖上的狂欢从甜点开始。", "来一场舌尖上的狂欢吧。")
    assert made(team.learn()) == [("VC-01", "term", "舌尖上的狂欢")]
    team.apply()
    assert team.check("又是舌尖上的狂欢。") == [("learned-vc-01", "warning")]


@pytest.mark.parametrize(("level", "home"), [("warning", ""), ("error", "-2")])
def test_a_later_term_joins_the_rule_while_that_is_a_warning(team, level, home):
    team.confirm(*GUSHING)
    team.learn()
    team.apply()
    rules = Path("source/rules.yaml")
    rules.write_text(rules.read_text().replace("level: warning", f"level: {level}"))
    team.confirm(*(text.replace("taste sensation", "flavour bomb") for text in GUSHING))
    team.learn()
    team.apply()
    assert team.check("A flavour bomb.") == [(f"learned-vc-01{home}", "warning")]


def test_a_card_with_no_list_before_it_gets_a_row_and_a_source_with_no_rules_a_file(team):
    Path("source/rules.yaml").unlink()
    team.source(
        voice_md=FAMILY["voice.md"].partition("## VC-02")[0].replace("`no-gush`", "J-7"),
        tiers_yaml=FAMILY["tiers.yaml"].replace("  truth:", "  # truth:"),
        ledger_yaml="judgments:\n  J-1: {judgment: Gush, owner: L, artifact: VC-01}\n"
        "  J-7: {judgment: Doubts, owner: H}",
    )
    write("source", {"blocks/facts.md": "Keep the facts.\n"})
    team.confirm(*GUSHING)
    assert made(team.learn()) == [TERM]
    team.apply()
    assert "  J-8:\n" in Path("source/ledger.yaml").read_text()


def test_a_term_keeps_to_the_roles_and_files_of_its_card(team):
    card = "- Lens: tone\n- Files: *.py\n"
    team.source(voice_md=FAMILY["voice.md"].replace("- Lens: tone\n", card))
    team.source(family_yaml=FAMILY["family.yaml"] + "lint: {missing-l-backstop: off}\n")
    write(
        "docs",
        {f"{n}.py": f"def f():\n\n    x = 1  # {s}\n".encode() for n, s in enumerate(GUSHING)},
    )
    team.review(*GUSHING)
    assert made(team.learn()) == [TERM]
    write("good", {"a.py": b"\n\n    y = 2  # taste sensation\n"})
    assert team.learn("run", "--approved", "good")["withheld"][0]["false_alarms"] == 1


def test_only_the_words_that_a_reviewer_singles_out_can_be_terms(team):
    team.pages(*(f"Our daily soup is {word}." for word in ("divine", "epic", "unreal")))
    team.model.faults = [
        finding("VC-01", f"Our daily soup is {word}.", reason=f"It's “{word}” that rates it.")
        for word in ("divine", "epic", "unreal")
    ]
    team.ledger("review", "docs", "--model", "command:stand-in", "--run", "run")
    assert [change for _, change, _ in made(team.learn())] == ["bad-example"]


def test_wording_that_is_filed_under_two_cards_goes_to_the_commoner(team):
    first = FAMILY["voice.md"].partition("## VC-02")[0]
    team.source(voice_md=FAMILY["voice.md"] + "\n## VC-03" + first.partition("## VC-01")[2])
    team.pages(*GUSHING)
    team.model.faults = [*map(finding, ("VC-01", "VC-03", "VC-03"), GUSHING)]
    team.ledger("review", "docs", "--model", "command:stand-in", "--run", "run")
    assert made(team.learn()) == [("VC-03", "term", "taste sensation")]


def test_a_calibrated_card_is_left_as_it_is(team, monkeypatch):
    monkeypatch.setattr("ledger.learning.study.calibration_state", lambda *_: "calibrated")
    team.confirm(*GUSHING, *UNLIKE)
    lessons = team.learn()
    assert (made(lessons), "stale" in lessons["withheld"][0]["reason"]) == ([TERM], True)
    assert "voice.md" not in Path("a.patch").read_text()


def test_wording_that_a_person_dismissed_once_is_not_proposed(team):
    write("docs", {"umami.md": "Umami is the fifth taste sensation.\n"})
    team.dismiss("fifth taste sensation", run="first")
    Path("docs/umami.md").unlink()
    team.confirm(*GUSHING)
    [withheld] = team.learn("first", "run")["withheld"]
    assert withheld["reason"] == "a person dismissed it at docs/umami.md:1"


def test_an_everyday_word_that_stands_in_the_quotes_is_not_even_listed(team):
    faults = ("Our soup sings.", "Angels made the soup.", "Soup of pure joy.")
    team.pages(*faults, *["Leek soup."] * 4)
    team.review(*faults)
    lessons = team.learn()
    assert ([change for _, change, _ in made(lessons)], lessons["withheld"]) == (
        ["bad-example"],
        [],
    )


def test_the_name_of_what_is_praised_is_no_term(team):
    team.confirm(*(f"SoupSpot is {word}." for word in ("epic", "unreal", "sublime")))
    assert "term" not in [change for _, change, _ in made(team.learn())]
