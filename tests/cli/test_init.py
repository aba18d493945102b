from pathlib import Path

from tests.support import tree, write


def test_the_starter_lints_clean_and_builds(ledger):
    assert ledger("init", "new").code == 0
    assert ledger("lint", "--strict", "new")[:2] == (0, "No findings.\n")
    assert ledger("build", "new/source").code == 0


def test_each_yaml_file_points_an_editor_at_a_schema_that_is_there(ledger):
    ledger("init")
    lines = [path.read_text().partition("\n")[0] for path in Path("source").glob("*.yaml")]
    schemas = [line.removeprefix("# yaml-language-server: $schema=") for line in lines]
    assert [Path("source", schema).is_file() for schema in schemas] == [True] * 4


def test_an_existing_source_is_left_alone(ledger):
    write("source", {"notes.txt": b"Mine."})
    assert (ledger("init").code, tree(".")) == (2, {"source/notes.txt": b"Mine."})


def test_a_bundled_family_is_copied_without_its_decision_log(ledger):
    assert ledger("init", "--from", "plain-voice").code == 0
    assert not Path("source/decisions.jsonl").exists()
    assert ledger("lint").code == 0
    assert Path("source/rules.yaml").read_text().startswith("# yaml-language-server")


def test_a_folder_that_is_no_source_is_not_copied(ledger):
    write("docs", {"page.md": "Text."})
    assert (ledger("init", "--from", "docs").code, Path("source").exists()) == (2, False)
