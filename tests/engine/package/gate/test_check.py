from pathlib import Path

from tests.support import FAMILY, gate, tree, write


def test_a_shell_gives_the_verdict_of_ledger_check_and_leaves_no_file(ledger):
    write("source", FAMILY)
    write(".", {"new.md": "A heavenly soup for 3.", "old.md": "Soup for 2."})
    ledger("build")
    built = tree("build")
    arguments = ("check", "new.md", "--original", "old.md", "--format", "json")
    result = gate(Path("build/menu-checker-lite"), *arguments)
    assert result == ledger(*arguments)
    assert [finding["id"] for finding in result.json["findings"]] == ["no-gush", "no-new-facts"]
    assert tree("build") == built
