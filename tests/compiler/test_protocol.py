import re
from dataclasses import replace
from itertools import pairwise

import pytest

from ledger.compiler.protocol import must_grow, protocol
from ledger.engine.base.contract import Card, Contract, Role, Tier
from ledger.engine.package.gate import main
from tests.support import FAMILY, gate, write

TIERS = (Tier("a", 0), Tier("b", 1), Tier("c", 1, falsify=True), Tier("d", 1), Tier("e", 10))
CARD = Card("VC-01", "Gush", "Rates.", "P1", "tone", "it")
CONTRACT = Contract("menu", "1.0.0", cards=(CARD,), tiers=TIERS)
MODES = pytest.mark.parametrize("mode", ["write", "compose", "check", None])


def rendered(mode, contract=CONTRACT):
    return [protocol(contract, Role("cook", mode, "menu.md"), tier) for tier in TIERS]


@MODES
def test_it_grows_wherever_it_must_and_stays_short(mode):
    sizes = dict(zip(TIERS, map(len, rendered(mode)), strict=True))
    for cheap, dear in pairwise(TIERS):
        assert must_grow(CONTRACT, Role("cook", mode), cheap, dear) == (sizes[cheap] <= sizes[dear])
    assert sizes[TIERS[0]] < sizes[TIERS[1]] < sizes[TIERS[-1]] < 1100


@MODES
def test_a_tier_that_adds_nothing_to_a_role_adds_no_words(mode):
    assert len(set(rendered(mode, replace(CONTRACT, cards=())))) == 1


def test_a_family_without_cards_lints_and_verifies_though_its_cheapest_name_is_longest(ledger):
    rows = """\
        judgments:
          J-01: # ledger: ignore[missing-l-backstop] the list is complete
            {judgment: All, owner: D, artifact: [no-gush, no-new-facts]}
          J-02: {judgment: Doubts, owner: H}
        """
    write("source", {**FAMILY, "voice.md": None, "ledger.yaml": rows})
    assert ledger("build").code == 0
    assert gate("build/menu-writer", "verify").code == 0


@MODES
def test_without_passes_or_cards_it_says_what_it_cannot_see(mode):
    for text in (rendered(mode)[0], rendered(mode, Contract("menu", "1.0.0"))[-1]):
        assert "meaning is unchecked" in text
        assert not re.search("VC-01|brief", text)


@MODES
def test_each_command_that_it_names_is_one_that_the_gate_accepts(mode, tmp_path, capsys):
    commands = re.findall(r"`python3 scripts/gate.py (.*?)`", rendered(mode)[-1])
    assert commands
    for command in commands:
        # Arguments that parse get as far as opening the package, which is not there.
        main(re.sub(r"[][]", "", command).split(), tmp_path, tmp_path)
        assert "ledger-package.json" in capsys.readouterr().err
