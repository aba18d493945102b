import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.contract import Card, Contract, Example, Rule
from ledger.engine.base.errors import Refusal
from ledger.evals.calibration.cases import plant
from ledger.evals.calibration.metrics import prove_scorer

THRESHOLDS = {"p0_recall": 1.0, "alignment": 0.95, "false_hits": 0.1}


def card(number, pairs, rewrites):
    def examples(word):
        return tuple(
            Example(f"{word} {number}x{n} here.", f"Source {number}x{n}." if rewrites else None)
            for n in range(pairs)
        )

    bad, good = examples("Faulty"), examples("Sound")
    return Card(f"VC-{number}", "Title", "Criterion", "P1", "lens", "it", bad=bad, good=good)


def family(*shapes):
    return Contract("menu", "1.0.0", cards=tuple(card(n, *shape) for n, shape in enumerate(shapes)))


families = st.lists(st.tuples(st.integers(1, 3), st.booleans()), min_size=1, max_size=5)
EVEN = family(*[(3, False)] * 3, *[(3, True)] * 3)


@given(families, st.integers(1, 8), st.integers(0, 99))
def test_cases_cover_every_card_show_no_answer_and_prove_the_scorer(shapes, extra, seed):
    contract = family(*shapes)
    cases = plant(contract, len(shapes) + extra, seed)
    assert len(cases) == len(shapes) + extra
    assert {case.card for case in cases} == {*contract.cards, None}
    for case in cases:
        cards = re.split("## Original|## Text under review", case.brief(contract))[0]
        assert not [pair for pair in re.findall(r" \dx\d", case.text) if pair in cards]
        assert case.text.count("Faulty") == bool(case.card)
    prove_scorer(cases, contract, THRESHOLDS)


def test_the_seed_alone_decides_the_cases():
    assert plant(EVEN, 20, 1) == plant(EVEN, 20, 1) != plant(EVEN, 20, 2)


def test_clean_and_faulty_briefs_take_the_same_shapes():
    shapes = {True: set(), False: set()}
    for case in plant(EVEN, 40, 1):
        lines = tuple(section.count("\n") for section in case.brief(EVEN).split("\n### "))
        shapes[bool(case.card)].add((len(case.passages), bool(case.original)))
        assert len({lines[1], lines[2], lines[3]}) == len({lines[4], lines[5]}) == 1
    assert shapes[True] == shapes[False] == {(3, True), (3, False)}


def test_every_bad_example_is_planted_before_any_is_repeated():
    assert len({case.subject for case in plant(EVEN, 26, 1) if case.card}) == 18


def test_a_card_about_openings_is_tested_at_the_opening():
    opener = replace(EVEN.cards[0], backstops=("opener",))
    rule = Rule("opener", "regex", "Opens badly", scope="opening")
    contract = replace(EVEN, rules=(rule,), cards=(opener, *EVEN.cards[1:]))
    assert {c.fault.extent[0] for c in plant(contract, 60, 1) if c.card == opener} == {0}


@pytest.mark.parametrize(
    ("contract", "message"),
    [(family(), "no cards"), (family((0, False)), "needs a bad"), (EVEN, "cannot cover 6 cards")],
)
def test_cases_that_cannot_cover_the_cards_are_refused(contract, message):
    with pytest.raises(Refusal, match=message):
        plant(contract, 6, 1)
