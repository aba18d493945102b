import sys
from pathlib import Path

import pytest

from tests.support import FAMILY, write

RULES = "rules:\n  pop: {kind: substitution, message: Regional, swap: {pop: soda}}\n"


@pytest.fixture
def check(ledger):
    def run(files, *arguments, rules=RULES):
        write(".", {"house.yaml": rules, **files})
        return ledger("check", "--rules", "house.yaml", *arguments)

    return run


def text(path):
    return Path(path).read_text(encoding="utf-8")


def test_a_folder_gives_its_html_pages_and_only_their_prose_is_fixed(check):
    page = '<p style="pop: 1">A {}.</p>\n<script>let pop = 1</script>\n'
    assert check({"site/a.html": page.format("pop")}, "site", "--fix").code == 0
    assert text("site/a.html") == page.format("soda")


@pytest.mark.parametrize("name", ["a.py", "a.yaml", "a.rst", "requirements.txt", "CMakeLists.txt"])
def test_a_file_of_another_kind_is_checked_and_not_fixed(check, name):
    result = check({name: "pop\n"}, name, "--fix")
    assert (result.code, text(name)) == (1, "pop\n")
    assert f"note: --fix left {name}: prose can be told" in result.err


def test_built_packages_are_not_fixed(check, ledger):
    write("source", FAMILY)
    assert ledger("build", "source").code == 0
    built = {path: path.read_bytes() for path in Path("build").rglob("*.md")}
    result = check({}, "build", "--fix", rules=RULES.replace("{pop:", "{the:"))
    assert "what ledger wrote is fixed in its source" in result.err
    assert built == {path: path.read_bytes() for path in built}


@pytest.mark.parametrize("mark", [".git/HEAD", "mkdocs.yml"])
def test_a_heading_that_another_page_of_the_site_links_to_is_left(check, mark):
    files = {mark: "", "a/a.md": "# Cold pop\n\n# Warm pop\n", "b/b.md": "[a](../a/a.md#cold-pop)"}
    result = check(files, "a", "--fix")
    assert text("a/a.md") == "# Cold pop\n\n# Warm soda\n"
    assert "a link may point to this heading" in result.out


def test_a_file_that_is_saved_during_the_check_is_not_overwritten(check):
    save = "open('a.md', 'w').write('Saved pop.')"
    rules = f"{RULES}  save: {{kind: command, message: m, run: ['{sys.executable}', save.py]}}\n"
    result = check({"a.md": "A pop.", "save.py": save}, "a.md", "--fix", rules=rules)
    assert (result.code, text("a.md")) == (2, "Saved pop.")
    assert "cannot fix a.md: it changed while it was checked" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_file_that_is_also_reached_through_a_link_is_fixed_once(check):
    Path("b.md").symlink_to("a.md")
    assert check({"a.md": "pop"}, "a.md", "b.md", "--fix").code == 0
    assert text("b.md") == "soda"


def test_files_of_other_markup_are_counted_unless_excluded_or_named(check):
    files = dict.fromkeys(["a.md", "b.rst", "c.RST", "d.adoc", "e.adoc", "old/f.rst"], "Tea.")
    result = check(files, ".", "e.adoc", "--exclude", "old")
    assert (result.code, result.err) == (
        0,
        "note: skipped 3 files of markup that ledger cannot read: 1 AsciiDoc, 2 reStructuredText\n",
    )


def test_a_folder_of_other_markup_alone_says_so(check):
    result = check({"docs/a.rst": "pop"}, "docs")
    assert result.code == 2
    assert "nothing to check in docs; skipped 1 file of markup" in result.err
