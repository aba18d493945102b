"""What users stored with format 1 still opens. The other formats are tested beside their readers."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger.engine.base.contract import Contract
from ledger.engine.base.wire import from_json
from ledger.engine.hooks.main import respond
from tests.projects import commit
from tests.support import ROOT, gate, tree, write

STORED = ROOT / "tests/formats/1"
SHELL = "replies-writer-lite"


@pytest.fixture(autouse=True)
def source(ledger):
    shutil.copytree(STORED / "source", "source")


def test_a_stored_source_lints_and_builds(ledger):
    assert ledger("build", "--format", "json").json["ok"]


def test_a_stored_contract_opens_whole():
    stored = json.loads((STORED / "contract/contract.json").read_bytes())
    contract = from_json(Contract, stored)
    assert [rule.id for rule in contract.rules] == ["no-promises", "no-new-facts"]
    assert contract.cards[0].bad[1].original == "The team has your report."


def test_a_stored_shell_runs_on_a_home_built_today(ledger):
    ledger("build")
    shutil.rmtree(f"build/{SHELL}")
    shutil.copytree(STORED / "installed" / SHELL, f"build/{SHELL}")
    assert "we guarantee" in gate(f"build/{SHELL}", "show", "no-promises").out


def test_a_stored_install_is_recognised_and_upgraded(ledger):
    shutil.copytree(STORED / "installed", "skills")
    assert ledger("build", "--out", "skills").code == 0
    assert ledger("uninstall", "--to", "skills").code == 0
    assert list(Path("skills").iterdir()) == []


@pytest.mark.parametrize("shell", ["stored", "built"])
def test_a_spawned_worker_finds_the_engine(ledger, shell):
    ledger("build")
    if shell == "stored":
        shutil.copytree(STORED / "installed" / SHELL, f"build/{SHELL}", dirs_exist_ok=True)
    # With a second thread, workers are spawned as on macOS and Windows.
    threaded = "import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()"
    write(".", {"site/sitecustomize.py": threaded, "reply.md": "We guarantee it.\n"})
    command = [sys.executable, f"build/{SHELL}/scripts/gate.py", "check", "reply.md"]
    environment = {**os.environ, "PYTHONPATH": "site"}
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr, b"no-promises" in done.stdout) == (1, b"", True)
    assert not list(Path("build").rglob("__pycache__"))


@pytest.fixture(params=["review-bound-to-home", "review-bound-to-rules"])
def resume(request, ledger):
    """Builds the stored source after an edit, and gives a stored run's steps on that build."""
    shutil.copytree(STORED / request.param, "run")

    def build(file="family.yaml", old="", new=""):
        path = Path("source", file)
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))
        assert ledger("build").code == 0
        return lambda *step: gate("build/replies-writer", "review", *step, "--run", "run")

    return build


@pytest.mark.parametrize("version", ["0.1.0", "0.1.1", "0.3.2"])
def test_a_stored_run_finishes_after_an_upgrade(resume, version):
    review = resume("family.yaml", "0.1.0", version)
    for brief in review("status").json["briefs"]:
        write(".", {"answer.json": json.dumps({"brief": brief["id"], "findings": []})})
        review("submit", "answer.json")
    assert review("finish", "--out", "out").json["ok"]


@pytest.mark.parametrize(
    "edit",
    [
        ("rules.yaml", "we guarantee", "we guarantee, we swear"),
        ("voice.md", "in other words", "in new words"),
        ("tiers.yaml", "passes: 1", "passes: 2"),
    ],
)
def test_a_stored_run_is_refused_once_what_judges_it_has_changed(resume, edit):
    code, _, err = resume(*edit)("status")
    assert (code, "changed since this run began" in err) == (3, True)


def keys_in(value, above=()):
    """The path to each key in some JSON, whichever item of a list has it."""
    if isinstance(value, list):
        return {path for item in value for path in keys_in(item, above)}
    if isinstance(value, dict):
        below = (path for key in value for path in keys_in(value[key], (*above, key)))
        return {*below, *((*above, key) for key in value)}
    return set()


@pytest.fixture
def plugin(ledger):
    """A source with `plugin/`, `samples/`, `folders` and action rules, and most of its build."""
    shutil.rmtree("source")
    shutil.copytree(STORED / "plugin", ".", dirs_exist_ok=True)


def test_a_stored_plugin_builds_over_its_stored_output(ledger, plugin):
    assert ledger("build").code == 0
    assert ledger("build", "--check").code == 0
    assert "version 1.0.0" in Path("build/commands/version.md").read_text()
    assert Path("build/skills/team/notes/SKILL.md").is_file()
    assert Path("build/.gitattributes").read_text().count("support begins") == 1
    assert "disk was full" in gate("build/skills/support-writer", "show", "samples").out


def test_a_stored_manifest_lists_all_of_a_plugin(ledger, plugin):
    assert ledger("uninstall", "--to", "build").code == 0
    assert tree("build").keys() <= {".gitattributes"}


