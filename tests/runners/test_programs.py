import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ledger.engine.base.errors import Refusal, UsageError
from ledger.runners import Call, Model, Session
from ledger.runners.programs import split_command
from tests.support import tree, write

SCHEMA = {"type": "object"}
STAND_IN = """\
#!/bin/sh
printf '%s\\n' "$@" > {home}/arguments
pwd > {home}/folder
cat > {home}/prompt
cat {home}/output
exit {status}
"""


@pytest.fixture
def ask(tmp_path):
    def ask(spec, prompt="Hello", timeout=20, **call):
        session = Session(tmp_path / "run", timeout=timeout)
        return session.answer(Model.parse(spec), [Call("1", prompt, **call)])[0]

    return ask


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Puts a program that prints these events first on PATH, under a client's name."""

    def install(name, *events, status=0):
        script = STAND_IN.format(home=shlex.quote(str(tmp_path)), status=status)
        write(tmp_path, {f"bin/{name}": script, "output": "\n".join(map(json.dumps, events))})
        (tmp_path / "bin" / name).chmod(0o755)
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}")

    return install


def test_a_command_reads_the_prompt_and_prints_the_answer(ask):
    assert ask("command:cat", "你好" * 100_000).text == "你好" * 100_000


@pytest.mark.parametrize(
    "line", ["cat | tr H J", "cat|tr H J", "tr H J; true", 'tr H "$LETTER"', "sh ~/swap.sh"]
)
def test_a_command_line_may_use_the_shell(ask, line, tmp_path, monkeypatch):
    monkeypatch.setenv("LETTER", "J")
    monkeypatch.setenv("HOME", str(write(tmp_path, {"swap.sh": "tr H J"})))
    assert ask(f"command:{line}").text == "Jello"


@pytest.mark.parametrize(
    "line",
    [
        "sh 'my writer.sh'>made.txt",
        "LETTER=J sh my\\ writer.sh > made.txt",
        'cat | sh "my writer.sh" 2>/dev/null >> made.txt',
        "sh saver.sh",
    ],
)
def test_a_command_in_a_calls_folder_still_finds_the_users_script(ask, line, tmp_path, monkeypatch):
    files = {"my writer.sh": "cat", "saver.sh": "cat > made.txt", "made.txt": "Mine"}
    monkeypatch.chdir(write(tmp_path, files))
    assert ask(f"command:{line}", folder=tmp_path / "work").error is None
    assert tree(tmp_path / "work") == {"made.txt": b"Hello"}
    assert (tmp_path / "made.txt").read_text() == "Mine"


def test_a_file_in_the_calls_folder_is_meant_before_the_users_own(ask, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"page.md": "Mine", "work/page.md": "A copy"}))
    ask("command:tee page.md", folder=tmp_path / "work")
    assert [Path(name).read_text() for name in ("page.md", "work/page.md")] == ["Mine", "Hello"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("sh -c 'echo {}; echo broken >&2; exit 4'", "exited with status 4: broken"),
        ("true", "the reply is empty"),
        ("yes", "printed more than 16 MB"),
    ],
)
def test_a_command_that_goes_wrong_gives_no_answer(ask, line, error):
    assert ask(f"command:{line}").error == error


