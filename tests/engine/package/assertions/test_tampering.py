"""Each kind of assertion goes red when what it proves is made false."""

import json
import shutil

import pytest

from ledger.engine.base.contract import Installation
from ledger.engine.base.files import sha256
from ledger.engine.package.assertions import integrity, tiers
from ledger.engine.package.assertions.harness import AssertionResult

HOME, LITE, STANDARD = "menu-writer-max", "menu-writer-lite", "menu-writer"


@pytest.fixture
def not_passed(built):
    def run(assertions, package):
        installation = Installation.open(built / package, built / HOME)
        results = [AssertionResult.of(package, assertion) for assertion in assertions(installation)]
        return [f"{r.result}: {r.proves}" for r in results if r.result != "passed"]

    return run


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def edit_contract(built, old, new):
    """As a faulty build would: the hashes agree with the fault."""
    contract, api = built / HOME / "contract/contract.json", built / HOME / "contract-api.json"
    before = sha256(contract.read_bytes())
    edit(contract, old, new)
    edit(api, before, sha256(contract.read_bytes()))


def test_resolution_fails_on_an_edit_and_on_an_engine_from_elsewhere(built, not_passed):
    edit(built / LITE / "SKILL.md", "menu", "list")
    edited, elsewhere = not_passed(integrity.resolution, LITE)
    assert "as they were built" in edited
    assert "takes the engine" in elsewhere


def test_refusals_fail_when_the_gate_stops_comparing_versions(built, not_passed):
    edit(built / LITE / "scripts/gate.py", "        require_compatible(api, shell, home)\n", "")
    assert not_passed(integrity.refusals, LITE) == [
        f"failed: It exits 3, and says why, when its home {fault}."
        for fault in ("is of another family", "has another major version", "is older than it is")
    ]


def test_verdicts_fail_when_one_tier_answers_differently(built, not_passed):
    (built / STANDARD / "scripts/gate.py").write_text(f"print({json.dumps({'findings': []})!r})")
    (failure,) = not_passed(tiers.verdicts, LITE)
    assert failure.startswith("failed") and f"that of {STANDARD}," in failure


def test_residence_fails_when_a_cheaper_tier_grows(built, not_passed):
    assert not_passed(tiers.sizes, STANDARD) == []
    edit(built / LITE / "SKILL.md", "Facts", "Facts" + " and more" * 999)
    assert not_passed(tiers.sizes, STANDARD) == [
        f"failed: Its SKILL.md is no shorter than that of the cheaper {LITE}."
    ]


def test_residence_fails_over_the_budget(built, not_passed):
    edit(built / LITE / "ledger-package.json", '"skill_characters": null', '"skill_characters": 9')
    assert not_passed(tiers.sizes, LITE) == [
        "failed: Its SKILL.md is within the budget of 9 characters."
    ]


def test_examples_fail_when_a_rule_loses_a_term_or_gains_one(built, not_passed):
    edit_contract(built, '"heavenly"', '"leek"')
    assert not_passed(integrity.examples, HOME) == [
        "failed: The rule no-gush fires on its 1 bad example.",
        "failed: The rule no-gush spares its 1 good example.",
    ]


def test_a_sibling_that_is_not_installed_is_a_skip(built, not_passed):
    shutil.rmtree(built / LITE)
    assert not_passed(tiers.sizes, STANDARD) == [
        f"skipped: Its SKILL.md is no shorter than that of the cheaper {LITE}."
    ]
