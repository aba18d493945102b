import json
import sys

import pytest

from ledger.engine.base.spans import SourceText
from ledger.engine.run.examples import mismatches
from ledger.workspace.contract import load_rules

HAS_A_TEST = "import os, sys; sys.exit(not os.path.exists('tests/test_' + sys.argv[1][4:]))"
ALONE, TESTED = {"src/a.py": "a = 1"}, {"src/a.py": "a = 1", "tests/test_a.py": ""}


def load(bad, good, **keys):
    keys = keys or {"kind": "command", "run": [sys.executable, "-c", HAS_A_TEST, "{file}"]}
    rule = {"message": "m", "examples": {"bad": [bad], "good": [good]}, **keys}
    return load_rules(SourceText("rules.yaml", json.dumps({"rules": {"r": rule}})))


def test_the_program_starts_in_the_folder_and_is_given_its_first_file():
    right, _ = load({"files": ALONE}, {"files": TESTED})
    wrong, _ = load({"files": TESTED}, {"files": ALONE})
    assert (len(right), mismatches(right, run_commands=True)) == (1, [])
    assert [mismatch.side for mismatch in mismatches(wrong, run_commands=True)] == ["bad", "good"]


@pytest.mark.parametrize("files", [{"../a": ""}, {"/a": ""}, {"a": "", "a/b": ""}, {".": ""}])
def test_each_name_must_be_a_file_inside_the_folder(files):
    [fault] = load({"files": files}, "Text.")[1].findings
    assert "cannot be a file in the example's folder" in fault.message


def test_no_other_kind_takes_a_folder():
    [fault] = load({"files": ALONE}, "Text.", kind="regex", patterns=["a"])[1].findings
    assert fault.message == "only a `command` rule can have a folder as its example"
