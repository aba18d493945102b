import json
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from ledger.engine.base.wire import from_json
from ledger.engine.review.run import Run
from tests.support import ROOT, tree, write

GATE = (
    "import sys, pathlib, ledger.engine.package.gate as g; p = pathlib.Path('skill').absolute(); "
)
GATE += "sys.exit(g.main(sys.argv[1:], p, p))"
HOLD = "import pathlib, ledger.engine.review.folder as f\n"
HOLD += "with f.Folder(pathlib.Path('my run')).open(): print(flush=True); input()"


def python(*arguments, **options):
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{arguments[0]}",
    ]
    return subprocess.Popen([*command, *arguments[1:]], stdout=subprocess.PIPE, **options)


def test_parallel_answers_wait_for_the_lock_and_a_killed_holder_frees_it(agent):
    briefs = agent.start().json["briefs"]
    with python(HOLD, stdin=subprocess.PIPE) as holder:
        holder.stdout.readline()
        reviewers = []
        for brief, card in zip(briefs, ["VC-01", "VC-02"], strict=True):
            finding = {"card": card, "quote": "Wild", "verdict": "confirmed", "reason": "It does."}
            answer = {"brief": brief["id"], "findings": [finding]}
            Path(brief["answer_path"]).write_text(json.dumps(answer))
            reviewers.append(
                python(GATE, "review", "submit", brief["answer_path"], "--run", "my run")
            )
        with pytest.raises(subprocess.TimeoutExpired):
            reviewers[0].wait(1)
        holder.kill()
    for reviewer in reviewers:
        reviewer.communicate()
    assert (agent.at, list(agent.standing)) == (("repair", 1), ["F-1", "F-2"])


def test_a_step_that_was_cut_short_after_its_commit_is_completed_by_the_next(agent):
    agent.start(draft="A heavenly soup.\n")
    before = tree("my run")
    status = agent.repair(("heavenly", "leek")).json
    after = tree("my run")
    shutil.rmtree("my run")
    write("my run", {**before, "run.json": after["run.json"]})
    assert (agent.status, tree("my run")) == (status, after)


@pytest.mark.parametrize("name", ["in.md", "original.md", "my run/draft/rewritten.md"])
def test_a_text_that_changes_under_the_run_is_noticed(agent, name):
    agent.start(tier="lite")
    Path(name).write_text("Something else.")
    result = agent.finish()
    assert (result.code, "has changed" in result.err, tree("out")) == (3, True, {})
    Path(name).unlink()
    assert agent.finish().code == 0


@pytest.mark.parametrize("change", ["tier", "contract"])
def test_a_run_cannot_go_on_at_another_dose_or_under_another_contract(agent, change):
    agent.start()
    agent.install(**{change: {"tier": "lite", "contract": replace(agent.menu, rules=())}[change]})
    assert agent.review("status").code == 3


@pytest.mark.parametrize("record", ["", "[]", '{"format": 1}', '{"format": 2}'])
def test_a_damaged_record_gives_no_verdict(agent, record):
    agent.start()
    Path("my run/run.json").write_text(record)
    assert agent.review("status").code == 3


def test_wrong_usage_begins_no_run_and_harms_none(agent):
    agent.install()
    write(".", {"a.md": "Soup.", "empty.md": "\n"})
    assert agent.review("status").code == 2
    assert agent.review("start", "a.md").code == 2
    assert agent.review("start", "empty.md", "--original", "a.md").code == 2
    status = agent.start().json
    assert (agent.start().code, agent.status) == (2, status)


def test_the_printed_commands_alone_carry_a_run_to_its_end(agent):
    status = agent.start(draft="A heavenly soup for Mrs Lee.\n").json
    write("my run", {"edits.json": '[{"old": "heavenly", "new": "leek"}]'})
    states = []
    while "next" in status:
        states.append(status["state"])
        for brief in status["briefs"]:
            Path(brief["answer_path"]).write_text(
                json.dumps({"brief": brief["id"], "findings": []})
            )
        status = agent.gate(*shlex.split(status["command"].replace("RULING", "dismiss"))[2:]).json
    assert (states, status["ok"]) == (["repair", "review", "review", "human", "done"], True)


def test_finish_replaces_only_what_it_wrote(agent):
    agent.start(tier="lite", draft="A heavenly soup.\n")
    agent.finish("--unresolved")
    agent.repair(("heavenly", "leek"))
    assert agent.finish().json == json.loads(Path("my run/result.json").read_text())
    Path("out/rewritten.md").write_text("Mine.")
    assert (agent.finish().code, tree("out")) == (2, {"rewritten.md": b"Mine."})


def test_a_checker_never_writes_over_its_input(agent):
    agent.install("checker", "lite")
    write("out", {"findings.json": "Soup."})
    agent.review("start", "out/findings.json")
    assert (agent.finish().code, tree("out")) == (2, {"findings.json": b"Soup."})


def test_a_run_of_format_1_still_opens():
    run = from_json(Run, json.loads((ROOT / "tests/formats/1/review/run.json").read_bytes()))
    assert [brief.id for brief in run.pending] == ["r2-1-recheck"]
    assert [(entry.id, entry.awaits_person) for entry in run.standing] == [("F-1", True)]
