"""A tier as a comparison's arm, with its review run for the model."""

import json
from pathlib import Path

import pytest

from tests.support import write

CASE = {
    "id": "menu",
    "prompt": "Make it plain.",
    "original": "docs/menu.md",
    "output": "menu.md",
    "expect": [{"lacks": "your life"}, {"command": "test -s {folder}/menu.md"}],
}
ARMS = {"cheap": {"role": "writer", "tier": "lite"}, "dear": {"role": "writer"}}


@pytest.fixture
def compare(ledger, model):
    def run(*flags, spec="command:stand-in", **keys):
        write(".", {"plan.yaml": json.dumps({"kind": "comparison", "cases": [CASE], **keys})})
        if (registered := ledger("eval", "register", "plan.yaml")).code:
            return registered
        options = ["--model", spec, "--run", "run", "--format", "json", *flags]
        return ledger("eval", "compare", "plan.yaml", *options)

    return run


def test_tiers_differ_by_their_review_and_cost_all_of_their_calls(compare, model):
    result = compare(tiers="writer", unattended=True).json
    assert result["verdict"] == "better"
    scores = [(arm["name"], arm["target_score"], arm["cost"]["tokens"]) for arm in result["arms"]]
    assert scores == [("lite", 0.5, 10), ("standard", 1, 50), ("max", 1, 60)]
    prompts = model.taken()
    assert sum("Make it plain." in prompt for prompt in prompts) == 3 * (1 + 2 + 2)
    spent = sum(3 * arm["cost"]["prompt_characters"] for arm in result["arms"])
    assert spent == sum(map(len, prompts))
    assert compare(tiers="writer", unattended=True).json["verdict"] == "better"
    assert not model.prompts


def test_such_an_arm_can_stand_against_no_skill(compare):
    result = compare(arms={"bare": None, "dear": ARMS["dear"]}).json
    assert [arm["cost"]["tokens"] for arm in result["arms"]] == [10, 50]


def test_a_folder_is_asked_step_by_step(compare, model):
    steps = []
    while (result := compare(arms=ARMS, repeats=1, spec="folder")).code == 3 and len(steps) < 9:
        steps.append(len(result.json["awaited"]))
        for files in result.json["awaited"]:
            Path(files["answer_path"]).write_text(model.answer(Path(files["path"]).read_text()))
    assert (steps, result.json["delta"]) == ([2, 2, 1, 1], 0.5)


def test_a_dry_run_counts_the_drafts_and_a_spent_budget_gives_no_verdict(compare, model):
    assert compare("--dry-run", arms=ARMS).json["writers"] == 6
    assert (model.prompts, Path("run").exists()) == ([], False)
    assert compare("--max-calls", 7, arms=ARMS).code == 3
    assert len(model.prompts) == 6


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"arms": {**ARMS, "dear": {"role": "checker"}}}, "`checker` does not write"),
        ({"arms": {**ARMS, "dear": {"role": "writer", "tier": "maxx"}}}, "did you mean `max`"),
        ({"arms": {**ARMS, "dear": {"tier": "max"}}}, "role"),
        ({"arms": ARMS, "unattended": True}, "name a role in `tiers`"),
        (
            {"arms": ARMS, "cases": [{"id": "a", "prompt": "Go.", "expect": [{"lacks": "x"}]}]},
            "nothing to rewrite",
        ),
    ],
)
def test_a_plan_that_cannot_run_says_why(compare, keys, message):
    code, out, err = compare(**keys)
    assert (code, message in out + err) == (2, True)
