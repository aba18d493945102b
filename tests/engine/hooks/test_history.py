import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import ROOT, gate, tree

PUSH = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git push"}}


def history(agent):
    [path] = agent.state.glob("sessions/*/history.json")
    return path


def hook(package, state):
    event, env = json.dumps(PUSH | {"session_id": "1"}), {"XDG_STATE_HOME": str(state)}
    return gate(package, "hook", "claude", input=event, env=env)


def test_calls_side_by_side_are_all_recorded(claude):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: claude.play([{"run": f"ls {n}", "exit": 0}]), range(24)))
    assert json.loads(history(claude).read_text())["judge"]["clock"] == 24


def test_a_history_does_not_grow_and_holds_no_command(claude):
    claude.play([{"run": f"echo secret-{n}", "exit": 0} for n in range(200)])
    text = history(claude).read_text()
    assert len(text) < 1000 and "secret" not in text


def test_a_resumed_session_goes_on_and_one_without_a_history_says_so(claude):
    claude.play([{"edit": "lib/a"}])
    assert claude.event("SessionStart", source="resume") == {}
    assert claude.stop()["decision"] == "block"
    other = claude.event("SessionStart", source="resume", session_id="other")
    assert "earlier steps are unchecked" in other["systemMessage"]
    assert claude.event("Stop", session_id="other") == {}


def test_a_new_session_prunes_those_of_long_ago(claude):
    claude.attempt("ls")
    old = history(claude).parent
    claude.event("Stop", session_id="second")
    assert old.exists()
    os.utime(old, (0, 0))
    claude.event("Stop", session_id="third")
    assert not old.exists() and len(list(old.parent.iterdir())) == 2


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 2}', '{"format": 1}'])
def test_a_damaged_history_is_told_of_and_plain_rules_still_hold(claude, text):
    claude.attempt("ls")
    history(claude).write_text(text)
    reply = claude.attempt("git push")
    assert "unchecked" in reply["systemMessage"] and "hookSpecificOutput" in reply


def test_with_nowhere_to_keep_a_history_plain_rules_still_hold(claude):
    claude.state.write_text("")
    reply = claude.attempt("git push")
    assert "cannot be kept" in reply["systemMessage"] and "hookSpecificOutput" in reply


def test_a_stored_history_opens(claude):
    claude.attempt("ls")
    shutil.copy(ROOT / "tests/formats/1/hooks/history.json", history(claude))
    reason = claude.stop()["reason"]
    assert "Build before you finish" in reason and "menu-writer-lite" in reason


def test_bytecode_is_kept_outside_the_package_and_is_not_trusted_when_damaged(home, tmp_path):
    before, first = tree(home.parent), hook(home, tmp_path)
    assert first.json["hookSpecificOutput"]["permissionDecision"] == "deny"
    kept = tree(tmp_path / "judgment-ledger/bytecode")
    assert kept and tree(home.parent) == before
    for name, data in kept.items():
        (tmp_path / "judgment-ledger/bytecode" / name).write_bytes(data[:-9])
    assert hook(home.parent / "menu-checker", tmp_path) == first


def test_a_step_loads_no_slow_module(home, tmp_path):
    env = {"XDG_STATE_HOME": str(tmp_path), "PYTHONPROFILEIMPORTTIME": "1"}
    done = gate(home, "hook", "claude", input=json.dumps(PUSH | {"session_id": "1"}), env=env)
    loaded = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert "json" in loaded and not loaded & {"dataclasses", "typing", "argparse", "subprocess"}


def test_a_damaged_package_lets_the_step_go_on_and_tells_the_user(home, tmp_path):
    copy = shutil.copytree(home, tmp_path / home.name)
    (copy / "contract/enforced.json").write_text("{}")
    done = hook(copy, tmp_path)
    assert (done.code, list(done.json)) == (0, ["systemMessage"])
    assert "enforced.json has changed" in done.json["systemMessage"]
