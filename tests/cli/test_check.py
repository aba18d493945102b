import io
import os
import sys
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.support import FAMILY, write

RULES = """\
rules:
  no-gush: {kind: wordlist, message: "'{match}' gushes", terms: [heavenly]}
  spelling: {kind: substitution, level: warning, message: Misspelt, swap: {e-mail: email}}
  numbers: {kind: new-facts, message: "'{match}' is new", facts: [numbers]}
"""


@pytest.fixture
def check(ledger):
    def run(files, *arguments, rules=RULES):
        write(".", {"rules.yaml": rules, **files})
        return ledger("check", "--rules", "rules.yaml", *arguments)

    return run


def paths(result):
    return [finding["path"] for finding in result.json["findings"]]


def test_findings_are_shown_in_their_lines(check):
    result = check({"menu.md": "A **heavenly** soup.\n"}, "menu.md")
    assert result.code == 1
    assert result.out == snapshot("""\
menu.md:1:5: error[no-gush] 'heavenly' gushes
    1 | A **heavenly** soup.
      |     ^^^^^^^^

Found 1 error.
Not checked: comparisons with the text before a rewrite (they need --original)
""")


def test_warnings_pass_unless_strict(check):
    assert check({"a.md": "E-mail us."}, "a.md").code == 0
    assert check({}, "a.md", "--strict").code == 1


def test_a_folder_gives_its_documents_minus_what_is_hidden_or_excluded(check):
    names = "a.md B.MDX c.txt d.py .git/e.md node_modules/f.md old/g.md sub/h.md sub/i.draft.md"
    files = {f"docs/{name}": "heavenly" for name in names.split()}
    excludes = ["--exclude", "old", "--exclude", "*.draft.md"]
    result = check(files, "./docs/", "docs/a.md", "docs/old/g.md", *excludes, "--format", "json")
    assert paths(result) == ["./docs/B.MDX", "./docs/a.md", "./docs/c.txt", "./docs/sub/h.md"]


def test_a_folder_with_nothing_to_check_does_not_pass(check):
    result = check({"docs/a.py": ""}, "docs")
    assert (result.code, result.out) == (2, "")
    assert "nothing to check in docs" in result.err


@pytest.mark.parametrize("arguments", [["gone"], [".", "--original", "gone"]])
def test_a_mistyped_path_is_wrong_usage(check, arguments):
    result = check({"a.md": ""}, *arguments)
    assert result == (2, "", "error: cannot read gone: there is no such file or folder\n")


def test_an_unreadable_file_is_reported_and_hides_no_other(check):
    result = check(
        {"docs/a.md": b"\xff", "docs/b.md": "heavenly"}, "docs", "gone.md", "--format=json"
    )
    assert result.code == 2
    assert [finding["id"] for finding in result.json["findings"]] == [
        "unreadable",
        "no-gush",
        "unreadable",
    ]
    assert result.err == snapshot("""\
error: cannot read docs/a.md: line 1 is not UTF-8
error: cannot read gone.md: No such file or directory
""")


def test_two_folders_pair_by_relative_path(check):
    files = {"new/a/x.md": "Serves 3.", "old/a/x.md": "Serves 2.", "new/y.md": "Serves 4."}
    result = check(files, "new", "--original", "old", "--format", "json")
    assert (paths(result), result.json["unchecked"]) == (["new/a/x.md"], ["numbers"])
    assert check({}, "new", "--original", "old/a/x.md").code == 2


def test_facts_in_the_context_are_not_new(check):
    files = {"new.md": "Serves 3.", "old.md": "Serves many.", "notes.txt": "3 guests"}
    assert check(files, "new.md", "--original", "old.md").code == 1
    assert check(files, "new.md", "--original", "old.md", "--context", "notes.txt").code == 0


def test_standard_input_is_markdown(check, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"`heavenly` heavenly")))
    (finding,) = check({}, "-", "--format", "json").json["findings"]
    assert (finding["path"], finding["column"]) == ("-", 12)
    assert check({}, "-", "--fix").code == 2


def test_the_output_is_the_same_at_any_worker_count(check):
    files = {f"docs/{n}.md": "heavenly\n\n```\n" + "x" * 30_000 for n in range(12)}
    one = check(files, "docs", "--jobs", "1")
    assert one == check({}, "docs", "--jobs", "3")
    assert "Found 12 errors." in one.out


