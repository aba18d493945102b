from dataclasses import replace

import pytest

from ledger.engine.review.samples import nearest

SAMPLES = (
    "Our bread rises overnight in 12 baskets.",
    "The trout is fried in butter.",
    "Plums go into the tart whole.",
    "Coffee comes last.",
    "鳟鱼用黄油煎。",
)


@pytest.fixture
def menu(agent):
    tone, truth = agent.menu.cards
    return replace(agent.menu, cards=(replace(tone, lens="voice"), truth), samples=SAMPLES)


def test_the_nearest_few_come_first_and_in_the_page_s_language():
    chosen = nearest(SAMPLES, "Fried trout with butter, then a tart.").split("\n\n---\n\n")
    assert (chosen[:2], len(chosen)) == ([SAMPLES[1], SAMPLES[2]], 3)
    assert nearest(SAMPLES, "今天有汤。") == SAMPLES[4]


def test_a_page_is_not_shown_its_own_words():
    assert "trout" not in nearest(SAMPLES, "# Fish\n\nThe trout is fried\nin butter.")


def test_only_the_voice_reviewer_reads_samples(agent, menu):
    agent.start(contract=menu)
    voice, truth = agent.briefs.values()
    assert ("fried in butter" in voice, "fried in butter" in truth) == (True, False)


def test_a_writer_is_shown_samples_and_may_take_no_fact_from_them(agent, menu):
    agent.start(draft="Bread rises in 12 baskets.\n", original="Bread rises.\n", contract=menu)
    assert "12 baskets" in agent.gate("show", "samples", "--near", "original.md").out
    assert list(agent.standing.values()) == ["12"]
