from dataclasses import replace
from pathlib import Path

import pytest

from ledger.engine.base.contract import Role, Rule
from tests.support import tree, write

PAGE = "A heavenly soup.\n\n![Soup](soup.png)\n"
HARMS = {
    "no-new-facts": ("heavenly", "40 cent"),
    "keep-images": ("![Soup](soup.png)", ""),
    "no-gush": ("heavenly", "divine"),
}
COPY = ("--file", "page.md", "--out", "copy.md")


@pytest.mark.parametrize("role", ["writer", "composer"])
@pytest.mark.parametrize("rule", HARMS)
def test_a_repair_may_not_add_a_fact_lose_an_image_or_bring_an_error(agent, role, rule):
    agent.start(role, "lite", PAGE)
    before = tree("my run")
    result = agent.repair(HARMS[rule])
    assert (result.code, rule in result.err, tree("my run")) == (1, True, before)


@pytest.mark.parametrize("rule", HARMS)
def test_the_same_holds_for_a_repair_to_a_copy(agent, rule):
    agent.install("checker")
    write(".", {"page.md": PAGE})
    result = agent.repair(HARMS[rule], on=COPY)
    assert (result.code, rule in result.err, Path("copy.md").exists()) == (1, True, False)


def test_a_repair_to_a_copy_keeps_other_errors_and_overwrites_nothing(agent):
    agent.install("checker")
    write(".", {"page.md": PAGE})
    assert agent.repair(("soup.\n", "broth.\n"), on=COPY).json["errors_left"] == 1
    for out in ("copy.md", "page.md"):
        assert agent.repair(("heavenly", "leek"), on=(*COPY[:3], out)).code == 2
    assert Path("copy.md").read_text() == PAGE.replace("soup.\n", "broth.\n")
    assert Path("page.md").read_text() == PAGE


def test_a_fact_from_the_context_is_not_new(agent):
    write(".", {"notes.md": "It costs 40 cents."})
    agent.start("composer", "lite", PAGE, "--context", "notes.md")
    assert agent.repair(HARMS["no-new-facts"]).json["state"] == "done"


def test_a_lost_image_is_repaired_by_inserting_it(agent):
    [lost] = agent.start(tier="lite", draft="Leek soup.\n", original=PAGE).json["findings"]
    assert (Path(lost["path"]).read_text(), lost["line"]) == (PAGE, 3)
    assert agent.repair(("soup.", f"soup.\n\n{lost['text']}")).json["state"] == "done"


def test_ids_and_rulings_follow_their_findings_through_a_repair(agent):
    agent.start(tier="lite", draft="A heavenly soup.\n\nA heavenly tart.\n\nA heavenly pie.\n")
    agent.review("decide", "F-2", "dismiss")
    findings = agent.repair(("A heavenly soup.\n\n", "")).json["findings"]
    assert [(finding["id"], finding["line"]) for finding in findings] == [("F-3", 3)]


def test_a_sentence_that_is_shorter_but_still_too_long_is_the_same_finding(agent):
    agent.start(tier="lite", draft="Soup " + "and bread " * 8 + "too.\n")
    assert list(agent.standing) == ["F-1"]
    assert agent.repair(("Soup and", "Stew")).code == 0
    assert list(agent.standing) == ["F-1"]


def test_a_rule_that_gives_no_verdict_begins_no_run(agent):
    broken = Rule("spelling", "command", "Misspelt", options={"run": ["no-such-program"]})
    result = agent.start(tier="lite", contract=replace(agent.menu, rules=(broken,)))
    assert (result.code, Path("my run").exists()) == (3, False)


def test_context_alone_holds_a_draft_to_its_facts_but_not_to_its_images(agent):
    write(".", {"notes.md": "It costs 40 cents."})
    status = agent.start("composer", "lite", "Soup, 40 or 50.", "--context", "notes.md").json
    assert (agent.standing, status["unchecked"]) == ({"F-1": "50"}, ["keep-images"])


def test_with_neither_original_nor_context_new_facts_are_unchecked(agent):
    assert "no-new-facts" in agent.start("composer", "lite", "Soup, 50.").json["unchecked"]


def test_a_draft_is_judged_under_the_name_that_is_delivered(agent):
    gush = replace(agent.menu.rules[0], files=("*.txt",))
    roles = (Role("composer", "compose", "menu.txt"),)
    menu = replace(agent.menu, rules=(gush,), roles=roles)
    agent.start("composer", "lite", "Soup <!-- heavenly -->\n", contract=menu)
    assert agent.standing == {"F-1": "heavenly"}
    assert agent.repair(("heavenly", "divine")).code == 1


def test_an_mdx_draft_that_is_delivered_as_markdown_is_still_read_as_mdx(agent):
    agent.install("composer", "lite")
    write(".", {"in.mdx": "import heavenly from 'soup';\n\nA divine soup.\n"})
    agent.review("start", "in.mdx")
    assert agent.repair(("divine", "leek")).json["state"] == "done"