def test_a_stored_contract_keeps_its_samples_and_action_rules():
    path = STORED / "plugin/build/skills/support-writer/contract/contract.json"
    stored = json.loads(path.read_bytes())
    opened = from_json(Contract, stored)
    assert keys_in(stored) <= keys_in(json.loads(json.dumps(opened.to_json())))
    assert (len(opened.samples), opened.rules[1].kind) == (1, "action")


def test_a_stored_review_and_audit_still_teach_and_a_stored_patch_is_ours(ledger, plugin):
    shutil.copytree(STORED / "learning", ".", dirs_exist_ok=True)
    learn = ("learn", "review.json", "audit.json", "--out", "lessons.patch", "--format", "json")
    lessons = ledger(*learn).json
    assert [proposal["text"] for proposal in lessons["proposals"]] == ["rest assured"]
    assert {count["id"]: count["stood"] for count in lessons["counts"]}["tests-before-commit"] == 1
    assert keys_in(json.loads(Path("learn.json").read_bytes())) <= keys_in(lessons)


def test_an_audit_has_every_key_of_a_stored_one(ledger, plugin):
    write(".", {"session.json": '[{"edit": "src/a.py"}, {"run": "git commit"}]'})
    audit = ledger("audit", "session.json", "--format", "json").json
    assert keys_in(json.loads((STORED / "learning/audit.json").read_bytes())) <= keys_in(audit)


@pytest.fixture
def lone_rules(ledger):
    """What `install --rules house.yaml --hooks` left in a project, less the engine."""
    return shutil.copytree(STORED / "lone-rules/claude", Path(".claude"))


def test_a_stored_plan_of_hooks_is_still_enforced(lone_rules, tmp_path):
    event = {"session_id": "1", "cwd": str(tmp_path), "hook_event_name": "PreToolUse"}
    event |= {"tool_name": "Bash", "tool_input": {"command": "git push -f"}}
    home = (lone_rules / "ledger/house-rules").absolute()
    reply = respond("claude", json.dumps(event).encode(), home, str(tmp_path / "state"))
    assert reply["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_stored_lone_rules_are_upgraded_and_removed(ledger, lone_rules):
    rule = "no-reset: {kind: action, message: Keep it, when: {run: git reset}}"
    write(".", {"house.yaml": f"rules:\n  {rule}\n"})
    where = ("--rules", "house.yaml", "--agent", "claude-code")
    [hooks] = ledger("install", *where, "--hooks", "--format", "json").json["hooks"]
    assert hooks["dropped"] == ["no-force-push", "no-skipped-tests"]
    assert ledger("uninstall", *where).code == 0
    assert not lone_rules.exists()


def test_a_stored_import_still_checks_and_may_be_imported_over(ledger):
    shutil.rmtree("source")
    shutil.copytree(STORED / "imported", ".", dirs_exist_ok=True)
    write(".", {".hidden/menu.md": "A heavenly soup, by @heavenly.\n"})
    findings = ledger("check", ".", "--format", "json").json["findings"]
    assert [(each["id"], each["column"]) for each in findings] == [("house-gush", 3)]
    style = "extends: existence\nmessage: Cut it\ntokens: [very]\n"
    ini = "StylesPath = styles\n[*.md]\nBasedOnStyles = House\n"
    write(".", {".vale.ini": ini, "styles/House/Very.yml": style})
    assert ledger("import", "vale", ".vale.ini").code == 0
    assert Path("ledger.toml").read_text().startswith("format = 1\n")
    assert Path("vale-rules.yaml").read_text().startswith("format: 1\n")


@pytest.mark.parametrize(("page", "code"), [("Usage is simple.", 0), ("Limits are few.", 1)])
def test_a_stored_baseline_knows_a_finding_by_its_detail(ledger, page, code):
    shutil.copytree(STORED / "baseline-with-detail", ".", dirs_exist_ok=True)
    write(".", {"page.md": f"# Tool\n\n{page}\n"})
    known = ("--rules", "rules.yaml", "--baseline", "baseline.json")
    assert ledger("check", "page.md", *known).code == code


def test_a_stored_comparison_plan_has_all_of_its_arms(ledger):
    shutil.copy(STORED / "plans/comparison.yaml", ".")
    write(".", {"reply.md": "Your refund is late.\n"})
    commit()
    compare = ("eval", "compare", "comparison.yaml", "--model", "folder", "--exploratory")
    assert ledger(*compare, "--dry-run", "--format", "json").json["writers"] == 4


def test_a_stored_comparison_is_shown_again_without_a_call(ledger):
    """Answers and votes are found by hashes, of prompts and of the `repr` of models and calls."""
    shutil.rmtree("source")
    shutil.copytree(STORED / "comparison", ".", dirs_exist_ok=True)
    log, votes = Path("decisions.jsonl").read_bytes(), tree("run/panels")
    kept = ("--model", "command:cat answer.json", "--run", "run", "--max-calls", "0")
    assert ledger("eval", "compare", "plan.yaml", *kept).code == 0
    assert (Path("decisions.jsonl").read_bytes(), tree("run/panels")) == (log, votes)
