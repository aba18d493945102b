from pathlib import Path

import pytest

from tests.support import FAMILY, tree, write

WINE = {
    "family.yaml": "format: 1\nname: wine\nversion: 1.0.0\n",
    "roles/pair/SKILL.md": "---\nname: pair\ndescription: Pair a wine with a dish.\n---\n",
}


@pytest.fixture(autouse=True)
def source(ledger):
    return write("source", WINE)


@pytest.mark.parametrize(
    ("where", "folder"),
    [
        (["--to", "skills"], "skills"),
        (["--agent", "Claude-Code"], ".claude/skills"),
        (["--agent", "opencode", "--user"], "home/.config/opencode/skills"),
    ],
)
def test_uninstall_removes_what_install_wrote_and_no_more(ledger, monkeypatch, where, folder):
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    write(folder, {"mine/SKILL.md": b"Mine."})
    assert ledger("install", *where).code == 0
    assert "wine-pair/SKILL.md" in tree(folder)
    assert ledger("uninstall", *where).code == 0
    assert tree(folder) == {"mine/SKILL.md": b"Mine."}


@pytest.mark.parametrize("where", [[], ["--user"], ["--to", "a", "--agent", "codex"]])
def test_the_destination_is_never_guessed(ledger, where):
    assert ledger("install", *where).code == 2


def test_uninstall_keeps_a_hand_edit_unless_forced(ledger):
    ledger("install", "--to", "skills")
    write("skills", {"wine-pair/SKILL.md": b"Mine."})
    assert ledger("uninstall", "--family", "wine", "--to", "skills").code == 2
    assert ledger("uninstall", "--to", "skills", "--force").code == 0
    assert tree("skills") == {}


def test_a_failed_assertion_leaves_what_was_installed(ledger):
    ledger("install", "--to", "skills")
    before = tree("skills")
    broken = {
        "family.yaml": "format: 1\nname: wine\nversion: 1.1.0\nroles: {pair: {mode: check}}\n",
        "ledger.yaml": "judgments: {J-1: {judgment: Corked, owner: D, artifact: corked}}\n",
        "rules.yaml": """\
            rules:
              corked: {kind: command, message: Corked, run: ["true"], examples: {bad: [Damp.]}}
            """,
    }
    write("source", broken)
    code, out, _ = ledger("install", "--to", "skills")
    assert (code, tree("skills")) == (1, before)
    assert "failed  The rule corked fires on its 1 bad example." in out


def test_a_family_that_does_not_lint_is_not_installed(ledger):
    write("source", FAMILY | {"ledger.yaml": "judgments: {}"})
    assert (ledger("install", "--to", "skills").code, Path("skills").exists()) == (1, False)


def test_a_project_s_rules_join_the_skills_and_need_no_row(ledger):
    write("menu", FAMILY)
    write(
        ".", {"house.yaml": "rules:\n  no-pie: {kind: wordlist, message: No pie, terms: [pie]}\n"}
    )
    install = ("install", "menu", "--to", "skills")
    assert ledger(*install, "--rules", "house.yaml").code == 0
    assert b"no-pie" in tree("skills")["menu-writer-max/contract/contract.json"]
    write("menu", {"rules.yaml": FAMILY["rules.yaml"] + Path("house.yaml").read_text()[7:]})
    assert "duplicate-id" in ledger(*install, "--rules", "house.yaml").out
    assert "orphan-rule" in ledger(*install).out


def test_the_project_files_rules_are_not_left_out_without_a_word(ledger):
    house = "rules:\n  no-pie: {kind: wordlist, message: No pie, terms: [pie]}\n"
    write(".", {"house.yaml": house, "ledger.toml": 'rules = "house.yaml"'})
    write("source", FAMILY)
    write("other", FAMILY)
    assert "add --rules house.yaml" in ledger("install", "--to", "skills").err
    assert not ledger("install", "source", "--to", "skills", "--rules", "house.yaml").err
    assert not ledger("install", "other", "--to", "skills").err
