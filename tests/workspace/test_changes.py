from pathlib import Path

import pytest

from tests.projects import HOUSE, commit, found, git
from tests.skills import PASSAGE, skill
from tests.support import FAMILY, write

OLD = "Intro.\n\nSeeds cost $25.\n\nSee [the notes](notes.md).\n"


@pytest.fixture(autouse=True)
def branch(ledger):
    write(
        ".", {**HOUSE, "ledger.toml": 'rules = "house.yaml"', "menu é.md": "Soup.\n\nDivine bbq.\n"}
    )
    write("skills", {**skill("sow", OLD), "sow/notes.md": PASSAGE})
    commit()
    git("switch", "--create", "topic")


def test_old_findings_stay_out_when_lines_move_or_files_are_renamed(ledger):
    write("skills", skill("sow", OLD.replace("Intro.", "One.\n\nTwo.")))
    Path("menu é.md").write_bytes(b"\xef\xbb\xbfSoup.\r\n\r\nDivine bbq.")
    assert (
        found(ledger, "lint", "--since=main") == found(ledger, "check", ".", "--since=main") == []
    )
    git("mv", "skills", "moved")
    assert found(ledger, "lint", "--since=main") == []
    assert found(ledger, "lint", "moved", "--since=main") == []


def test_committed_uncommitted_and_new_lines_count_but_not_those_of_the_other_branch(ledger):
    git("switch", "main")
    write(".", {"menu é.md": "Soup.\n"})
    commit()
    git("switch", "topic")
    write(".", {"menu é.md": "Divine.\n\nDivine bbq.\n"})
    commit()
    write(".", {"menu é.md": "Divine.\n\nDivine bbq.\n\nHeavenly.\n", "new.md": "Divine."})
    places = [line.rsplit(" ", 2)[0] for line in found(ledger, "check", ".", "--since=main")]
    assert places == ["menu é.md:1", "menu é.md:5", "new.md:1"]


def test_a_finding_that_the_base_lacked_counts_on_an_unchanged_line(ledger, monkeypatch):
    Path("skills/sow/notes.md").unlink()
    monkeypatch.chdir("skills")
    (line,) = found(ledger, "lint", "--since=main")
    assert line.startswith("sow/SKILL.md:10") and line.endswith("dead-reference")


def test_check_sees_what_a_deletion_breaks(ledger):
    rule = "rules: {hollow: {kind: empty-section, message: m}}"
    write(".", {"house.yaml": rule, "a.md": "# A\n\nOne.\n\n# B\n\n# C\n\nThree.\n"})
    commit()
    write(".", {"a.md": "# A\n\n# B\n\n# C\n\nThree.\n"})
    assert found(ledger, "check", ".", "--since=HEAD") == ["a.md:1 error hollow"]


def test_what_an_edited_rule_now_finds_in_an_old_page_is_new(ledger):
    write(".", {"house.yaml": HOUSE["house.yaml"].replace("divine]", "divine, soup]")})
    assert found(ledger, "check", ".", "--since=main") == ["menu é.md:1 error no-gush"]
    write(".", {"more.yaml": "rules: {short: {kind: wordlist, message: m, terms: [bbq]}}"})
    assert found(ledger, "check", ".", "--since=main", "--rules=more.yaml") == [
        "menu é.md:3 error short"
    ]


def test_a_source_is_compared_with_its_own_past(ledger):
    write("source", {**FAMILY, "references/a.md": "See VC-77.\n\nSee VC-02."})
    commit()
    assert found(ledger, "lint", "source", "--since=HEAD") == []
    write("source", {"voice.md": FAMILY["voice.md"].replace("VC-02", "VC-03")})
    new = [line for line in found(ledger, "lint", "source", "--since=HEAD") if "a.md" in line]
    assert new == ["source/references/a.md:3 error unknown-card"]


def test_fix_touches_only_what_is_new(ledger):
    write(".", {"menu é.md": "A bbq.\n\nDivine bbq.\n"})
    assert ledger("check", ".", "--since=main", "--fix").code == 0
    assert Path("menu é.md").read_text("utf-8") == "A barbecue.\n\nDivine bbq.\n"


@pytest.mark.parametrize("command", ["lint", "check"])
def test_without_a_base_nothing_passes(ledger, command, monkeypatch, tmp_path_factory):
    def said(ref):
        result = ledger(command, ".", f"--since={ref}")
        assert (result.code, result.out) == (2, "")
        return result.err

    assert all("git fetch" in said(ref) for ref in ("nowhere", "--output=x", ""))
    write(".", {"new.md": "New."})
    commit()
    clone = tmp_path_factory.mktemp("clone")
    git("clone", "--depth=1", "--no-single-branch", Path.cwd().as_uri(), clone)
    git("switch", "--orphan", "apart")
    assert "no commit in common" in said("main")
    monkeypatch.chdir(clone)
    assert "did you mean `origin/main`?" in said("main")
    assert "fetch-depth: 0" in said("origin/main")
    monkeypatch.chdir(tmp_path_factory.mktemp("plain"))
    assert "needs a git repository" in said("main")


@pytest.mark.parametrize(
    ("settings", "old"),
    [
        ('exclude = ["drafts/"]', "drafts/pie.md"),
        ('overrides = [{files = ["drafts/"], levels = {no-gush = "off"}}]', "drafts/pie.md"),
        ("", "drafts/pie.rst"),
    ],
)
def test_what_the_base_never_checked_is_new_once_it_moves(ledger, settings, old):
    write(".", {"ledger.toml": f'rules = "house.yaml"\n{settings}', old: "Heavenly pie.\n"})
    commit()
    git("mv", old, "pie.md")
    assert found(ledger, "check", ".", "--since=HEAD") == ["pie.md:1 error no-gush"]


def test_a_baseline_is_not_written_from_a_part_of_the_findings(ledger):
    result = ledger("check", ".", "--since=main", "--write-baseline=known.json")
    assert (result.code, Path("known.json").exists()) == (2, False)


def test_a_finding_with_several_places_points_at_a_changed_one(ledger):
    rule = (
        "{kind: limit, message: \"'{match}' again\", count: matches, patterns: [very, so], max: 1}"
    )
    write(".", {"house.yaml": f"rules:\n  often: {rule}\n", "a.md": "It is very very hot.\n"})
    commit()
    write(".", {"a.md": "It is very very hot.\n\nAnd so red.\n"})
    run = ("check", "a.md", "--since=HEAD")
    assert ledger(*run).out.startswith("a.md:3:5: error[often] 'so' again")
    assert found(ledger, *run) == ["a.md:3 error often"]
    assert "file=a.md,line=3," in ledger(*run, "--format=github").out
    [result] = ledger(*run, "--format=sarif").json["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 3
    assert len(result["relatedLocations"]) == 2


def test_a_new_copy_is_reported_in_the_new_file(ledger):
    write("skills", skill("dig", PASSAGE))
    commit()
    write("skills", skill("weed", PASSAGE))
    lines = found(ledger, "lint", "--since=HEAD")
    assert {line.partition(":")[0] for line in lines} == {"skills/weed/SKILL.md"}
