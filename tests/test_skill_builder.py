"""The bundled family that builds skills, used as an agent would use it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import cli
from tests.support import ROOT, Result, write

RECIPES = (ROOT / "families/skill-builder/references/recipes.md").read_text("utf-8")
WRITTEN = dict(re.findall(r'(?s)```\w+ title="(.+?)"\n(.*?)```\n', RECIPES))
CASE = {
    "evals/gush/complaint.md": "\ufeffThe notes gush.\r\n",
    "evals/gush/bad/code/notes.md": "We are thrilled.\n\n```\n- Lint finds this in a fence.\n```\n",
    "evals/gush/bad/code/push.steps.json": '[{"run": "git push -f"}]',
    "evals/gush/bad/reviewer/notes.md": "A triumph of an export.\n",
    "evals/gush/good/notes.md": "Exports keep their order.\n",
}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("skills")
    assert cli.run(["build", "skill-builder", "--out", str(folder)]) == 0
    return folder / "skill-builder"


@pytest.fixture
def prove(package, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(step, *flags, files=None):
        write(tmp_path, {name: text.encode() for name, text in (files or {}).items()})
        command = [sys.executable, "-S", package / "scripts/prove.py", step, "evals/gush", *flags]
        env = {**os.environ, "PATH": path}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")  # noqa: PLW1510
        return Result(done.returncode, done.stdout, done.stderr)

    return run


def errors(result):
    return set(re.findall(r"(?:error|ask)\[([\w-]+)\]", result.out))


def test_it_lints_clean_and_its_examples_pin_every_rule(ledger):
    assert ledger("lint", "--strict", "skill-builder").code == 0
    survived = ledger("eval", "mutate", "skill-builder", "--format", "json").json["survived"]
    assert {mutant["operator"] for mutant in survived} <= {"remove-backstop", "change-dose"}


def test_the_recipes_answer_a_complaint_and_win_their_comparison(prove):
    assert "bad/code/notes.md gets through" in prove("before", files=CASE).out
    model = """case "$(cat)" in
        *VC-01*triumph*) echo '{"findings": [{"card": "VC-01", "quote": "A triumph", "verdict": "confirmed", "reason": "Praise."}]}';;
        *'"findings"'*) echo '{"findings": []}';;
        Grade*thrilled*) echo '{"passed": false}';; Grade*) echo '{"passed": true}';;
        *"<skill>"*) echo From May.;; *) echo Thrilled, thrilled from May.;; esac"""
    result = prove("after", "--model", "command:sh model.sh", files={**WRITTEN, "model.sh": model})
    assert result.code == 0, result
    assert "push.steps.json is caught by no-force-push (error: 'git push -f')" in result.out
    assert "reviewer/notes.md under review is caught by VC-01 (warning: 'A triumph')" in result.out
    assert "The comparison says better" in result.out


def test_each_gate_stops_a_change_that_does_not_hold(prove):
    prove("before", files=CASE)
    rules = WRITTEN["source/rules.yaml"].replace("game-changing]", "game-changing, exports keep]")
    rules = rules.replace("Exports now keep their order.]", "Exports work.]")
    missed = {"evals/gush/bad/code/other.md": "A stellar release.\n", "source/rules.yaml": rules}
    result = prove("after", files=WRITTEN | missed)
    assert (result.code, errors(result)) == (
        1,
        {"mutants-killed", "miss-caught", "good-work-spared"},
    )
    result = prove("after", files={"source/ledger.yaml": "judgments: {}\n"})
    assert (result.code, errors(result)) == (1, {"lints-clean"})


def test_an_example_that_does_not_fail_is_no_start(prove):
    caught = {name: text for name, text in CASE.items() if "reviewer" not in name}
    result = prove("before", files=caught | WRITTEN)
    assert result.code == 1
    assert "No example fails" in result.out
    assert "run `prove.py before` first" in prove("after").err


def test_an_example_must_be_caught_by_the_owner_that_its_folder_names(prove):
    prove("before", files=CASE)
    asked = {"evals/gush/bad/person/push.steps.json": '[{"run": "git push -f"}]'}
    result = prove("after", files=WRITTEN | asked)
    assert errors(result) == {"miss-caught"}
    assert "which is the wrong level" in result.out


def test_a_card_that_a_model_cannot_apply_catches_nothing(prove):
    prove("before", files=CASE)
    blind = """echo '{"findings": [], "passed": true, "evidence": "May"}'"""
    result = prove("after", "--model", "command:sh model.sh", files={**WRITTEN, "model.sh": blind})
    assert errors(result) == {"miss-caught"}
    assert "bad/reviewer/notes.md under review gets through" in result.out


def test_a_case_needs_owners_and_honest_work_to_spare(prove, tmp_path):
    assert "bad/a.md has no owner" in prove("before", files=CASE | {"evals/gush/bad/a.md": "A"}).err
    shutil.rmtree(tmp_path / "evals/gush/good")
    assert "evals/gush/good holds no example" in prove("before").err


def test_a_stored_record_is_still_the_start_of_a_proof(prove, tmp_path):
    record = (ROOT / "tests/formats/1/proof/before.json").read_text("utf-8")
    result = prove("after", files=CASE | WRITTEN | {"evals/gush/run/before.json": record})
    assert result.code == 0, result
    assert "-  no-promises:" in (tmp_path / "evals/gush/run/evidence.md").read_text("utf-8")


def test_a_catch_that_rests_on_an_original_is_pointed_out(prove):
    figure = {
        "evals/gush/bad/code/n.md": "It is 9 times as fast.\n",
        "evals/gush/original/n.md": "It is fast.\n",
    }
    prove("before", files=CASE | figure)
    rule = "  figures: {kind: new-facts, message: New, examples: {level: error, bad: [{original: A., draft: Use 2.}]}}\n"
    rows = WRITTEN["source/ledger.yaml"].replace("[no-gush, VC-01]", "[no-gush, figures, VC-01]")
    changed = {"source/rules.yaml": WRITTEN["source/rules.yaml"] + rule, "source/ledger.yaml": rows}
    result = prove("after", files=WRITTEN | changed)
    assert "Without an original, figures does not run." in result.out, result
    assert "warning[needs-original]" in result.out
