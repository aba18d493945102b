"""A finding that measures something is known again after a repair changes the measure."""

from dataclasses import replace

from ledger.engine.base.contract import Rule


def test_a_text_that_is_shorter_but_still_too_long_is_the_same_finding(agent):
    limit = {"count": "words", "per": "document", "max": 3}
    menu = replace(agent.menu, rules=(Rule("brief", "limit", "{count} words", options=limit),))
    agent.start(tier="lite", draft="Leek soup with bread and salt.\n", contract=menu)
    assert agent.repair(("Leek soup", "Soup")).code == 0
    assert list(agent.standing) == ["F-1"]


def test_shortening_one_sentence_does_not_excuse_lengthening_another(agent):
    more = "and bread " * 8
    agent.start(tier="lite", draft=f"Soup {more}too.\n\nTart.\n")
    assert agent.repair((f"Soup {more}too.", "Soup."), ("Tart.", f"Tart {more}and jam.")).code == 1
