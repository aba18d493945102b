from dataclasses import replace

import pytest

from ledger.engine.base.contract import Example, Judgment
from ledger.engine.review.language import language_of


@pytest.fixture
def menu(agent):
    tone, truth = agent.menu.cards
    tone = replace(tone, bad=(Example("A dreamy pie."), Example("绝妙的汤。")))
    adds = (Example("Wild cod.", original="Cod."),)
    truth = replace(truth, criterion="It adds to the original.", bad=adds, backstops=("asks",))
    rows = (Judgment("J-01", "Gushing", "D", ("no-very",), ("VC-01",)),)
    return replace(agent.menu, cards=(tone, truth), judgments=rows)


def test_a_brief_holds_only_the_original_and_the_evidence_that_its_cards_use(agent, menu):
    agent.start(draft="Hungry? A very fine soup.\n", original="Leek broth.", contract=menu)
    tone, truth = agent.briefs.values()
    marks = ("Leek broth", "asks:", "no-very:")
    assert [mark in tone for mark in marks] == [False, False, True]
    assert [mark in truth for mark in marks] == [True, True, False]


@pytest.mark.parametrize(
    ("draft", "english", "chinese"),
    [("Soup.", True, False), ("今天有汤。", False, True), ("We call this soup 汤.", True, True)],
)
def test_examples_are_those_in_the_languages_of_the_text(agent, menu, draft, english, chinese):
    agent.start("checker", draft=draft, contract=menu)
    brief = agent.briefs["r1-1-tone"]
    assert ("dreamy" in brief, "绝妙" in brief) == (english, chinese)
    assert "The tart has plums" in brief


def test_a_lens_that_only_compares_gets_no_brief_without_an_original(agent, menu):
    agent.start("checker", contract=menu)
    assert list(agent.briefs) == ["r1-1-tone"]
    agent.answer()
    result = agent.finish().json
    assert result["unexamined"] == ["VC-02"]
    assert "for lack of an original: VC-02" in result["notes"][0]


def test_context_is_something_to_compare_with(agent, menu):
    agent.start("checker", "standard", "Soup.", "--context", "original.md", contract=menu)
    assert len(agent.briefs) == 2


def test_a_run_in_which_no_lens_has_work_ends_and_says_why(agent, menu):
    agent.start("checker", contract=replace(menu, cards=menu.cards[1:]))
    assert agent.at == ("done", 0)
    assert "because it has no original" in agent.finish().json["notes"][0]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("", "en"),
        ("Pick 简体中文 in the menu at the top.", "en"),
        ("请运行 `npm run build and test it all`，见[文档](a/b/c/d/e/f/g/h.md)。", "zh"),
        ("設定画面を開いてください。", "en"),
    ],
)
def test_a_texts_language_is_that_of_its_prose(text, language):
    assert language_of(text) == language
