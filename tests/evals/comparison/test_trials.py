import sys

import pytest
from inline_snapshot import snapshot

from tests.evals.comparison.plans import TARGET, case
from tests.support import FAMILY, write


def outputs(result):
    return [run["output"] for run in result.json["runs"]]


def test_a_model_that_cannot_open_files_is_told_everything_but_the_arm(compare):
    files = {"in.txt": "Version 2.\n", "logo.png": b"\0\1", "shared/style.md": "No emoji."}
    cases = [{**TARGET, "files": ["in.txt", "logo.png"]}]
    keys = {"arms": {"bare": None, "later": "new"}, "setup": {"STYLE.md": "shared/style.md"}}
    result = compare(model="command:cat", files=files, cases=cases, repeats=1, **keys)
    bare, skilled = outputs(result)
    assert skilled.endswith(f"</skill>\n\n{bare}")
    assert skilled == snapshot("""\
Follow this skill. Its folder is skills/notes.

<skill>
---
name: notes
description: Write notes.
---
SAY Done, with one hazard.
</skill>

<file path="STYLE.md">
No emoji.
</file>

<file path="in.txt">
Version 2.
</file>

<file path="logo.png" bytes="2"/>

Describe the release.\
""")


def test_each_run_has_a_fresh_folder_without_the_skills_evals_or_the_arms_name(compare):
    files = {
        "model.sh": "basename $PWD; find . -type f | sort; touch litter",
        "new/references/more.md": "More.",
        "new/evals/evals.json": "{}",
        "data/in.txt": "In.",
    }
    seen = [o.split() for o in outputs(compare(files=files, cases=[{**TARGET, "files": "data"}]))]
    assert len({folder for folder, *_ in seen}) == 6
    assert seen[-1][1:] == snapshot(
        ["./data/in.txt", "./skills/notes/SKILL.md", "./skills/notes/references/more.md"]
    )


def test_a_plan_and_its_run_inside_the_skill_are_no_part_of_it(compare):
    keys = {"arms": {"bare": None, "own": "."}, "repeats": 1, "cases": [TARGET]}
    files = {"SKILL.md": "Be brief.", "model.sh": "find . -name 'plan*' -o -name '*.jsonl'; echo ."}
    assert outputs(compare(files=files, **keys)) == [".", "."]
    assert compare("--dry-run", files=files, **keys).json["calls"] == 0


def test_a_changed_reference_is_run_again_and_the_other_arm_is_not(compare):
    compare(files={"new/more.md": "One."})
    assert compare("--dry-run", files={"new/more.md": "Two."}).json["writers"] == 6


@pytest.mark.parametrize("built", [False, True])
def test_a_thin_shell_finds_its_home_in_the_working_folder(compare, ledger, tmp_path, built):
    write(tmp_path / "source", FAMILY)
    keys = {"arms": {}, "tiers": "checker"}
    if built:
        ledger("build")
        keys = {"arms": {"lite": "build/menu-checker-lite", "max": "build/menu-checker-max"}}
    model = f"{sys.executable} -S skills/menu-checker*/scripts/gate.py show no-gush"
    cases = [case({"contains": "no-gush"})]
    result = compare(files={"model.sh": model}, cases=cases, repeats=1, **keys).json
    assert {arm["name"]: arm["target_score"] for arm in result["arms"]} == dict.fromkeys(
        ["lite", "max"] if built else ["lite", "standard", "max"], 1
    )


def test_a_run_over_budget_is_refused_before_any_call(compare, tmp_path):
    result = compare(budget=11)
    assert (result.code, (tmp_path / "run").exists()) == (3, False)
    assert "12 calls" in result.err


def test_a_changed_plan_is_refused_and_a_verdict_is_logged_once(compare, ledger, tmp_path):
    compare()
    compare()
    assert (tmp_path / "decisions.jsonl").read_text().count('"better"') == 1
    plan = tmp_path / "plan.yaml"
    plan.write_text(plan.read_text().replace("hazard", "Done"))
    assert ledger("eval", "compare", "plan.yaml", "--model", "command:cat").code == 3


def test_a_fault_in_the_plan_is_placed_and_explained(compare):
    faults = [
        {"arms": {"one": "old"}},
        {"arms": {"one": "old", "two": "nowhere"}},
        {"cases": []},
        {"cases": [TARGET, TARGET]},
        {"cases": [case()]},
        {"cases": [case({"regex": "*"})]},
        {"cases": [case({"contains": "a", "only": "b"})]},
        {"cases": [{**TARGET, "files": ["gone.txt"]}]},
        {"output": "../up.md"},
        {"evals": "model.sh"},
    ]
    results = [compare(**keys) for keys in faults]
    assert {result.code for result in results} == {2}
    assert "".join(result.err for result in results) == snapshot("""\
error: plan.yaml:1:32: a comparison needs 2 to 6 arms, and this has 1
  help: name skill folders in `arms`, or a role in `tiers`
error: plan.yaml:1:55: nowhere holds no SKILL.md
  help: name a skill folder by its path from the plan, or null for no skill
error: plan.yaml:1:91: the plan has no cases
  help: add `cases`, or name an evals.json in `evals`
error: plan.yaml:1:91: more than one case is named `ship`
  help: rename one of them
error: plan.yaml:1:91: nothing grades the case `ship`
  help: give it an `expect` list
error: plan.yaml:1:153: this pattern does not compile: nothing to repeat at position 0
error: plan.yaml:1:153: `only` needs `rules` beside it
error: plan.yaml:1:189: cannot read gone.txt: No such file or directory
error: plan.yaml:1:300: `../up.md` leads outside the working folder
  help: use a plain relative path
error: plan.yaml:1:299: model.sh is not JSON: Expecting value: line 1 column 1 (char 0)
  help: it should be {"evals": [{"id": 1, "prompt": "...", "expectations": ["..."]}]}
""")
