from pathlib import Path

from ledger.checks.source.faults import FAULTS
from ledger.diagnostics import FAULT_IDS
from tests.projects import HOUSE, commit, found, git
from tests.skills import PASSAGE, skill
from tests.support import FAMILY, write

PRICE = "Seeds cost $25.\n"
RULES = 'rules = ["house.yaml"]\n'


def paths(lines):
    return [line.partition(":")[0] for line in lines]


def test_a_later_override_wins_and_sets_the_exit_code(ledger):
    config = """
        levels = {live-string = "error"}
        [[overrides]]
        files = ["old/"]
        levels = {live-string = "off"}
        [[overrides]]
        files = ["/old/**/SKILL.md", "!old/c/*"]
        levels = {live-string = "warning"}
    """
    write(write(".", {**skill("a", PRICE), "ledger.toml": config}) / "old", skill("b", PRICE))
    write("old", skill("c", PRICE))
    assert found(ledger, "lint") == [
        "a/SKILL.md:6 error live-string",
        "old/b/SKILL.md:6 warning live-string",
    ]
    assert (ledger("lint").code, ledger("lint", "old").code) == (1, 0)


def test_select_and_ignore_override_the_file_but_hide_no_fault(ledger):
    write(".", {**skill("a", PRICE + "[x](gone.md)"), "a/bad.md": b"\xff"})
    write(".", {"ledger.toml": 'levels = {live-string = "off"}'})

    def ids(*flags):
        return {line.split()[-1] for line in found(ledger, "lint", *flags)} ^ {"unreadable"}

    assert ids() == {"dead-reference"}
    assert ids("--select=live-string") == {"live-string"}
    assert ids("--select=live-string,dead-reference", "--ignore=live-string") == {"dead-reference"}
    assert "did you mean `live-string`?" in ledger("lint", "--ignore=livestring").err
    assert {fault.id for fault in FAULTS} == FAULT_IDS


def test_selecting_only_what_another_command_runs_does_not_pass(ledger):
    write(".", {**HOUSE, **skill("a", PRICE), "ledger.toml": RULES})
    for command, id in (("lint", "no-gush"), ("check", "live-string")):
        result = ledger(command, ".", "--select", id)
        assert (result.code, f"this run has no `{id}`" in result.err) == (2, True)


def test_a_check_that_is_off_by_default_can_be_turned_on_for_some_files(ledger):
    write("source", {**FAMILY, "references/a.md": "Never guess.", "references/b.md": "Never lie."})
    assert found(ledger, "lint") == []
    assert len(found(ledger, "lint", "--select=unowned-directive")) == 2
    override = '[[overrides]]\nfiles = "a.md"\nlevels = {unowned-directive = "error"}'
    write(".", {"ledger.toml": override})
    assert found(ledger, "lint") == ["source/references/a.md:1 error unowned-directive"]
    write(".", {"ledger.toml": 'exclude = "a.md"\nlevels = {unowned-directive = "error"}'})
    assert paths(found(ledger, "lint")) == ["source/references/b.md"]


def test_what_is_excluded_is_no_copy_but_still_exists(ledger):
    write(".", {**skill("a", f"{PASSAGE}\n\n[Notes](made/notes.md)"), "a/made/notes.md": b"\xff"})
    write("vendor", skill("b", f"{PASSAGE}\n\n{PRICE}"))
    assert found(ledger, "lint", "--exclude=vendor", "--exclude=made") == []
    write(".", {"ledger.toml": 'exclude = ["vendor/**", "made/"]'})
    assert found(ledger, "lint") == []
    assert paths(found(ledger, "lint", "vendor")) == ["vendor/b/SKILL.md"]
    assert paths(found(ledger, "lint", "a/made/notes.md")) == ["a/made/notes.md"]
    assert "vendor/b/SKILL.md" in paths(found(ledger, "lint", "--no-ignore"))


def test_lint_leaves_out_what_git_ignores_unless_it_is_named_or_tracked(ledger):
    write(".", skill("tracked", PRICE))
    commit()
    write(write(".", {".gitignore": "out/\ntracked/\n"}) / "out/deep", skill("b", PRICE))
    write(write("clone", {".gitignore": "*\n"}), skill("c", PRICE))
    git("init", cwd="clone")
    assert paths(found(ledger, "lint")) == ["tracked/SKILL.md"]
    for named in ("out", "out/deep", "out/deep/b/SKILL.md"):
        assert paths(found(ledger, "lint", named)) == ["out/deep/b/SKILL.md"]
    assert len(found(ledger, "lint", "--no-ignore")) == 3


def test_check_asks_git_only_where_there_is_a_project_file(ledger):
    write(".", {**HOUSE, ".gitignore": "b.md", "a.md": "Divine.", "b.md": "Divine."})
    git("init")
    assert paths(found(ledger, "check", ".", "--rules=house.yaml")) == ["a.md", "b.md"]
    write(".", {"ledger.toml": RULES})
    assert paths(found(ledger, "check", ".")) == ["a.md"]
    assert paths(found(ledger, "check", "b.md")) == ["b.md"]


def test_fix_leaves_alone_what_is_off_or_waived(ledger):
    config = RULES + 'waivers = true\n[[overrides]]\nfiles = "b.md"\nlevels = {spelling = "off"}'
    page = "bbq\n\n<!-- ledger: ignore[spelling] a name -->\nbbq\n"
    write(".", {**HOUSE, "ledger.toml": config, "a.md": page, "b.md": page})
    assert ledger("check", ".", "--fix").code == 0
    assert Path("a.md").read_text() == page.replace("bbq", "barbecue", 1)
    assert Path("b.md").read_text() == page


def test_a_rule_that_is_off_is_not_run(ledger):
    rule = "rules: {lost: {kind: command, message: m, run: [no-such-program]}}"
    write(".", {"rules.yaml": rule, "a.md": "Text."})
    assert ledger("check", "a.md", "--rules=rules.yaml").code == 3
    assert ledger("check", "a.md", "--rules=rules.yaml", "--ignore=lost") == (
        0,
        "No findings.\n",
        "",
    )


def test_lint_and_check_each_leave_the_other_its_waivers(ledger):
    body = "<!-- ledger: ignore[no-gush, live-string] a quote -->\nHeavenly, at $25.\n"
    write(".", {**HOUSE, **skill("a", body), "ledger.toml": RULES + "waivers = true"})
    assert found(ledger, "lint") == found(ledger, "check", ".") == []
