from pathlib import Path

import pytest

from tests.learning.samples import UNLIKE, made
from tests.support import FAMILY, write

HASH = ("We serve heavenly hash.", "Heavenly hash is sold by the scoop.", "Ask for heavenly hash.")
APART = ("Heavenly soup.", "A heavenly tart.", "The pie is heavenly.")
PLAN = "kind: calibration\ncases: 4\nthresholds: {p0_recall: 1, alignment: 0.8, false_hits: 0.1}\n"


@pytest.mark.parametrize("matcher", ["wordlist\n    terms", "regex\n    patterns"])
def test_a_phrase_that_people_keep_dismissing_becomes_an_exception(team, matcher):
    rules = FAMILY["rules.yaml"].replace("    terms: [mouth-watering, heavenly]\n", "")
    team.source(rules_yaml=rules.replace("wordlist", f"{matcher}: [heavenly]"))
    team.pages(*HASH)
    team.dismiss()
    lessons = team.learn()
    assert made(lessons) == [("no-gush", "exception", "heavenly hash")]
    assert lessons["proposals"][0]["spared"] == 3
    team.apply()
    assert (team.check("More heavenly hash."), team.check(APART[0])) == ([], [("no-gush", "error")])


def test_an_exception_excuses_nothing_that_stood(team):
    team.pages(*HASH)
    team.dismiss()
    write("docs", {"new.md": "Our soup is a heavenly hash of leeks.\n"})
    team.review(more=["--baseline", "known.json"])
    [proposal] = team.learn()["proposals"]
    assert (proposal["change"], proposal["note"]) == (
        "level",
        "it also lowers 1 finding that stood",
    )


def test_a_rule_that_is_dismissed_in_any_words_is_lowered_with_its_pinned_level(team):
    pinned = "      level: error\n      bad: [A heavenly"
    team.source(rules_yaml=FAMILY["rules.yaml"].replace("      bad: [A heavenly", pinned))
    team.pages(*APART)
    team.dismiss()
    assert made(team.learn()) == [("no-gush", "level", "warning")]
    team.apply()
    assert team.check(APART[0]) == [("no-gush", "warning")]


def test_a_rule_that_often_stands_keeps_its_level(team):
    team.pages(*APART)
    team.dismiss()
    write("docs", {"new.md": "Mouth-watering leeks, mouth-watering plums.\n"})
    team.review(more=["--baseline", "known.json"])
    lessons = team.learn()
    assert (made(lessons), [need["needed"] for need in lessons["needs"]]) == ([], [1])


def test_comments_in_pages_dismiss_a_rule_too(team):
    write(".", {"ledger.toml": "waivers = true\n"})
    team.pages(*(f"<!-- ledger: ignore[no-gush] a dish's name -->\n{text}" for text in HASH))
    assert [each["by"] for each in team.review().json["dismissed"]] == ["comment"] * 3
    assert made(team.learn()) == [("no-gush", "exception", "heavenly hash")]


@pytest.mark.parametrize("pages", [HASH, APART])
@pytest.mark.parametrize("cited", ["`no-gush`", "J-03"])
def test_a_backstop_of_a_p0_card_is_named_and_left_as_it_is(team, pages, cited):
    voice = FAMILY["voice.md"].replace("Severity: P1", "Severity: P0")
    team.source(voice_md=voice.replace("`no-gush`", cited))
    team.pages(*pages)
    team.dismiss()
    assert "would loosen a backstop of the P0 card `VC-01`" in team.learn(form="text")
    assert not Path("a.patch").exists()


def test_an_exception_does_not_reach_another_rule_through_an_alias(team):
    rules = FAMILY["rules.yaml"].replace(
        "heavenly]\n", "heavenly]\n    except: &names [Heavenly Inn]\n"
    )
    other = "  no-divine: {kind: wordlist, message: No, terms: [divine], except: *names}\n"
    team.source(rules_yaml=rules + other)
    team.pages(*HASH)
    team.dismiss()
    [withheld] = team.learn()["withheld"]
    assert "would also change `no-divine`" in withheld["reason"]


def test_what_people_keep_dismissing_of_a_card_becomes_its_good_example(team):
    team.pages(*UNLIKE)
    team.dismiss(*UNLIKE)
    assert made(team.learn()) == [("VC-01", "good-example", UNLIKE[1])]
    team.apply()
    assert f"rye.\n- Good: {UNLIKE[1]}\n\n" in Path("source/voice.md").read_text()


def test_a_p0_card_gets_no_good_example(team):
    team.source(voice_md=FAMILY["voice.md"].replace("Severity: P1", "Severity: P0"))
    team.pages(*UNLIKE)
    team.dismiss(*UNLIKE)
    lessons = team.learn()
    assert (made(lessons), "P0" in lessons["withheld"][0]["reason"]) == ([], True)


def test_findings_with_no_common_wording_give_the_card_an_example(team):
    team.confirm(*UNLIKE)
    assert made(team.learn()) == [("VC-01", "bad-example", UNLIKE[1])]
    team.apply()


def test_an_approved_sentence_is_no_bad_example(team):
    team.confirm(*UNLIKE)
    team.pages(*UNLIKE[1:], folder="good")
    assert made(team.learn("run", "--approved", "good")) == [("VC-01", "bad-example", UNLIKE[0])]


def test_with_a_plan_they_become_a_calibration_case(team, ledger):
    team.source(plan_yaml=PLAN)
    team.confirm(*UNLIKE)
    assert made(team.learn()) == [("VC-01", "calibration-case", UNLIKE[1])]
    team.apply()
    assert ledger("eval", "register", "source/plan.yaml").code == 0
    assert Path("source/plan.yaml").read_text() == (
        f"{PLAN}own_cases:\n  - text: {UNLIKE[1]}\n    card: VC-01\n"
    )


def test_one_term_that_never_stands_is_excused_and_its_rule_keeps_its_level(team):
    team.pages(*(text.lower().replace("heavenly", "mouth-watering") for text in APART))
    team.dismiss()
    assert made(team.learn()) == [("no-gush", "exception", "mouth-watering")]
    team.apply()
    assert team.check(APART[0]) == [("no-gush", "error")]


def test_a_question_in_the_row_that_backs_a_p0_card_is_not_loosened(team):
    ask = "  guest: {kind: wordlist, level: ask, message: A name, terms: [Mrs], examples: {bad: [Mrs]}}\n"
    team.source(
        rules_yaml=FAMILY["rules.yaml"] + ask,
        ledger_yaml=FAMILY["ledger.yaml"] + "    artifact: [guest]\n",
        voice_md=FAMILY["voice.md"].replace("`no-new-facts`", "J-03"),
    )
    team.pages(*(text.lower().replace("heavenly", "Mrs") for text in HASH))
    team.dismiss()
    assert "P0 card `VC-02`" in team.learn()["withheld"][0]["reason"]


def test_a_rule_of_an_included_folder_is_left_to_its_owners(team):
    write("common", {"rules.yaml": FAMILY["rules.yaml"]})
    Path("source/rules.yaml").unlink()
    team.source(family_yaml=FAMILY["family.yaml"] + "include: [../common]\n")
    team.pages(*HASH)
    team.dismiss()
    assert "other families may share" in team.learn()["withheld"][0]["reason"]
