import json
import subprocess
from pathlib import Path

import pytest

from tests.evals.comparison.plans import FILES, PLAN, case, skill
from tests.support import FAMILY, tree, write

MODEL = "--model", "command:sh model.sh", "--run", "run"


def commit(files):
    write(Path(), files)
    identity = ["-c", "user.name=me", "-c", "user.email=me@example.com"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Add"]):
        subprocess.run(["git", *command], check=True)


@pytest.fixture
def explore(ledger):
    def run(*flags, plan="plan.yaml", script=FILES["model.sh"], **keys):
        write(Path(), {"model.sh": script, plan: json.dumps({**PLAN, **keys})})
        return ledger("eval", "compare", plan, "--exploratory", *MODEL, *flags)

    return run


@pytest.mark.parametrize("path", ["../notes", "notes", "notes/SKILL.md"])
def test_an_edit_is_compared_with_the_last_commit_and_nothing_is_logged(explore, path):
    commit({"notes/SKILL.md": skill("SAY Done.")})
    write(Path(), {"notes/SKILL.md": skill("SAY One hazard.")})
    arms = {"before": f"git:HEAD:{path}", "after": "../notes"}
    result = explore(plan="evals/plan.yaml", arms=arms)
    assert result.out.startswith("better (exploratory, not logged): `after` against `before`")
    assert "(exploratory, not logged)" in Path("run/report.html").read_text("utf-8")
    assert not list(Path().rglob("decisions*"))
    assert "hazard" in Path("notes/SKILL.md").read_text("utf-8")


def test_a_role_of_a_source_is_compiled_as_it_was_and_as_it_is(explore):
    commit({f"source/{name}": text for name, text in FAMILY.items()})
    write(Path("source"), {"blocks/facts.md": FAMILY["blocks/facts.md"] + "SAY One hazard.\n"})
    arms = {"before": "git:HEAD:source/roles/writer", "after": "source/roles/writer"}
    result = explore("--format", "json", arms=arms, script="grep -e ^SAY -e ^name:").json
    outputs = {run["output"] for run in result["runs"]}
    assert outputs == {"name: menu-writer", "name: menu-writer\nSAY One hazard."}
    assert [len(arm["commit"] or "") for arm in result["arms"]] == [40, 0]


def test_answers_seen_while_exploring_do_not_count_once_the_plan_is_registered(explore, compare):
    write(Path(), FILES)
    assert explore("--format", "json").json["exploratory"]
    assert explore("--dry-run", "--format", "json").json["calls"] == 0
    assert compare("--dry-run").json["calls"] == 12


@pytest.mark.parametrize(
    ("arm", "said"),
    [
        ("git:HEAD", "`git:HEAD` is not git:REF:PATH"),
        ("git:nowhere:old", "git does not know `nowhere`"),
        ("git:--all:old", "git does not know `--all`"),
        ("git:HEAD:gone", "`HEAD` has no gone"),
        ("git:HEAD:..", "`HEAD` has no .."),
        ("git:HEAD:model.sh", "git:HEAD:model.sh holds no SKILL.md"),
    ],
)
def test_an_arm_that_git_does_not_have_is_named(explore, arm, said):
    commit(FILES)
    result = explore(arms={"earlier": arm, "later": "new"})
    assert result.code == 2
    assert said in result.err


@pytest.mark.parametrize(
    "keys",
    [
        {"arms": {"earlier": "old", "later": "gone"}},
        {"setup": ["gone"]},
        {"evals": "gone"},
        {"cases": [case({"contains": "a"}, original="gone")]},
        {"cases": [case({"rules": "gone"})]},
        {"cases": [case({"command": "sh gone {file}"})]},
        {"cases": [case({"command": "./gone"})]},
    ],
)
def test_a_plan_whose_files_are_missing_is_not_registered(ledger, keys):
    before = tree(write(Path(), {**FILES, "plan.yaml": json.dumps({**PLAN, **keys})}))
    result = ledger("eval", "register", "plan.yaml")
    assert result.code == 2
    assert "plan.yaml:1:" in result.err
    assert "gone" in result.err
    assert tree(Path()) == before


def test_an_expectation_may_take_any_status_for_a_fail(explore):
    write(Path(), FILES)
    command = {"command": "grep -q hazard || exit 101"}
    assert "add `nonzero_fails: true`" in explore(cases=[case(command)]).out
    assert explore(cases=[case({**command, "nonzero_fails": True})]).out.startswith("better")


def test_a_time_out_is_no_status(explore):
    write(Path(), FILES)
    cases = [case({"command": "sleep 9", "nonzero_fails": True})]
    result = explore("--timeout", "0.3", cases=cases, repeats=1)
    assert result.code == 3
