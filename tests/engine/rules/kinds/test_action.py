import json
import shutil

import pytest

from tests.support import ROOT, write

EXAMPLE = ROOT / "examples/careful-changes/source"


@pytest.fixture
def changed(tmp_path):
    """The example family as `source`, with one passage of a file replaced."""

    def copy(file="rules.yaml", old="", new=""):
        path = shutil.copytree(EXAMPLE, tmp_path / "source") / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    return copy


def found(result):
    return [(finding["id"], finding["message"]) for finding in result.json["findings"]]


def test_a_family_with_no_mode_lints_builds_and_verifies(ledger, changed):
    changed()
    assert found(ledger("lint", "source", "--format", "json")) == []
    assert ledger("build").code == 0
    verified = ledger("verify", "--format", "json")
    assert verified.code == 0
    assert "The rule tests-before-commit fires on its 3 bad examples." in verified.out


def test_action_rules_ship_though_no_role_names_them(ledger, changed, tmp_path):
    changed()
    write(
        tmp_path, {"source/roles/change/SKILL.md.j2": "---\ndescription: Change code.\n---\nGo.\n"}
    )
    assert ledger("build").code == 0
    assert (tmp_path / "build/careful-change/scripts/gate.py").exists()


def test_lint_runs_the_examples(ledger, changed):
    changed(old="pytest && git commit", new="pytest; git commit")
    [(id, message)] = found(ledger("lint", "source", "--format", "json"))
    assert (id, "fires on its good example" in message) == ("example-mismatch", True)


def test_a_row_of_action_rules_needs_a_card_or_a_person(ledger, changed):
    changed("ledger.yaml", "    backstop: [J-05]\n")
    assert found(ledger("lint", "source", "--format", "json")) == [
        ("missing-l-backstop", "nothing catches the steps that `tests-before-commit` misses")
    ]


def test_the_examples_kill_every_mutant_of_the_rules_until_one_goes(ledger, changed, tmp_path):
    def survivors():
        survived = ledger("eval", "mutate", "--format", "json").json["survived"]
        return [c for m in survived if m["operator"] != "remove-backstop" for c in m["changes"]]

    changed()
    assert survivors() == []
    shutil.rmtree(tmp_path / "source")
    changed(old="        - {edit: src/generated/client.py}\n")
    assert survivors() == ["drop `src/generated/**` from unless"]


def test_explain_spells_out_the_patterns_and_the_examples(ledger, changed):
    changed()
    out = ledger("explain", "tests-before-commit").out
    assert "- Needs: run `pytest`, which passed" in out
    assert "- Bad: run `pytest` (exit 0), then edit `src/cart.py`, then run `git commit" in out


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"when": "git push"}, "must be `stop` or a step, such as `{run: git push}`"),
        ({"when": "stop"}, "forbids every stop"),
        ({"when": {}}, "must not be empty"),
        ({"when": {"runs": "a"}}, "unknown key `runs`"),
        ({"when": {"run": "a | b"}}, "one command"),
        ({"when": {"run": "rm $HOME"}}, "write `*`"),
        ({"needs": {"edit": "a", "result": "passed"}}, "only a `run` has a `result`"),
        ({"files": ["a"]}, "is for rules about text"),
        ({"examples": {"bad": ["git push"]}}, "must be a mapping"),
        ({"examples": {"bad": [{"run": "a", "edit": "b"}]}}, "exactly one of"),
        ({"examples": {"bad": [[{"run": "a", "exit": "no"}]]}}, "a whole number"),
    ],
)
def test_a_faulty_rule_is_one_finding(ledger, tmp_path, keys, message):
    rule = {"kind": "action", "message": "m", "when": {"run": "a"}, **keys}
    write(tmp_path, {"r.yaml": json.dumps({"rules": {"r": rule}}), "a.md": "Text."})
    [(_, said)] = found(ledger("check", "a.md", "--rules", "r.yaml", "--format", "json"))
    assert message in said


def test_check_does_not_pass_a_page_on_action_rules_alone(ledger, tmp_path):
    write(tmp_path, {"a.md": "Text."})
    result = ledger("check", "a.md", "--rules", EXAMPLE.parent / "first-rule.yaml")
    assert "Not checked: no-force-push" in result.out


def test_the_map_has_a_place_for_each_rule(ledger, changed, tmp_path):
    changed()
    assert ledger("map", "--out", "map.html").code == 0
    assert "tests-before-commit" in (tmp_path / "map.html").read_text(encoding="utf-8")
