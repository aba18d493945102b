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
