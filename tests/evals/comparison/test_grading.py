import json

import pytest

from tests.evals.comparison.plans import case, saying
from tests.support import FAMILY

SOURCE = {f"source/{name}": text for name, text in FAMILY.items()}
TEXT = "A heavenly Soup for 2."


@pytest.fixture
def grades(compare):
    """How `TEXT` fares with each expectation."""

    def run(*expect, flags=(), files=None, **keys):
        files = {**saying("Soup.", TEXT), **(files or {})}
        result = compare(*flags, files=files, repeats=1, cases=[case(*expect, **keys)])
        return [grade["passed"] for grade in result.json["runs"][-1]["expectations"]]

    return run


def test_each_mechanical_expectation_passes_and_fails(grades):
    pairs = [
        ({"contains": "soup"}, {"contains": "soup", "ignore_case": False}),
        ({"lacks": "stew"}, {"lacks": "SOUP"}),
        ({"regex": r"for \d\.\Z"}, {"regex": "^soup"}),
        ({"regex": r"(?s)\A(?=.*2)(?!.*stew)"}, {"regex": r"\A(?!.*soup)"}),
        ({"max_characters": 22}, {"max_characters": 21}),
        ({"min_characters": 22}, {"min_characters": 23}),
        ({"min_words": 5}, {"max_words": 4}),
        ({"command": "grep -q Soup"}, {"command": "grep -q Stew '{file}'"}),
        ({"command": "test -d {folder}/skills -a -f plan.yaml"}, {"command": "false"}),
    ]
    assert grades(*(item for pair in pairs for item in pair)) == [True, False] * len(pairs)


def test_rules_run_whole_or_by_id_against_the_original(grades):
    expect = [{"rules": "source"}, {"rules": "source/rules.yaml", "only": "no-new-facts"}]
    files = {**SOURCE, "two.md": "Soup for 2.", "four.md": "Soup for 4."}
    assert grades(*expect, files=files, original="two.md") == [False, True]
    assert grades(*expect, files=files, original="four.md") == [False, False]


def test_what_cannot_be_decided_is_an_error_and_no_fail(grades):
    expect = [{"command": "no-such-program"}, {"rules": "source", "only": "no-new-facts"}]
    flags = ["--judge", "command:echo perhaps"]
    assert grades(*expect, {"judge": "Is it kind?"}, flags=flags, files=SOURCE) == [None] * 3


def test_a_judge_is_asked_apart_and_sees_neither_the_skill_nor_an_arm(compare, tmp_path):
    judge = """\
        tee -a heard | grep -q hazard && echo '{"passed": true}' || echo No.
    """
    files = {**saying("By Earlier.", "A hazard, by later."), "judge.sh": judge}
    cases = [case({"judge": "Does it warn?"})]
    result = compare("--judge", "command:sh judge.sh", files=files, cases=cases)
    heard = (tmp_path / "heard").read_text().lower()
    assert result.json["verdict"] == "better"
    assert heard.count("does it warn?") == 6
    assert not any(word in heard for word in ("earlier", "later", "say "))


def test_the_delivered_file_is_graded_and_not_the_chatter(grades):
    files = {"model.sh": "echo Soup > page.md; echo I wrote a stew."}
    assert grades({"lacks": "stew"}, files=files, output="page.md") == [True]


def test_skill_creator_evals_go_in_and_its_gradings_come_out(compare, tmp_path):
    evals = [
        {"id": 1, "prompt": "Go.", "files": ["evals/in.txt"], "expectations": ["Warns", "Short"]},
        {"id": 2, "prompt": "Go on.", "assertions": [{"text": "Warns"}]},
        {"id": 3, "prompt": "Stop.", "expected_output": "A note"},
    ]
    files = {
        "new/evals/evals.json": json.dumps({"skill_name": "notes", "evals": evals}),
        "new/evals/in.txt": "SAY a hazard in the file",
        "judge.sh": "grep -q '^Short' && echo no || echo yes",
    }
    keys = {"cases": [], "evals": "new/evals/evals.json", "guardrails": [3], "repeats": 1}
    result = compare("--judge", "command:sh judge.sh", files=files, **keys).json
    assert [c["kind"] for c in result["cases"]] == ["target", "target", "guardrail"]
    assert "a hazard in the file" in result["runs"][0]["output"]
    grading = json.loads((tmp_path / "run/grading/eval-1/later/run-1/grading.json").read_text())
    assert grading["expectations"][0] == {"text": "Warns", "passed": True, "evidence": ""}
    assert grading["summary"] == {"passed": 1, "failed": 1, "total": 2, "pass_rate": 0.5}
    first, _ = sorted(tmp_path.glob("run/grading/runs/eval-1/*/run-1"))
    assert first.parent.name == "new_skill"
    assert json.loads((first / "grading.json").read_text()) == grading
    assert "a hazard in the file" in (first / "outputs/output.md").read_text()