def has_ended(pid_file):
    def sleeps():
        try:
            return "zombie" not in Path("/proc", pid_file.read_text().strip(), "status").read_text()
        except OSError:
            return False

    return not all(sleeps() and time.sleep(0.05) is None for _ in range(100))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_time_out_ends_all_that_the_program_started(ask, tmp_path):
    reply = ask("command:sh -c 'sleep 60 & echo $! > child; wait'", timeout=1, folder=tmp_path)
    assert reply.error == "timed out after 1 s"
    assert has_ended(tmp_path / "child")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_cancelled_job_leaves_no_program_running(tmp_path):
    write(tmp_path, {"judge.sh": "echo $$ > child; sleep 0.5; kill -TERM $PPID; exec sleep 20"})
    script = (
        "from pathlib import Path; from ledger.runners import Call, Model, Session;"
        "Session(Path('run')).answer(Model.parse('command:sh judge.sh'), [Call('1', 'Hello')])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert has_ended(tmp_path / "child")
    assert done.returncode == 128 + signal.SIGTERM


def test_a_missing_program_is_refused_before_any_call(ask):
    with pytest.raises(Refusal, match="no such program"):
        ask("command:no-such-judge --flag")


@pytest.mark.parametrize("spec", ["opnai:small", "openai", "command:", "command:echo 'open", ""])
def test_a_spec_that_names_no_model_is_wrong_usage(ask, spec):
    with pytest.raises(UsageError):
        ask(spec)


def test_claude_judges_without_tools_in_an_empty_folder(ask, client, tmp_path):
    usage = {"input_tokens": 5, "cache_read_input_tokens": 20, "output_tokens": 2}
    result = {"type": "result", "subtype": "success", "is_error": False, "result": "Done."}
    client(
        "claude", result | {"structured_output": {"a": 1}, "usage": usage, "total_cost_usd": 0.5}
    )
    reply = ask("claude:large", schema=SCHEMA)
    assert (reply.text, reply.error, reply.tokens, reply.cost) == ('{"a": 1}', None, 27, 0.5)
    assert (tmp_path / "arguments").read_text().splitlines() == [
        *(
            "-p",
            "--output-format",
            "json",
            "--model",
            "large",
            "--safe-mode",
            "--strict-mcp-config",
        ),
        *("--json-schema", json.dumps(SCHEMA), "--tools", ""),
    ]
    assert (tmp_path / "prompt").read_text() == "Hello"
    assert not Path((tmp_path / "folder").read_text().strip()).exists()


@pytest.mark.parametrize(
    ("result", "error"),
    [
        ({"subtype": "error_max_turns", "is_error": True}, "claude failed: error_max_turns"),
        ({"subtype": "success", "is_error": True, "result": "429"}, "claude failed: 429"),
        ({"result": "{", "stop_reason": "max_tokens"}, "the model stopped early: max_tokens"),
        ({"subtype": "success", "result": ""}, "the reply is empty"),
        ({"type": "system"}, "claude printed no result"),
    ],
)
def test_claudes_failures_are_no_answers(ask, client, result, error):
    client("claude", {"type": "result"} | result)
    assert ask("claude:large").error == error


def said(text, kind="agent_message"):
    return {"type": "item.completed", "item": {"type": kind, "text": text}}


def test_codex_answers_with_its_last_message(ask, client, tmp_path):
    usage = {"input_tokens": 9, "cached_input_tokens": 4, "output_tokens": 2}
    done = {"type": "turn.completed", "usage": usage}
    client("codex", said("Looking."), said("{}"), said("Hm.", "reasoning"), done)
    reply = ask("codex:large", schema=SCHEMA)
    assert (reply.text, reply.error, reply.tokens) == ("{}", None, 11)
    assert {"read-only", "--output-schema", "-"} <= {*(tmp_path / "arguments").read_text().split()}


@pytest.mark.parametrize(
    ("events", "status", "error"),
    [
        ([{"type": "turn.failed", "error": {"message": "429"}}], 1, "codex failed: 429"),
        ([said("{}")], 0, "codex did not complete its turn"),
        ([{"type": "turn.completed"}], 0, "the reply is empty"),
        ([], 2, "exited with status 2"),
    ],
)
def test_codexs_failures_are_no_answers(ask, client, events, status, error):
    client("codex", *events, status=status)
    assert ask("codex:large").error == error


def test_a_writer_may_run_scripts_and_a_run_that_could_not_is_no_answer(ask, client, tmp_path):
    denial = {"tool_name": "Bash", "tool_input": {"command": "ruby scripts/a.rb"}}
    client("claude", {"type": "result", "result": "Done.", "permission_denials": [denial]})
    assert ask("claude:large", folder=tmp_path).error.endswith("script: ruby scripts/a.rb")
    assert "--allowedTools\nBash(python3 *scripts/*)" in (tmp_path / "arguments").read_text()


def test_the_tokens_of_subagents_count(ask, client):
    models = {"large": {"inputTokens": 5, "outputTokens": 2}, "small": {"inputTokens": 30}}
    client("claude", {"result": "Done.", "usage": {"input_tokens": 5}, "modelUsage": models})
    assert ask("claude:large").tokens == 37


@pytest.mark.parametrize("odd", ["n/a", [1], {"input_tokens": "n/a"}, -1, float("nan")])
def test_a_clients_odd_fields_crash_nothing(ask, client, odd):
    keys = ("usage", "modelUsage", "total_cost_usd", "permission_denials", "stop_reason")
    client("claude", {"result": "Done.", **dict.fromkeys(keys, odd)})
    reply = ask("claude:large")
    assert (reply.text, reply.tokens, reply.cost) == ("Done.", None, None)
    events = {"type": odd}, {"type": "item.completed", "item": odd}
    client("codex", *events, {"type": "turn.failed", "error": odd})
    assert ask("codex:large").error.startswith("codex failed")


def test_codex_gets_the_users_provider_and_nothing_else_of_theirs(ask, client, tmp_path):
    config = """\
    model_provider = "own"
    mcp_servers.notes.command = "notes"
    model_providers.own = {base_url = "http://127.0.0.1/v1", experimental_bearer_token = "dummy"}
    """
    write(tmp_path, {".codex/config.toml": config})
    client("codex", said("Done."), {"type": "turn.completed"})
    ask("codex:large")
    arguments = (tmp_path / "arguments").read_text()
    shown = [word in arguments for word in ("--ignore-user-config", "127.0.0.1", "notes", "dummy")]
    assert shown == [True, True, False, False]


def test_a_windows_command_line_loses_its_quotes_and_keeps_its_backslashes():
    words = split_command(r'"C:\My Tools\judge.exe" --in="a b" .\c', windows=True)
    assert words == [r"C:\My Tools\judge.exe", "--in=a b", r".\c"]
