"""What a person upholds can be cut, and nothing else passes on the strength of it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from ledger.engine.base.contract import Contract, Rule
from ledger.engine.base.wire import from_json
from tests.engine.review.conftest import MENU
from tests.support import ROOT, write

FACE, SOUP = "![Mrs Lee](face.png)", "![Soup](soup.png)"
PAGE = f"Leek soup, made with cream.\n\n{FACE} {SOUP}\n"
IMAGES = {"patterns": [r"!\[[^]]*\]\(face[^)]*\)"]}
PRIVACY = Rule("privacy", "regex", "Private?", "ask", scope="raw", options=IMAGES)
LINKS = Rule("keep-links", "preserve", "Lost {match}", options={"what": ["links"]})
LENGTH = Rule("keep-length", "length", "{match}", options={"tolerance": 0.1})


def menu(*rules):
    return replace(MENU, rules=(*(rule for rule in MENU.rules if rule.id != "guest"), *rules))


@pytest.mark.parametrize("role", ["writer", "composer"])
def test_an_upheld_image_can_be_removed_and_its_neighbour_cannot(agent, role):
    agent.start(role, "lite", PAGE, contract=menu(PRIVACY))
    agent.review("decide", "F-1", "uphold")
    assert "Lost soup.png" in agent.repair((f"{FACE} {SOUP}", "")).err
    assert agent.repair((f"{FACE} ", "")).json["state"] == "done"
    assert agent.repair(("Leek", "A leek")).json["state"] == "done"
    assert agent.finish().json["verdict"] == "passed"


def test_a_checker_repairs_a_copy_by_the_rulings_of_its_run(agent):
    agent.start("checker", "lite", PAGE, contract=menu(PRIVACY))
    on = ("--run", "my run", "--out", "copy.md")
    assert "Lost face.png" in agent.repair((FACE, ""), on=on).err
    agent.review("decide", "F-1", "uphold")
    assert agent.repair((FACE, ""), on=on).code == 0
    assert "face" not in Path("copy.md").read_text()


def test_an_upheld_passage_takes_its_link_and_its_length_along_and_no_more(agent):
    secret = "See [the supplier's price list](https://example.com/prices)"
    page = f"Leek soup, made with cream.\n\n{secret}\n"
    agent.start("writer", "standard", page, contract=menu(LINKS, LENGTH))
    agent.answer(("VC-02", "See the supplier's price list", "plausible"))
    agent.review("decide", "F-1", "uphold")
    assert "keep-length" in agent.repair((secret, ""), (", made with cream", "")).err
    assert agent.repair((secret, "")).code == 0
    agent.answer()
    result = agent.finish().json
    assert result["ok"]
    assert "allowed to break: keep-length, keep-links." in " ".join(result["notes"])


@pytest.mark.parametrize("nothing", ["", "\u200b", "<!-- gone -->"])
def test_no_repair_leaves_the_draft_empty(agent, nothing):
    agent.start("writer", "lite", "Heavenly.\n", original="Soup.\n")
    assert "would leave the text empty" in agent.repair(("Heavenly.", nothing)).err


def test_dismissing_one_finding_leaves_those_past_the_cap(agent):
    gush = MENU.rules[0]
    rules = (replace(gush, options={**gush.options, "max_findings": 1}),)
    agent.start(
        "writer", "lite", "Heavenly soup. Divine tart.\n", contract=replace(MENU, rules=rules)
    )
    agent.review("decide", "F-1", "dismiss")
    assert agent.standing == {"F-2": "Divine"}


def test_a_dismissal_does_not_pass_to_another_fault_in_the_same_place(agent):
    needs = Rule("needs", "require", "Incomplete", options={"patterns": ["price", "allergens"]})
    agent.start("writer", "lite", "Soup.\n\nThe price.\n", contract=menu(needs))
    agent.review("decide", "F-1", "dismiss")
    assert agent.repair(("price", "allergens")).json["state"] == "repair"


def test_a_rewrite_gets_the_rules_for_the_folder_of_its_original(agent):
    agent.install(contract=replace(MENU, rules=(replace(MENU.rules[0], files=("docs/**",)),)))
    write(".", {"draft.md": "Heavenly soup.\n", "docs/soup.md": "Soup.\n"})
    agent.review("start", "draft.md", "--original", "docs/soup.md")
    assert agent.standing == {"F-1": "Heavenly"}


def test_a_stored_run_keeps_what_a_ruling_excused(agent):
    stored = ROOT / "tests/formats/1/review-with-excused"
    agent.install(contract=from_json(Contract, json.loads((stored / "contract.json").read_bytes())))
    write("my run", {"run.json": (stored / "run.json").read_bytes()})
    result = agent.finish().json
    assert result["ok"]
    assert "allowed to break: keep-length, keep-links." in " ".join(result["notes"])
