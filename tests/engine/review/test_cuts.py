from dataclasses import replace

import pytest

from ledger.engine.base.contract import Example, Rule

CUT = Rule("cut", "preserve", "Cut", "evidence", options={"what": ["passages"]})
SHORTER = Rule("shorter", "length", "{match}", "warning", options={"direction": "shorter"})
DRAFT, NUTS = "Leek soup, made with cream.\n", "Ask the waiter about traces of nuts."


@pytest.fixture
def menu(agent):
    tone, truth = agent.menu.cards
    tone = replace(tone, bad=(Example("A dreamy pie."),), backstops=("no-very",))
    truth = replace(truth, bad=(Example("Wild cod.", original="Cod."),), backstops=("cut",))
    return replace(agent.menu, rules=(*agent.menu.rules, CUT, SHORTER), cards=(tone, truth))


def test_a_much_shorter_draft_goes_to_the_reviewer_who_compares_with_what_was_cut(agent, menu):
    agent.start(draft=DRAFT, original=f"{DRAFT}\n{NUTS}\n", contract=menu)
    tone, truth = agent.briefs.values()
    assert (f"cut: {NUTS}" in tone, f"cut: {NUTS}" in truth) == (False, True)


def test_with_no_reviewer_it_passes_with_a_warning(agent, menu):
    agent.start("writer", "lite", DRAFT, original=f"{DRAFT}\n{NUTS}\n", contract=menu)
    result = agent.finish().json
    assert (result["ok"], [f["level"] for f in result["findings"]]) == (True, ["warning"])


@pytest.mark.parametrize(("role", "level"), [("writer", "evidence"), ("checker", "warning")])
def test_a_warning_that_no_score_counts_is_a_lead(agent, menu, role, level):
    agent.start(role, draft="Very good soup.\n", contract=menu)
    assert f"{level}, no-very" in agent.briefs["r1-1-tone"]


def test_an_upheld_question_about_images_lets_any_of_them_go(agent):
    page, face = "Soup.\n\n![Soup](soup.png) ![Mrs Lee](face.png)\n", " ![Mrs Lee](face.png)"
    rules = (*agent.menu.rules, Rule("privacy", "images", "Private?", "ask"))
    rules = tuple(rule for rule in rules if rule.id != "guest")
    agent.start("composer", "lite", page, contract=replace(agent.menu, rules=rules))
    assert list(agent.standing) == ["F-1"]
    agent.review("decide", "F-1", "uphold")
    assert agent.repair((face, "")).code == 0
