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
from tests.support import ROOT, gate, write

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
