import json

from inline_snapshot import snapshot

from ledger.checks.source.cards import stale_calibration
from ledger.model.decisions import card_hash, digest
from tests.sources import lint, load


def log():
    line = {
        "format": 1,
        "previous": [],
        "time": "",
        "kind": "calibration",
        "event": "verdict",
        "plan": "plan.yaml",
        "plan_hash": "",
        "verdict": "passed",
        "model": "folder",
        "cards": {card.id: card_hash(card.spec) for card in load().cards},
    }
    return {"decisions.jsonl": json.dumps({**line, "hash": digest(line)})}


def test_only_the_card_that_changed_is_stale():
    assert lint(stale_calibration, log(), voice=("rates a dish", "ranks a dish")) == snapshot("""\
voice.md:5:4 stale-calibration: `VC-01` has changed since it was calibrated
  help: run `ledger eval calibrate` again, or restore the card
""")


def test_wrapping_a_card_anew_changes_nothing():
    assert lint(stale_calibration, log(), voice=("rates a dish", "rates\na dish")) == ""
