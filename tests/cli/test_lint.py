import os
import subprocess
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.skills import PASSAGE, brief, skill
from tests.support import FAMILY, tree, write

PRICED = skill("sow", "Seeds cost $25.\n")


def lint(ledger, *arguments):
    return brief(ledger("lint", "--format", "json", *arguments))


@pytest.mark.parametrize(
    "path", ["repo", "repo/.claude/skills", "repo/.claude/skills/sow/SKILL.md"]
)
def test_skills_are_found_at_any_depth_under_the_path_as_given(ledger, path):
    write("repo/.claude/skills", PRICED)
    write("repo/node_modules", skill("theirs", "Seeds cost $30.\n"))
    assert lint(ledger, path).split()[0] == "repo/.claude/skills/sow/SKILL.md:6:12"


def test_a_skill_is_linted_from_inside_its_own_folder(ledger, monkeypatch):
    monkeypatch.chdir(write(".", skill("sow")) / "sow")
    assert ledger("lint") == (0, "No findings.\n", "Read 1 skill.\n")


@pytest.mark.parametrize("path", ["empty", "nowhere", "empty/notes.md"])
def test_a_path_with_no_skill_is_wrong_usage_and_no_pass(ledger, path):
    write(".", {"empty/notes.md": "", **skill("sow")})
    assert ledger("lint", "sow", path).code == 2


def test_a_skill_reached_twice_is_no_copy_of_itself(ledger):
    write("real", skill("sow", PASSAGE))
    Path("alias").symlink_to("real")
    assert lint(ledger, ".", "real/sow", "alias") == ""


def test_a_linked_skill_file_is_a_warning_and_no_copy_of_its_target(ledger):
    write(".", {"sow/real.md": skill("sow", PASSAGE)["sow/SKILL.md"]})
    Path("sow/SKILL.md").symlink_to("real.md")
    assert lint(ledger) == snapshot(
        "sow/SKILL.md:1:1 warning linked-skill-file: this file is a link, and Codex skips a linked `SKILL.md`\n"
    )


def test_each_thing_that_cannot_be_read_is_one_finding_and_the_rest_is_linted(ledger):
    write(".", {**PRICED, "latin/SKILL.md": b"caf\xe9", "sow/huge.md": ""})
    os.truncate("sow/huge.md", 2**24)
    os.mkfifo("sow/pipe.md")
    for link, target in {"sow/up": "..", "sow/gone.md": "nothing", "self": "self"}.items():
        Path(link).symlink_to(target)
    assert lint(ledger) == snapshot("""\
latin/SKILL.md:1:1 error unreadable: cannot read this file: line 1 is not UTF-8
self:1:1 error unreadable: cannot follow this link: Too many levels of symbolic links
sow/SKILL.md:6:12 warning live-string: Claude Code replaces the `$25` here with an argument
sow/gone.md:1:1 error unreadable: this link leads to `nothing`, which does not exist
sow/huge.md:1:1 error unreadable: this file is over the limit of 8 MB
sow/pipe.md:1:1 error unreadable: cannot read this file: it is not a regular file
sow/up:1:1 error unreadable: this link leads back to a folder that holds it
""")


def test_a_folder_that_we_may_not_read_is_one_finding(ledger, monkeypatch):
    write(".", {**PRICED, **skill("locked")})
    scandir = os.scandir

    def deny(path):  # Permission bits would not stop a test that runs as root.
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", deny)
    assert lint(ledger) == snapshot("""\
locked:1:1 error unreadable: cannot read this folder: Permission denied
sow/SKILL.md:6:12 warning live-string: Claude Code replaces the `$25` here with an argument
""")


def test_a_waiver_with_a_reason_works_without_a_source(ledger):
    write(".", skill("sow", "<!-- ledger: ignore[live-string] Codex only -->\nSeeds cost $25.\n"))
    assert lint(ledger) == ""


def test_a_project_is_linted_at_its_source_and_its_output_holds_no_copies(ledger):
    block = f"{FAMILY['blocks/facts.md']}\n{PASSAGE}\n\nSoup is $12.\n"
    write("project/source", {**FAMILY, "blocks/facts.md": block})
    assert ledger("build", "project/source").code == 0
    for path in (".", "project"):
        assert [line.split(":")[0] for line in lint(ledger, path).splitlines()] == [
            "project/source/blocks/facts.md"
        ]
    assert "duplicate-text" not in lint(ledger, "project/build")
    built = tree("project/build")
    ledger("lint", "--fix", "project/build")
    assert tree("project/build") == built


def test_strict_makes_a_warning_fail(ledger):
    write(".", PRICED)
    assert (ledger("lint").code, ledger("lint", "--strict").code) == (0, 1)
    assert not ledger("lint", "--strict", "--format", "json").json["ok"]


