import shutil
from pathlib import Path

import pytest

from tests.skills import PASSAGE, brief, skill
from tests.support import ROOT, write
from tests.workspace.output.test_merges import commit, git

KNOWN = skill("sow", "Seeds cost $25.\n")


def new(ledger, *paths):
    return brief(ledger("lint", "--baseline", "known.json", "--format", "json", *paths))


@pytest.fixture
def recorded(ledger):
    write(".", KNOWN)
    assert ledger("lint", "--strict", "--write-baseline", "known.json").code == 0


def test_a_known_finding_stays_known_when_its_line_moves_and_changes(ledger, recorded):
    write(".", skill("sow", "# Sow\n\nFirst, dig.\n\nGood seeds cost $25 now.\n"))
    assert new(ledger) == new(ledger, Path("sow").absolute()) == ""


def test_a_second_finding_with_the_same_text_is_new_and_is_the_one_reported(ledger, recorded):
    write(".", skill("sow", "Trays cost $25.\nSeeds cost $25.\n"))
    assert [line.split()[0] for line in new(ledger).splitlines()] == ["sow/SKILL.md:6:12"]


def test_one_more_copy_of_a_known_passage_is_new(ledger):
    write(".", {**skill("reap", PASSAGE), **skill("sow", PASSAGE)})
    ledger("lint", "--write-baseline", "known.json")
    assert new(ledger) == ""
    write(".", skill("weed", PASSAGE))
    assert "duplicate-text" in new(ledger)


def test_the_json_of_a_run_serves_as_a_baseline(ledger):
    write(".", KNOWN)
    write(".", {"known.json": ledger("lint", "--format", "json").out})
    assert new(ledger) == ""


def test_a_baseline_of_format_1_still_opens(ledger):
    write(".", KNOWN)
    shutil.copy(ROOT / "tests/formats/1/baseline/baseline.json", "known.json")
    assert new(ledger) == ""


@pytest.mark.parametrize("text", ["{", "[]", '{"format": 2}', '{"format": 1, "findings": [1]}'])
def test_what_is_no_baseline_is_neither_trusted_nor_overwritten(ledger, text):
    write(".", {**KNOWN, "known.json": text})
    assert ledger("lint", "--baseline", "known.json").code == 2
    assert ledger("lint", "--write-baseline", "known.json").code == 2
    assert Path("known.json").read_text() == text


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("kind: wordlist, terms: [a, b], max_findings: 1", "a", "a b"),
        ("kind: require, patterns: [one, two]", "one", "two"),
        ("""kind: command, run: [sh, -c, '! grep -o "BAD." "$0"', "{file}"]""", "BAD1", "BAD2"),
    ],
)
def test_a_known_finding_hides_no_other_of_its_rule(ledger, rule, old, new):
    check = ("check", "a.md", "--rules", "r.yaml")
    write(".", {"r.yaml": f"rules: {{r: {{message: m, {rule}}}}}", "a.md": f"Title\n\n{old}\n"})
    write(".", {"verdict.json": ledger(*check, "--format", "json").out})
    ledger(*check, "--write-baseline", "known.json")
    for page, code in ((f"Title\n\n\n{old}\n", 0), (f"Title\n\n{new}\n", 1)):
        write(".", {"a.md": page})
        for baseline in ("known.json", "verdict.json"):
            assert ledger(*check, "--baseline", baseline).code == code


def test_a_known_fault_of_a_whole_file_hides_no_other(ledger):
    write(".", {"s/SKILL.md": "---\nname: s\n---\nHi.\n"})
    ledger("lint", "s", "--write-baseline", "known.json")
    write(".", {"s/SKILL.md": "---\ndescription: Greet. Use when met.\n---\nHi.\n"})
    assert ledger("lint", "s", "--strict", "--baseline", "known.json").code == 1


def test_a_renamed_file_keeps_its_known_findings_and_a_copy_does_not(ledger):
    write(".", KNOWN)
    ledger("lint", "--write-baseline", "known.json")
    write(".", skill("dig", "Seeds cost $25.\n"))
    assert "dig/SKILL.md" in new(ledger)
    shutil.rmtree("sow")
    assert new(ledger) == ""


def test_the_same_fault_in_other_words_of_another_file_is_no_rename(ledger, recorded):
    shutil.rmtree("sow")
    write(".", skill("reap", "Sickles are $25 each.\n"))
    assert "live-string" in new(ledger)


def test_a_rename_that_git_knows_survives_an_edit_of_the_line(ledger):
    write(".", skill("sow", f"{PASSAGE}\nSeeds cost $25.\n"))
    ledger("lint", "--write-baseline", "known.json")
    git("init")
    commit()
    shutil.rmtree("sow")
    write(".", skill("plant", f"{PASSAGE}\nGood seeds are $25 now.\n"))
    commit()
    assert new(ledger) == ""


@pytest.mark.parametrize("old, name", [("reap", "weed"), ("sow", "dig")])
def test_a_copied_passage_stays_known_when_a_rename_puts_another_copy_first(ledger, old, name):
    write(".", {**skill("reap", PASSAGE), **skill("sow", PASSAGE)})
    ledger("lint", "--write-baseline", "known.json")
    shutil.rmtree(old)
    write(".", skill(name, PASSAGE))
    assert new(ledger) == ""
