import os
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from ledger.engine.base.errors import UsageError
from ledger.workspace.project import examine
from ledger.workspace.source import read_source
from tests.sources import brief, files, shown
from tests.support import write

SHARED = ("rules.yaml", "voice.md", "ledger.yaml", "blocks/facts.md")


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    (tmp_path / "repository/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repository")


def lint(folder="source"):
    return examine(Path(folder)).verdict.findings


def including(path, **edits):
    """A source that keeps its contract in `common`."""
    all_files = files(family=f"include: [{path}]\n", **edits)
    write("common", {name: all_files.pop(name) for name in SHARED})
    return write("menu/source", all_files)


def test_junk_is_left_out_and_the_run_bit_is_kept():
    junk = [".DS_Store", "a/__pycache__/b.pyc", ".git/HEAD", ".SKILL.md.swp", "SKILL.md~"]
    write("source/roles/cook", dict.fromkeys([*junk, ".keep", "run.sh"], "x"))
    Path("source/roles/cook/run.sh").chmod(0o755)
    read = read_source(Path("source")).files
    assert {name: file.executable for name, file in read.items()} == {
        "roles/cook/.keep": False,
        "roles/cook/run.sh": True,
    }


def test_a_folder_that_is_not_there_is_wrong_usage():
    with pytest.raises(UsageError, match="there is no such folder"):
        lint()


def test_a_link_inside_the_source_is_followed():
    write("source", files())
    Path("source/roles/writer/guides").symlink_to("../../references")
    assert "roles/writer/guides/courses.md" in read_source(Path("source")).files


def test_each_bad_link_and_special_file_is_one_finding_and_is_not_read():
    write("source", files(block=None, rules=None))
    write(".", {"secret.md": "The secret."})
    Path("source/blocks").mkdir()
    Path("source/blocks/facts.md").symlink_to("../../secret.md")
    Path("source/references/gone.md").symlink_to("nowhere.md")
    Path("source/roles/writer/up").symlink_to("..")
    os.mkfifo("source/rules.yaml")
    assert shown(lint()) == snapshot("""\
source/blocks/facts.md:1:1 unreadable: this link leads outside the source
  help: copy the file in, or name its folder under `include` in family.yaml
source/references/gone.md:1:1 unreadable: this link leads to `nowhere.md`, which does not exist
source/roles/writer/up:1:1 unreadable: this link leads back to a folder that holds it
source/rules.yaml:1:1 unreadable: cannot read source/rules.yaml: it is not a regular file
""")


@pytest.mark.parametrize("path", ["../../common", "../common"])
def test_an_included_folder_shares_its_blocks_rules_cards_and_rows(path):
    project = examine(including(path))
    assert project.verdict.findings == ()
    assert "Facts come from the original" in project.packages[0].skill_text
    assert [len(part) for part in (project.family.rules, project.family.cards)] == [2, 2]


def test_a_fault_in_an_included_folder_is_reported_there():
    [finding] = lint(including("../../common", ledger=("[no-gush]", "[no-gsuh]")))
    assert str(finding.span) == "common/ledger.yaml:5:16"


def test_an_id_may_not_be_defined_again_beside_the_include():
    source = including("../../common")
    write(source, {"ledger.yaml": "judgments: {J-03: {judgment: Again, owner: H}}"})
    assert brief(lint(source)) == [("duplicate-id", "J-03", None)]


def test_the_sources_own_block_hides_an_included_one():
    source = write(including("../../common"), {"blocks/facts.md": "Our own words.\n"})
    assert "Our own words." in examine(source).packages[0].skill_text


def test_an_included_block_that_no_role_uses_is_not_held_to_this_family():
    source = including("../../common")
    write("common", {"blocks/theirs.md": '{{ rule("their-rule") }}'})
    assert lint(source) == ()


def test_a_folder_that_is_reached_twice_counts_once():
    source = including("../../common, ../../other")
    write("other", {"family.yaml": "include: ../common", "blocks/more.md": "More."})
    assert lint(source) == ()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("../../comon", "there is no such folder"),
        ("../../../outside", "it is outside this repository"),
        ("/usr", "an absolute path"),
        (".", "the includes form a loop"),
        ("roles", "it has no blocks"),
    ],
)
def test_a_bad_include_is_one_finding_that_names_the_cause(path, cause):
    write("../outside", {"blocks/facts.md": "Outside."})
    [finding] = lint(including(path))
    assert (finding.span.text, cause in finding.message) == (path, True)
