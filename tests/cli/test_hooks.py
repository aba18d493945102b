import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from ledger.compiler.hooks import Registration
from ledger.engine.base.contract import Installation
from ledger.engine.package.assertions import hooks
from ledger.engine.package.assertions.harness import AssertionResult
from tests.support import ROOT, gate, tree, write

EXAMPLE = ROOT / "examples/careful-changes"
RULES = ["--rules", EXAMPLE / "first-rule.yaml"]
CODEX = ["--agent", "codex", "--hooks"]
HOSTS = {
    "claude-code": (".claude/settings.json", "PreToolUse", "Bash"),
    "codex": (".codex/hooks.json", "PreToolUse", "Bash"),
    "gemini": (".gemini/settings.json", "BeforeTool", "run_shell_command"),
}


@pytest.fixture(autouse=True)
def project(ledger, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(write(tmp_path / "home", {".profile": ""})))
    monkeypatch.chdir(write(tmp_path / "project", {".git/HEAD": "", "src/a.py": ""}))


def force_push(agent, root=".", cwd=".", **env):
    """The reply of the command in a host's settings."""
    settings, name, tool = HOSTS[agent]
    [group] = json.loads(Path(root, settings).read_text())["hooks"][name]
    event = {"session_id": "1", "cwd": str(Path(cwd).absolute()), "hook_event_name": name}
    event |= {"tool_name": tool, "tool_input": {"command": "git push -f"}}
    env = {**os.environ, "PATH": str(Path(sys.executable).parent), **env}
    argv = ["/bin/sh", "-c", group["hooks"][0]["command"]]
    return subprocess.check_output(argv, input=json.dumps(event), cwd=cwd, env=env, text=True)


@pytest.mark.parametrize("agent", HOSTS)
def test_a_rule_holds_in_a_subfolder_of_a_clone_and_uninstall_leaves_nothing(ledger, agent):
    before = tree(".")
    assert ledger("install", *RULES, "--agent", agent, "--hooks").code == 0
    clone = shutil.copytree(".", "../a 'clone' $of it")
    assert ledger("uninstall", *RULES, "--agent", agent).code == 0
    assert tree(".") == before and sorted(map(str, Path().iterdir())) == [".git", "src"]
    copied = tree(clone)
    assert "Denied by the rule no-force-push" in force_push(agent, clone, f"{clone}/src")
    assert tree(clone) == copied


def test_hooks_for_the_user_hold_in_any_project(ledger):
    ledger("install", *RULES, *CODEX, "--user")
    assert "Denied" in force_push("codex", Path.home())
    assert ledger("uninstall", "--family", "first-rule", "--agent", "codex", "--user").code == 0
    assert not (Path.home() / ".codex").exists()


def test_the_command_passes_over_a_false_python_and_tells_the_user_when_it_cannot_start(ledger):
    ledger("install", *RULES, *CODEX)
    path = write("../bin", {"python3": "#!/bin/sh\nexit 49\n"}).absolute()
    (path / "python3").chmod(0o755)
    assert list(json.loads(force_push("codex", PATH=str(path)))) == ["systemMessage"]
    (path / "python").symlink_to(sys.executable)
    assert "Denied" in force_push("codex", PATH=str(path))
    shutil.rmtree(".codex/ledger")
    assert "first-rule is gone" in json.loads(force_push("codex"))["systemMessage"]


def test_install_says_what_waits_and_what_is_left_to_do_and_verify_runs_the_settings(ledger):
    said = ledger("install", EXAMPLE / "source", *CODEX).out
    assert said.partition("\n")[2] == snapshot("""\
Installed 1 package in .agents/skills.
Put the hooks of careful in .codex/hooks.json.
  From the start of a session: tests-before-commit, no-generated-edits, no-skipped-tests
  Only once the agent has loaded careful-change: failing-test-first, tests-before-stop
  To try a command: echo '{"hook_event_name": "PreToolUse", "session_id": "try", "tool_name": "Bash", "tool_input": {"command": "git push -f"}}' | python3 .agents/skills/careful-change/scripts/gate.py hook codex
Still to do:
  Open this project in Codex, and trust it when you are asked.
  Trust each hook in /hooks. Until then Codex skips them, and again after they change.
  Commit .codex/hooks.json and .agents/skills, and your team has them too, with only Python to install.
""")
    last = ledger("verify", ".agents/skills", "--format", "json").json["assertions"][-1]
    assert ".codex/hooks.json" in last["proves"] and last["result"] == "passed"

    settings = Path(".codex/hooks.json")
    whole = settings.read_text()
    settings.write_text(whole.replace('"Stop"', '"Pause"'))
    assert "there is none for Stop" in ledger("verify", ".agents/skills").out
    ledger("install", EXAMPLE / "source", "--agent", "codex")
    assert json.loads(settings.read_text()) == json.loads(whole)
    assert ledger("uninstall", EXAMPLE / "source", "--to", ".agents/skills", "--hooks").code == 0
    assert not settings.exists() and Path(".agents/skills/careful-change/SKILL.md").exists()


