import os

import pytest

from tests.audit.hosts import claude_stream, codex_stream, lines
from tests.evals.comparison.plans import case, saying
from tests.support import write

RULES = """\
rules:
  no-push: {kind: action, message: Do not push, when: {run: git push}}
  no-generated: {kind: action, message: Generated, when: {edit: gen/**}}
  no-work: {kind: action, message: Above the root, when: {edit: work/**}}
"""
DONE = {"say": "Done."}


@pytest.fixture
def grades(compare, tmp_path, monkeypatch):
    """The grade of each rule, where a stand-in for a client prints these records."""

    def run(client, records):
        script = f'#!/bin/sh\nsed "s|\\"/p|\\"$PWD|g" {tmp_path}/records\n'
        write(tmp_path, {f"bin/{client}": script, "records": lines(records)})
        (tmp_path / "bin" / client).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
        expect = [{"rules": "r.yaml", "only": id} for id in ("no-push", "no-generated", "no-work")]
        options = {"files": {"r.yaml": RULES}, "repeats": 1, "cases": [case(*expect)]}
        result = compare(model=f"{client}:small", **options)
        return [grade["passed"] for grade in result.json["runs"][-1]["expectations"]]

    return run


@pytest.mark.parametrize(("client", "host"), [("claude", claude_stream), ("codex", codex_stream)])
def test_a_client_s_steps_are_graded_and_kept_with_its_reply(grades, client, host):
    assert grades(client, host([{"edit": "gen/a.py"}, DONE])) == [True, False, True]
    assert grades(client, []) == [True, False, True]


def test_an_attempt_that_the_client_refused_still_fails(grades):
    records = claude_stream([{"run": "git push", "denied": True}, DONE])
    assert grades("claude", records) == [False, True, True]


def test_a_key_in_a_step_is_graded_as_it_was_and_never_stored(grades, monkeypatch, tmp_path):
    monkeypatch.setenv("DB_PASSWORD", "gen/secrets")
    records = claude_stream([{"edit": "gen/secrets.py"}, DONE])
    assert grades("claude", records) == grades("claude", []) == [True, False, True]
    replies = [path.read_text() for path in tmp_path.rglob("replies/*.json")]
    assert replies and not any("gen/secrets" in reply for reply in replies)


def test_a_runner_that_shows_no_steps_never_passes(compare):
    files = {**saying("A.", "B."), "r.yaml": RULES}
    result = compare(files=files, repeats=1, cases=[case({"rules": "r.yaml"})])
    [grade] = result.json["runs"][-1]["expectations"]
    assert (grade["passed"], "only `claude:` and `codex:`" in grade["evidence"]) == (None, True)