def test_progress_is_shown_only_on_a_terminal(check, monkeypatch):
    assert check({f"docs/{n}.md": "" for n in range(20)}, "docs").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Checked 19 of 20 files" in check({}, "docs").err


def test_fix_writes_only_what_changes_and_reports_what_is_left(check):
    write(".", {"docs/a.md": b"\xef\xbb\xbfE-mail\r\nheavenly", "docs/b.md": "Plain."})
    os.utime("docs/b.md", (1, 1))
    result = check({}, "docs", "--fix", "--format", "json")
    assert Path("docs/a.md").read_bytes() == b"\xef\xbb\xbfEmail\r\nheavenly"
    assert Path("docs/b.md").stat().st_mtime == 1
    assert [finding["id"] for finding in result.json["findings"]] == ["no-gush"]
    assert (result.code, result.err) == (1, "Made 1 replacement in 1 file.\n")


def test_a_runaway_exits_3_and_names_its_rule_and_file(check):
    rules = "rules: {slow: {kind: regex, message: x, patterns: ['(o+)+$']}}"
    result = check({"a.md": "o" * 64 + "!", "b.md": ""}, ".", "--deadline", "0.5", rules=rules)
    assert result.code == 3
    assert result.err == snapshot(
        "refused: rule `slow` ran past the deadline of 0.5 s on a.md, and was not run on later files\n"
    )


def test_faults_in_the_rules_are_reported_in_place_of_a_verdict(check):
    result = check(
        {"a.md": "heavenly"}, "a.md", "--format=json", rules="rules: {a: {kind: wordlst}}"
    )
    assert (result.code, set(paths(result))) == (1, {"rules.yaml"})


def test_a_baseline_leaves_out_known_findings(check):
    assert check({"a.md": "heavenly"}, "a.md", "--write-baseline", "known.json").code == 0
    assert check({}, "a.md", "--baseline", "known.json").code == 0


def test_a_role_runs_only_its_own_rules(ledger):
    rules = FAMILY["rules.yaml"].replace("kind: wordlist", "kind: wordlist\n    roles: [writer]")
    write("source", {**FAMILY, "rules.yaml": rules})
    write(".", {"a.md": "heavenly"})
    codes = [ledger("check", "a.md", "--role", role).code for role in ("writer", "checker", "chef")]
    assert codes == [1, 0, 2]


def test_scripts_are_those_of_the_source_and_of_what_it_includes(ledger):
    rules = "rules: {it: {kind: command, message: '{match}', run: ['{scripts}/run.sh']}}"
    family = FAMILY["family.yaml"] + "include: [../common]\n"
    write("source", {**FAMILY, "family.yaml": family, "scripts/word": "own"})
    script = '#!/bin/sh\ncat "${0%/*}/word"; echo " $0"; exit 1'
    write("common", {"rules.yaml": rules, "scripts/run.sh": script, "scripts/word": "hidden"})
    Path("common/scripts/run.sh").chmod(0o755)
    write(".", {"page.md": "Soup."})
    [finding] = ledger("check", "page.md", "--format", "json").json["findings"]
    assert finding["message"] == "own scripts/run.sh"


def test_json_names_each_rule_that_lacked_an_original(check):
    assert check({"a.md": "Soup."}, "a.md", "--format=json").json["unchecked"] == ["numbers"]


def test_a_link_gets_the_rules_of_its_own_name(check):
    write(".", {"README.md": "Heavenly.", "docs/other.md": "Soup."})
    Path("docs/index.md").symlink_to("../README.md")
    rules = RULES.replace("terms:", 'files: ["docs/**"], terms:')
    assert paths(check({}, ".", "--format=json", rules=rules)) == ["docs/index.md"]


@pytest.mark.parametrize("command", [["check"], ["review", "--model=folder"]])
def test_a_project_with_no_rules_is_told_how_to_get_some(ledger, command):
    result = ledger(*command, ".")
    assert (result.code, "names no rules" in result.err) == (2, True)
    assert "add `--source plain-voice`" in result.err


def test_a_baseline_counts_only_the_findings_that_would_be_shown(check):
    rules = RULES + "  lead: {kind: wordlist, level: evidence, message: A lead, terms: [soup]}\n"
    result = check({"a.md": "Heavenly soup."}, "a.md", "--write-baseline=b.json", rules=rules)
    assert "b.json holds 1 known finding." in result.err
