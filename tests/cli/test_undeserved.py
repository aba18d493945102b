"""Ways in which `check` could pass a text that it had not checked."""

import io
import os

import pytest

from tests.support import write


@pytest.fixture
def check(ledger, tmp_path):
    def run(keys, *arguments):
        write(tmp_path, {"r.yaml": f"rules: {{r: {{kind: wordlist, message: m, {keys}}}}}"})
        return ledger("check", *arguments, "--rules", tmp_path / "r.yaml", "--format", "json")

    return run


@pytest.mark.parametrize("folder", [".", "docs", "docs/site", "docs/site/docs"])
def test_a_files_glob_means_the_same_from_any_folder(check, tmp_path, monkeypatch, folder):
    site = write("docs/site", {".git/HEAD": "", "docs/in.md": "Tea.", "out.md": "Tea."}).absolute()
    monkeypatch.chdir(tmp_path / folder)
    found = check("terms: [tea], files: ['docs/**']", os.path.relpath(site))
    assert [finding["path"].rpartition("/")[2] for finding in found.json["findings"]] == ["in.md"]


def test_a_rule_for_some_files_is_unchecked_on_standard_input(check, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Tea.")))
    assert check("terms: [tea], files: ['*.md']", "-").json["unchecked"] == ["r"]


def test_a_cap_counts_only_what_is_not_waived(check):
    page = "Tea. <!-- ledger: ignore[r] It is a name. -->\n\n\nTea.\n\nTea.\n"
    write(".", {"ledger.toml": "waivers = true\n", "a.md": page})
    found = check("terms: [tea], max_findings: 1", "a.md").json["findings"]
    assert [finding["line"] for finding in found] == [4]


@pytest.mark.parametrize("nothing", ["", " \n\u200b", "<!-- to do -->\n"])
def test_an_empty_rewrite_fails(check, nothing):
    write(".", {"a.md": nothing, "o.md": "Soup.\n"})
    result = check("terms: [tea]", "a.md", "--original", "o.md")
    assert (result.code, result.json["findings"][0]["id"]) == (1, "empty-draft")
