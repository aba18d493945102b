import re
from dataclasses import replace

import pytest

from ledger.compiler.protocol import protocol
from ledger.engine.base.contract import Card, Contract, Role, Tier
from ledger.engine.package.gate import main

TIERS = (Tier("a", 0), Tier("b", 1), Tier("c", 1, falsify=True), Tier("d", 1), Tier("e", 10))
CARD = Card("VC-01", "Gush", "Rates.", "P1", "tone", "it")
CONTRACT = Contract("menu", "1.0.0", cards=(CARD,), tiers=TIERS)
MODES = pytest.mark.parametrize("mode", ["write", "compose", "check", None])


def rendered(mode, contract=CONTRACT):
    return [protocol(contract, Role("cook", mode, "menu.md"), tier) for tier in TIERS]


@MODES
@pytest.mark.parametrize("cards", [(CARD,), ()])
def test_it_grows_with_the_dose_and_stays_short(mode, cards):
    sizes = [len(text) for text in rendered(mode, replace(CONTRACT, cards=cards))]
    assert sizes == sorted(sizes)
    assert sizes[0] < sizes[1] < sizes[-1] < 1300


@MODES
def test_without_passes_or_cards_it_says_what_it_cannot_see(mode):
    for text in (rendered(mode)[0], rendered(mode, Contract("menu", "1.0.0"))[-1]):
        assert "cannot see" in text
        assert not re.search("VC-01|brief", text)


@MODES
def test_each_command_that_it_names_is_one_that_the_gate_accepts(mode, tmp_path, capsys):
    commands = re.findall(r"`python3 scripts/gate.py (.*?)`", rendered(mode)[-1])
    assert commands
    for command in commands:
        # Arguments that parse get as far as opening the package, which is not there.
        main(re.sub(r"\|dismiss|[][]", "", command).split(), tmp_path, tmp_path)
        assert "ledger-package.json" in capsys.readouterr().err
