from dataclasses import field, make_dataclass, replace

from inline_snapshot import snapshot

from ledger.engine.base.contract import Contract, Installation, Role, Rule, Tier
from ledger.engine.review.binding import binding_of
from tests.support import write

RULE = Rule("no-gush", "wordlist", "Gushes", options={"terms": ["heavenly"]})


def binding(folder, rule=RULE, files="{}"):
    write(folder, {"contract-api.json": f'{{"files": {files}}}'})
    contract = replace(Contract("menu", "1.0.0"), rules=(rule,))
    return binding_of(Installation(folder, folder, {}, contract, Role("cook"), Tier("lite", 0)))


def test_a_field_that_rules_gain_counts_only_once_it_is_set(tmp_path):
    later = make_dataclass(
        "Rule", [("when", str, field(default="now"))], bases=(Rule,), frozen=True
    )
    assert binding(tmp_path, later(**vars(RULE))) == binding(tmp_path)
    assert binding(tmp_path, later(**vars(RULE), when="stop")) != binding(tmp_path)


def test_a_rules_script_counts_and_a_guide_does_not(tmp_path):
    assert binding(tmp_path, files='{"contract/references/a.md": "1"}') == binding(tmp_path)
    assert binding(tmp_path, files='{"contract/scripts/a.py": "1"}') != binding(tmp_path)


def test_the_stored_form_of_a_binding_stays_so_that_runs_outlive_an_upgrade(tmp_path):
    assert binding(tmp_path) == snapshot(
        {
            "role": "cook",
            "tier": "lite",
            "judges": "700faa75427fc24728a7ced183f0e7233d3000b8e5e831440badc09af07c3e7e",
        }
    )