BROKEN = "\ufeff--- \r\nname: sow\r\ndescription: Sow bed #4.\r\n---\r\nItâ€™s wa\u200bter, $25."
MENDED = '---\r\nname: sow\r\ndescription: "Sow bed #4."\r\n---\r\nIt’s water, $25.'


def test_fix_mends_what_is_safe_keeps_line_ends_and_reports_the_rest(ledger):
    write(".", {"sow/SKILL.md": BROKEN.encode()})
    assert lint(ledger, "--fix") == snapshot(
        "sow/SKILL.md:5:13 warning live-string: Claude Code replaces the `$25` here with an argument\n"
    )
    assert Path("sow/SKILL.md").read_bytes() == MENDED.encode()
    assert ledger("lint", "--fix").err == "Made 0 fixes in 0 files.\n"


def test_fix_goes_on_to_the_faults_that_a_fix_uncovers(ledger):
    write(".", skill("sow", fields="description: Use when: sowing\nargument-hint: [bed]\n"))
    assert ledger("lint", "--fix").code == 0
    assert '"Use when: sowing"\nargument-hint: "[bed]"' in Path("sow/SKILL.md").read_text()


def test_diff_changes_nothing_and_prints_a_patch_that_git_applies(ledger):
    write(".", {"sow/SKILL.md": BROKEN.encode()})
    patch = ledger("lint", "--fix", "--diff").out
    assert Path("sow/SKILL.md").read_bytes() == BROKEN.encode()
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch.encode(), check=True)
    assert Path("sow/SKILL.md").read_bytes() == MENDED.encode()


def test_a_file_that_is_cut_inside_a_fence_is_waived_from_anywhere_in_it(ledger):
    code = "```\n" + "make all\n" * 4000 + "```\n"
    write(".", {"AGENTS.md": f"# Notes\n\n{code}"})
    assert "oversized" in lint(ledger)
    write(".", {"AGENTS.md": f"<!-- ledger: ignore[oversized] We raise it. -->\n# Notes\n\n{code}"})
    assert lint(ledger) == ""


def test_a_file_of_rules_is_held_to_its_examples_and_its_waivers(ledger):
    rule = "  no-pip: {kind: action, message: Use uv, when: {run: pip install}%s}\n"
    write(".", {"team.yaml": "rules:\n" + rule % ", examples: {bad: [{run: pip3 install a}]}"})
    assert "error example-mismatch" in lint(ledger, "team.yaml")
    write(".", {"team.yaml": "rules:\n" + rule % ", levle: error"})
    assert "error schema" in lint(ledger, "team.yaml")
    write(".", {"team.yaml": "{rules: {" + rule % "" + "}}"})
    assert "warning untested-rule" in lint(ledger, "team.yaml")
    write(".", {"team.yaml": "rules:\n  # ledger: ignore[untested-rule] Later.\n" + rule % ""})
    assert ledger("lint", "team.yaml") == (0, "No findings.\n", "Read 1 file.\n")


def test_other_yaml_is_not_taken_for_rules(ledger):
    write(".", {"ci.yaml": "job:\n  rules: []\n"})
    assert ledger("lint", "ci.yaml").code == 2


def test_it_says_when_all_is_excluded(ledger):
    write(".", {**PRICED, "ledger.toml": 'exclude = ["source/"]'})
    assert "Nothing was read" in ledger("lint", "sow", "--exclude", "sow").err
    write("only/source", FAMILY)
    assert "Nothing was read" in ledger("lint", "only").err
    assert "Nothing was read" not in ledger("lint", "only/source").err


def test_it_says_what_the_baseline_of_a_source_hides(ledger):
    write("skills", PRICED)
    ledger("adopt", "skills", "--in-place")
    said = "Read 1 source.\nsource/baseline.json hides 1 known finding.\n"
    assert ledger("lint") == (0, "No findings.\n", said)


def test_it_says_when_a_check_missed_the_history_of_a_shallow_clone(ledger):
    write("full", {"AGENTS.md": "Run `tools/dig.sh`.\n", "CLAUDE.md": "Dig.\n"})
    me = "-c user.name=a -c user.email=a@example.com"
    script = f"cd full && git init -q && git add . && git {me} commit -qm a"
    subprocess.run(
        ["sh", "-c", f'{script} && git clone -q --depth 1 "file://$PWD" ../cut'], check=True
    )
    assert "shallow" in ledger("lint", "cut").err
    assert "shallow" not in ledger("lint", "full").err + ledger("lint", "cut/CLAUDE.md").err


def test_it_says_how_to_use_a_baseline_that_is_not_a_sources_own(ledger):
    write("source", FAMILY)
    assert "run --baseline known.json" in ledger("lint", "--write-baseline", "known.json").err
    assert "--baseline" not in ledger("lint", "--write-baseline", "source/baseline.json").err
