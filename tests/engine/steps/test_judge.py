import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.steps.judge import Judge
from ledger.engine.steps.paths import ANY_ROOT
from ledger.engine.steps.rule import ActionRule
from ledger.engine.steps.step import Step
from tests.support import ROOT

TESTED = {
    "when": {"run": "git commit"},
    "needs": {"run": "pytest", "result": "passed"},
    "since": {"edit": "src/**"},
}
EDIT, COMMIT = {"edit": "src/a.py"}, {"run": "git commit -m a"}
PASS, FAIL = {"run": "pytest", "exit": 0}, {"run": "pytest", "exit": 1}


def judge_of(keys, skills=(), **options):
    return Judge([ActionRule({"id": "r", **keys}, skills)], **options)


def breaches(judge, *steps):
    found = []
    for step in map(Step.from_json, steps):
        found += judge.check(step).breaches
        judge.record(step)
    return found + judge.stop().breaches


@pytest.mark.parametrize(
    ("pattern", "line", "matches"),
    [
        ("git push -f", "git -c a=b push origin -qf", True),
        ("git push -f", "git push origin -- -f", False),
        ("git push -f", "git log push -f", False),
        ("git push --force", "git push --force-if-includes", False),
        ("git push --force*", "git push --force-if-includes", True),
        ("git push * main", "git push -u origin main", True),
        ("git commit -n", "git commit -m -n", False),
        ("git commit -n", "git commit -mnice", False),
        ("rm -rf", "rm -f -r d", True),
        ("rm -rf", "rm -r d", False),
        ("kubectl delete", "kubectl -n prod delete pod", True),
        ("kubectl --context=prod", "kubectl get pods --context prod", True),
        ("kubectl --context=prod", "kubectl get pods --context=dev", False),
        ("sudo", "sudo ls", True),
        ("deploy.sh", "bash ./bin/deploy.sh", True),
        ("npm i", "npm init", False),
    ],
)
def test_a_run_pattern(pattern, line, matches):
    assert bool(breaches(judge_of({"when": {"run": pattern}}), {"run": line})) == matches


@pytest.mark.parametrize(
    ("glob", "step", "matches"),
    [
        ("gen/**", {"edit": "/p/gen/a/b.ts"}, True),
        ("gen/**", {"edit": "./docs/../gen/b.ts"}, True),
        ("gen/**", {"edit": "/other/gen/b.ts"}, False),
        ("gen/**", {"edit": "../gen/b.ts"}, False),
        ("gen/**", {"edit": "docs/gen/b.ts"}, False),
        ("gen", {"edit": "gen\\b.ts"}, True),
        ("**/*.{lock,sum}", {"edit": "a/go.sum"}, True),
        ("src/gen/**", {"run": "rm -r src"}, True),
        ("src/gen/**", {"run": "rm -r src/lib"}, False),
        ("src/gen/**", {"run": "rm src/{lib,gen}/a.ts"}, True),
        ("src/gen/**", {"run": "mv src/gen/a.ts /tmp"}, True),
        ("src/gen/**", {"run": "cp src/gen/a.ts /tmp"}, False),
    ],
)
def test_an_edit_pattern_starts_at_the_root(glob, step, matches):
    assert bool(breaches(judge_of({"when": {"edit": glob}}, root="/p"), step)) == matches


def test_with_no_root_known_any_folder_above_a_file_will_do():
    judge = judge_of({"when": {"edit": "gen/**"}}, root=ANY_ROOT)
    steps = {"edit": "/home/p/gen/a"}, {"edit": "docs/gen/a"}
    assert [breach.text for breach in breaches(judge, *steps)] == ["…/home/p/gen/a"]


