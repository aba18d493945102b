import shutil

from tests.support import ROOT, write


def keep_only(built, *names):
    for package in built.glob("menu-*"):
        if package.name not in names:
            shutil.rmtree(package)


def test_a_folder_without_our_packages_is_wrong_usage(ledger):
    write("build", {"theirs/SKILL.md": "Theirs."})
    assert ledger("verify").code == 2


def test_packages_that_are_not_installed_are_skips(ledger, built):
    keep_only(built, "menu-writer-max")
    write(built, {"theirs/scripts/gate.py": "raise SystemExit(1)"})
    result = ledger("verify", built, "--format", "json")
    assert (result.code, result.json["failed"], result.json["skipped"]) == (0, 0, 8)


def test_an_edited_package_fails_and_its_code_is_not_run(ledger, built, tmp_path):
    keep_only(built, "menu-writer")
    write(built, {"menu-writer/scripts/gate.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    code, out, _ = ledger("verify", built)
    assert (code, "scripts/gate.py has been edited" in out) == (1, True)
    assert not (tmp_path / "ran").exists()


def test_a_shell_without_its_home_has_no_verdict(ledger, built):
    keep_only(built, "menu-writer")
    code, out, _ = ledger("verify", built / "menu-writer")
    assert (code, "install the skill menu-writer-max" in out) == (3, True)


def test_without_a_build_folder_it_finds_what_was_built_and_installed_here(ledger):
    write("mine", {"sow/SKILL.md": "---\nname: sow\ndescription: Sow.\n---\n\nDig.\n"})
    ledger("adopt", "mine", "--in-place")
    rules = ROOT / "examples/careful-changes/first-rule.yaml"
    ledger("install", "--rules", rules, "--agent", "codex", "--hooks")
    code, out, err = ledger("verify")
    assert (code, err) == (0, "Verifying mine.\nVerifying .codex/ledger.\n")
    assert "sow: 1 passed" in out and "first-rule: " in out
    write("mine", {"sow/SKILL.md": "Edited."})
    assert ledger("verify").code == 1


def test_a_build_folder_is_verified_alone(ledger):
    write("mine", {"sow/SKILL.md": "---\nname: sow\ndescription: Sow.\n---\n\nDig.\n"})
    ledger("adopt", "mine", "--in-place")
    ledger("build", "--out", "build")
    write("mine", {"sow/SKILL.md": "Edited."})
    assert ledger("verify") == (0, "sow: 1 passed, 0 failed, 0 skipped\n", "")
