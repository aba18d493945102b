from dataclasses import replace

import pytest

from ledger.compiler.protocol import protocol
from ledger.engine.base.contract import Card, Contract, Installation, Role, Rule, Tier
from ledger.engine.package.assertions import dose
from ledger.engine.package.assertions.harness import Failed
from ledger.engine.review import attestation, machine, rounds
from tests.support import write

TIERS = (Tier("none", 0), Tier("one", 1, falsify=True), Tier("many", 3, falsify=True))
CONTRACT = Contract(
    "menu",
    "1.0.0",
    rules=(Rule("nothing-passes", "regex", "No", options={"patterns": ["."]}),),
    cards=tuple(Card(f"VC-{n}", "Gush", "Rates.", "P0", f"lens {n % 2}", "it") for n in range(3)),
    tiers=TIERS,
)


@pytest.fixture
def install(tmp_path):
    def installed(mode, tier, contract=CONTRACT):
        role = Role("cook", mode, "menu.md")
        write(tmp_path, {"SKILL.md": protocol(contract, role, tier), "contract-api.json": "{}"})
        return Installation(tmp_path, tmp_path, {"passes": tier.passes}, contract, role, tier)

    return installed


def failures(installation):
    failed = []
    for assertion in dose.assertions(installation):
        try:
            assertion.test()
        except Failed:
            failed.append(assertion.proves)
    return failed


@pytest.mark.parametrize("mode", ["write", "compose", "check", None])
@pytest.mark.parametrize("tier", [*TIERS, Tier("two", 2)], ids=lambda tier: tier.name)
def test_every_role_proves_its_dose_whatever_the_rules_are(install, mode, tier):
    assert failures(install(mode, tier)) == []


def test_so_does_a_family_without_cards(install):
    assert failures(install("write", TIERS[2], replace(CONTRACT, cards=()))) == []


@pytest.mark.parametrize("identity", [{"passes": 3}, {"passes": 0}])
def test_a_package_that_was_given_another_tier_fails(install, identity):
    assert failures(replace(install("write", TIERS[2]), tier=TIERS[0], identity=identity))


@pytest.mark.parametrize(
    ("module", "name", "broken"),
    [
        (rounds, "_due", lambda run, dose: None if run.rounds else "scan"),
        (attestation, "_fault", lambda quote, places, original: places.append((0, 1))),
        (machine, "_falsify", lambda *arguments: None),
    ],
)
def test_an_engine_that_cuts_a_corner_fails(install, monkeypatch, module, name, broken):
    monkeypatch.setattr(module, name, broken)
    assert failures(install("check", TIERS[2]))