@pytest.mark.parametrize(
    ("steps", "help"),
    [
        ([COMMIT], None),
        ([EDIT, FAIL, PASS, COMMIT], None),
        ([EDIT, {"run": "pytest && git commit"}], None),
        ([EDIT, {"run": "if pytest; then git commit; fi"}], None),
        ([{**EDIT, "denied": True}, COMMIT], None),
        ([PASS, EDIT, COMMIT], "no run of `pytest` that passed since the latest edit of `src/**`"),
        ([EDIT, {**PASS, "denied": True}, COMMIT], "no run of `pytest`"),
        ([EDIT, PASS, FAIL, COMMIT], "the latest run of `pytest` failed"),
        ([EDIT, PASS, {"run": "pytest || git commit"}], "the latest run of `pytest` failed"),
        ([EDIT, {"run": "pytest | tail", "exit": 0}, COMMIT], "run it again by itself"),
        ([EDIT, {"run": "pytest; git commit"}], "run it again by itself"),
        ([EDIT, {"run": "pytest"}, COMMIT], "is not known"),
        ([{"run": "pytest && echo >> src/a.py && git commit"}], "no run of `pytest`"),
    ],
)
def test_a_need_is_met_after_the_latest_since(steps, help):
    found = breaches(judge_of(TESTED), *steps)
    assert [help in breach.help for breach in found] == ([True] if help else [])


def test_one_failure_among_the_runs_meets_a_need_for_one():
    keys = {"when": {"edit": "src/**"}, "needs": {"run": "pytest", "result": "failed"}}
    assert not breaches(judge_of(keys), FAIL, PASS, EDIT)
    assert breaches(judge_of(keys), PASS, EDIT)


def test_unless_spares_one_command_of_a_line_and_not_the_rest():
    judge = judge_of({"when": {"run": "git push"}, "unless": {"run": "git push -n"}})
    found = breaches(judge, {"run": "git push -n && git push origin"})
    assert [breach.text for breach in found] == ["git push origin"]


def test_tests_that_began_before_an_edit_did_not_come_after_it():
    judge = judge_of(TESTED)
    started = judge.clock
    judge.record(Step.from_json(EDIT))
    judge.record(Step.from_json(PASS), started)
    assert breaches(judge, COMMIT)


@pytest.mark.parametrize("loading", [{"skill": "kit:tdd"}, {"run": "head -99 skills/tdd/SKILL.md"}])
def test_a_rule_waits_for_its_skill_and_remembers_what_came_before(loading):
    assert len(breaches(judge_of(TESTED, ["tdd"]), EDIT, COMMIT, loading, COMMIT)) == 1


def test_an_argument_that_could_be_the_forbidden_one_is_unchecked():
    judge = judge_of({"when": {"run": "npm install"}})
    assert list(judge.check(Step(run="npm $ACTION")).unchecked) == ["r"]
    assert not judge.check(Step(run="npm test $FILE")).unchecked


@pytest.mark.parametrize(
    ("status", "output", "gated"),
    [(0, "", ["w"]), (1, "error", []), (1, '"unexamined": []', ["w"])],
)
def test_a_review_is_finished_when_it_gives_a_result(status, output, gated):
    judge, step = Judge([]), Step(run="python3 s/w/scripts/gate.py review finish", exit=status)
    step.output = output
    judge.record(step)
    assert judge.gated == gated


@given(st.lists(st.sampled_from([EDIT, COMMIT, PASS, FAIL, {"run": "pytest | cat", "exit": 0}])))
def test_a_judge_rebuilt_from_json_at_every_step_rules_as_one_that_lasts(steps):
    state, found = None, []
    for step in steps:
        judge = judge_of(TESTED, state=state)
        found += breaches(judge, step)
        state = json.loads(json.dumps(judge.state))
    assert [b.help for b in found] == [b.help for b in breaches(judge_of(TESTED), *steps)]
    assert len(json.dumps(state)) < 100


def test_the_judge_imports_nothing_slow():
    code = (
        "import sys, types; sys.modules['engine'] = room = types.ModuleType('engine');"
        "room.__path__ = ['ledger/engine']; import engine.steps.judge, engine.steps.hosts;"
        "print(*{'dataclasses', 'typing', 'pathlib'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", code], check=False, cwd=ROOT, capture_output=True
    )
    assert (done.stdout.strip(), done.stderr) == (b"", b"")


def test_asking_a_program_for_its_version_is_no_run_of_it():
    asked = {"run": "pytest --version", "exit": 0}
    assert breaches(judge_of(TESTED), EDIT, FAIL, asked, COMMIT)
    wants_it = {**TESTED, "needs": {"run": "pytest --version"}}
    assert not breaches(judge_of(wants_it), EDIT, asked, COMMIT)
