"""The GitHub Action and the pre-commit hooks, and the examples of them in the docs."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.projects import commit
from tests.reviewing.stand_in import PAGE, finding
from tests.skills import skill
from tests.support import FAMILY, ROOT, write
from tests.test_docs import fences

load = YAML(typ="safe").load
ACTION = load(ROOT / "action.yml")
HOOKS = {hook["id"]: hook for hook in load(ROOT / ".pre-commit-hooks.yaml")}
*WORKFLOWS, CONFIG = (
    load(text) for info, text in fences(ROOT / "docs/setup.md") if 'title=".' in info
)
ANSWER = json.dumps({"findings": [finding("VC-01", "will change your life")]})


@pytest.fixture
def action(tmp_path, tmp_path_factory):
    """Runs the action's last step in a project, as a runner does. It gives the step's outputs too."""
    temporary = tmp_path_factory.mktemp("runner")
    (temporary / "ledger").symlink_to(Path(sys.executable).parent.parent)
    outputs, step = temporary / "outputs", ACTION["runs"]["steps"][-1]

    def run(*, fork=False, **inputs):
        values = {name: each["default"] for name, each in ACTION["inputs"].items()} | inputs
        given = {f"${{{{ inputs.{name} }}}}": value for name, value in values.items()}
        env = {name: given.get(text, str(fork).lower()) for name, text in step["env"].items()}
        env |= {"PATH": os.environ["PATH"], "RUNNER_TEMP": temporary, "GITHUB_OUTPUT": outputs}
        outputs.write_text("")
        argv = ["bash", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(argv, cwd=tmp_path, env=env, capture_output=True, check=False)
        return done.returncode, done.stdout.decode(), outputs.read_text()

    return run


def test_inputs_are_arguments_and_never_shell_text(action, tmp_path):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    write(tmp_path / "$(touch x) a", skill("sow", "Seeds cost $25.\n"))
    code, out, _ = action(paths="$(touch x) a\n", strict="true", sarif="out.sarif")
    assert code == 1
    assert out.startswith("::error file=$(touch x) a/sow/SKILL.md,line=6")
    assert "live-string" in (tmp_path / "out.sarif").read_text()


def test_a_review_annotates_only_changed_lines_and_pays_once(action, tmp_path):
    write(tmp_path, {"docs/old.md": "Heavenly.\n", "model.sh": "echo >> calls; cat answer.json"})
    write(tmp_path / "source", FAMILY)
    commit(tmp_path)
    write(tmp_path, {"docs/menu.md": PAGE, "answer.json": ANSWER})
    inputs = {"command": "review", "paths": "docs", "since": "HEAD", "model": "command:sh model.sh"}
    _, out, outputs = action(**inputs, fork=True)
    assert "file=docs/menu.md,line=5" in out
    assert "old.md" not in out
    assert outputs == "reviewed=true\n"
    calls = (tmp_path / "calls").read_text()
    action(**inputs, sarif="out.sarif")
    assert "VC-01" in (tmp_path / "out.sarif").read_text()
    assert (tmp_path / "calls").read_text() == calls


def test_without_a_key_a_fork_gets_the_rules_and_a_branch_fails(action, tmp_path):
    write(tmp_path / "source", FAMILY)
    write(tmp_path, {"docs/menu.md": "Heavenly.\n"})
    inputs = {"command": "review", "paths": "docs", "model": "openai:any", "tier": "max"}
    code, out, outputs = action(**inputs, fork=True)
    assert (code, outputs) == (1, "reviewed=false\n")
    assert out.startswith("::warning title=Not reviewed::")
    assert "title=no-gush" in out
    assert action(**inputs)[0] == 3


def test_an_edited_build_fails_the_check_and_the_verification(action, ledger):
    write("source", FAMILY)
    ledger("build")
    assert action(command="build --check")[0] == 0
    Path("build/menu-writer/SKILL.md").write_text("Edited.")
    assert action(command="build --check")[0] == 1
    code, out, _ = action(command="verify", paths="build/menu-writer")
    assert code != 0
    assert "1 failed" in out


def test_no_other_command_can_be_run(action):
    assert action(command="install")[:2] == (
        2,
        "::error::The command must be lint, check, review, build --check or verify.\n",
    )


def test_the_documented_workflows_use_only_the_actions_inputs():
    steps = [step for each in WORKFLOWS for job in each["jobs"].values() for step in job["steps"]]
    used = {name for step in steps if step["uses"] == "OWNER/REPO@REF" for name in step["with"]}
    assert {"command", "model"} <= used <= ACTION["inputs"].keys()


def test_each_documented_hook_takes_its_arguments(ledger):
    [repository] = CONFIG["repos"]
    assert {hook["id"] for hook in repository["hooks"]} == HOOKS.keys()
    for hook in repository["hooks"]:
        arguments = [*shlex.split(HOOKS[hook["id"]]["entry"])[1:], *hook.get("args", ())]
        assert ledger(*arguments, "--help").code == 0