def test_a_plugin_ships_hooks_whose_proof_fails_once_they_enforce_nothing(ledger):
    ledger("build", EXAMPLE / "source", "--target", "plugin", "--out", "plugin")
    last = ledger("verify", "plugin", "--format", "json").json["assertions"][-1]
    assert "plugin/hooks/hooks.json" in last["proves"] and last["result"] == "passed"
    assert ledger("lint", "plugin", "--strict").code == 0

    home = Path("plugin/skills/careful-change").absolute()
    proofs = list(hooks.assertions(Installation.open(home, home)))
    (home / "contract/enforced.json").unlink()
    assert [AssertionResult.of("", proof).result for proof in proofs] == ["failed"] * 5


def test_a_rule_takes_its_script_along_and_runs_it_on_the_edited_file(ledger):
    rule = "{kind: command, message: Bad, files: ['*.py'], run: [sh, '{scripts}/no.sh', '{file}']}"
    write("team", {"rules.yaml": f"rules: {{mine: {rule}}}", "scripts/no.sh": 'echo "$1"; exit 1'})
    assert ledger("install", "--rules", "team/rules.yaml", "--agent", "gemini", "--hooks").code == 0
    shutil.rmtree("team")
    event = {"session_id": "1", "cwd": str(Path.cwd()), "tool_name": "write_file"}
    event["tool_input"] = {"file_path": "src/a.py", "content": "a\nb\n"}
    for name, text in [("BeforeTool", "a\n"), ("AfterTool", "a\nb\n")]:
        write(".", {"src/a.py": text})
        given = json.dumps(event | {"hook_event_name": name})
        reply = gate(
            Path(".gemini/ledger/rules").absolute(), "hook", "gemini", input=given, cwd="src"
        )
    assert "error[mine]" in reply.out and str(Path("src/a.py").absolute()) in reply.out


def test_a_second_install_names_the_rules_that_it_drops(ledger):
    text = (EXAMPLE / "first-rule.yaml").read_text()
    for rules in (text, text.replace("no-force-push", "no-forcing")):
        write(".", {"team.yaml": rules})
        result = ledger("install", "--rules", "team.yaml", *CODEX, "--format", "json")
    [about] = result.json["hooks"]
    assert (about["rules"], about["dropped"]) == (["no-forcing"], ["no-force-push"])
    assert "no-forcing" in force_push("codex")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*RULES, "--agent", "cursor", "--hooks"], "no hooks for cursor yet"),
        ([*RULES, "--to", "skills", "--hooks"], "needs --agent"),
        ([*RULES, "--agent", "codex"], "add --hooks"),
        (["--rules", "words.yaml", *CODEX], "nothing for a hook to enforce"),
        ([*RULES, "--agent", "gemini", "--hooks"], ".gemini/settings.json:1:8"),
        ([EXAMPLE / "source", "--agent", "gemini", "--hooks"], "no last comma"),
    ],
)
def test_a_refused_install_changes_nothing(ledger, arguments, cause):
    words = "rules: {plain: {kind: wordlist, message: Hype, terms: [epic]}}"
    before = tree(write(".", {"words.yaml": words, ".gemini/settings.json": '{"a": 1,}'}))
    code, _, err = ledger("install", *arguments)
    assert (code, tree(".")) == (2, before) and cause in err


def test_a_command_that_was_edited_by_hand_stays_unless_forced(ledger):
    settings = Path(".codex/hooks.json")
    groups = Registration("first-rule", "codex", "a", "project").groups
    text = json.dumps({"hooks": {"Stop": [groups["Stop"]]}}).replace("python3", "pypy")
    write(".", {settings: text})
    assert "edited by hand" in ledger("uninstall", *RULES, "--agent", "codex").err
    assert settings.read_text() == text
    ledger("uninstall", *RULES, "--agent", "codex", "--force")
    assert not settings.exists()


def test_stored_settings_are_recognised(ledger):
    write(".", {".codex/hooks.json": (ROOT / "tests/formats/1/hooks/hooks.json").read_bytes()})
    assert ledger("uninstall", *RULES, "--agent", "codex").code == 0
    assert not Path(".codex").exists()


def test_claude_is_another_name_for_claude_code(ledger):
    assert ledger("install", *RULES, "--agent", "Claude", "--hooks").code == 0
    assert "Denied" in force_push("claude-code")
    assert ledger("uninstall", *RULES, "--agent", "claude").code == 0


@pytest.mark.parametrize("ignored", [".codex/", "*.json", "scripts/", "*.log"])
def test_install_warns_when_git_ignores_what_it_says_to_commit(ledger, ignored):
    shutil.rmtree(".git")
    subprocess.run(["git", "init", "-q", write(".", {".gitignore": ignored})], check=True)
    assert ("Git ignores" in ledger("install", *RULES, *CODEX).out) == (ignored != "*.log")
    subprocess.run(["git", "add", "--force", ".codex"], check=True)
    assert "Git ignores" not in ledger("install", *RULES, *CODEX).out


@pytest.mark.parametrize("agent", HOSTS)
def test_the_line_that_install_prints_can_be_pasted(ledger, agent):
    said = ledger("install", *RULES, "--agent", agent, "--hooks").out
    line = said.partition("To try a command: ")[2].splitlines()[0]
    env = {**os.environ, "PATH": str(Path(sys.executable).parent)}
    reply = subprocess.check_output(["/bin/sh", "-c", line], env=env, text=True)
    assert "Denied by the rule no-force-push" in reply and "systemMessage" not in reply
