import json
import os

import pytest

from ledger.evals.triggers.catalogue import read_catalogue
from ledger.evals.triggers.choices import _observed
from ledger.runners import Reply
from tests.evals.triggers.samples import SKILLS, query
from tests.support import write

INIT = {"type": "system", "subtype": "init", "skills": list(SKILLS)}
TALK = {"type": "assistant", "message": {"content": [{"type": "text", "text": "Skill forms"}]}}
DONE = {"type": "result", "subtype": "success", "is_error": False, "result": "Done."}


def calling(tool, **given):
    block = {"type": "tool_use", "name": tool, "input": given}
    return {"type": "assistant", "message": {"content": [block]}}


def test_the_choice_is_the_models_and_the_label_goes(triggers):
    model = ["--run", "run", "--model", """command:echo '{"skills": ["Sheets"]}'"""]
    result = triggers(*model).json
    assert [q["best"] for q in result["queries"]] == ["sheets"] * 5
    assert (result["agreement"], result["model_loads"]["right"]) == (0.4, 1)
    assert "UNVERIFIED" not in json.dumps(result) + triggers(*model, form="text").out
    assert triggers(*model, "--dry-run").json["calls"] == 0


@pytest.mark.parametrize("command", ["sleep 5", "false", "echo I cannot say"])
def test_no_answer_is_not_a_skill_that_did_not_fire(triggers, command):
    flags = ["--run", "run", "--timeout", "0.1", "--model", f"command:{command}"]
    result = triggers(*flags, queries=[query("merge", "forms")])
    assert (result.code, result.json["accuracy"], result.json["model_loads"]) == (3, None, None)
    assert result.json["queries"][0]["error"]


@pytest.fixture
def claude(triggers, tmp_path, monkeypatch):
    """Runs two queries on a stand-in that prints these events, and notes where it ran."""

    def run(*events):
        stream = "".join(f"{json.dumps(event)}\n" for event in events)
        script = f"#!/bin/sh\necho $PWD $(ls .claude/skills) $* >> {tmp_path}/calls\n"
        write(tmp_path, {"bin/claude": f"{script}cat {tmp_path}/stream\n", "stream": stream})
        (tmp_path / "bin/claude").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}")
        queries = [query("merge", "forms"), query("sign", "forms")]
        result = triggers("--run", "run", "--model", "claude:small", queries=queries)
        return result.json["queries"][0]

    return run


def test_claude_runs_in_a_new_project_each_time_and_its_whole_stream_is_read(claude, tmp_path):
    events = [
        INIT,
        TALK,
        calling("Read", skill="trips"),
        calling("Skill", skill="kit:sheets"),
        DONE,
    ]
    assert claude(*events)["loaded"] == ["sheets"]
    folders, rest = zip(
        *(c.split(" ", 1) for c in (tmp_path / "calls").read_text().splitlines()), strict=True
    )
    assert len(set(folders)) == 2
    assert rest[0] == (
        "forms sheets trips -p --output-format stream-json --verbose --model small"
        " --setting-sources project --strict-mcp-config --max-turns 5"
    )


@pytest.mark.parametrize(
    ("events", "loaded", "error"),
    [
        ([INIT, TALK, DONE], [], None),
        ([INIT, TALK, {**DONE, "subtype": "error_max_turns", "is_error": True}], [], None),
        ([INIT, calling("Skill", skill="forms")], ["forms"], None),
        ([INIT, TALK], None, "claude failed: its stream has no result"),
        ([INIT, {**DONE, "is_error": True, "result": "No key"}], None, "claude failed: No key"),
        (
            [{**INIT, "skills": ["sheets", "trips"]}, DONE],
            None,
            "claude did not list `forms` among its skills",
        ),
    ],
)
def test_silence_counts_only_in_a_finished_stream_that_offered_the_skill(
    claude, events, loaded, error
):
    turn = claude(*events)
    assert (turn["loaded"], turn["error"]) == (loaded, error)


def test_truth_has_many_spellings_and_a_hidden_skill_need_not_be_listed(tmp_path):
    keys = {"hidden": "user-invocable: No", "manual": "disable-model-invocation: on"}
    write(tmp_path, {f"{n}/SKILL.md": f"---\ndescription: d\n{k}\n---\n" for n, k in keys.items()})
    catalogue = read_catalogue(tmp_path)
    stream = json.dumps([{**INIT, "skills": []}, calling("Skill", skill="hidden"), DONE])
    assert list(catalogue.offers) == ["hidden"]
    assert _observed(Reply(stream), catalogue).text == '{"skills": ["hidden"]}'
