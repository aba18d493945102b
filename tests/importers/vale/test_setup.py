from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.checks.analysis.backtracking import backtracks_exponentially
from ledger.engine.base.spans import SourceText
from ledger.importers.vale.ignored import masks
from ledger.importers.vale.ini import read_ini
from tests.support import write

IMPORT = ("import", "vale", ".vale.ini")
HEAD = "StylesPath = styles\nMinAlertLevel = warning\n"
HOUSE = "[*.md]\nBasedOnStyles = House\n"


def existence(token, level="warning"):
    return f"extends: existence\nmessage: Drop '%s'.\nlevel: {level}\ntokens: ['{token}']\n"


STYLES = {
    "styles/House/Very.yml": existence("very"),
    "styles/House/Just.yml": existence("just", "suggestion"),
    "styles/Blog/Wow.yml": existence("wow", "error"),
}


@pytest.fixture
def alerts(ledger):
    """Imports a `.vale.ini`, checks the folder, and gives each finding's path, text and level."""

    def run(ini, files):
        write(".", {".vale.ini": HEAD + ini, **STYLES, **files})
        assert ledger(*IMPORT).code == 0
        findings = ledger("check", ".", "--format", "json").json["findings"]
        return [f"{each['path']} {each['text']} {each['level']}" for each in findings]

    return run


@pytest.mark.parametrize(
    ("ini", "expected"),
    [
        (HOUSE, ["very warning"]),
        ("MinAlertLevel = suggestion\n" + HOUSE, ["very warning", "just warning"]),
        ("MinAlertLevel = error\n[*]\nBasedOnStyles = House, Blog", ["wow error"]),
        (HOUSE + "House.Just = error", ["very warning", "just error"]),
        (HOUSE + "House.Very = NO\nBlog.Wow = YES", ["wow error"]),
        (HOUSE + "House.Very = Error\nBlog.Wow = warning", ["wow warning"]),
        (HOUSE + "[*]\nBasedOnStyles = Blog", ["very warning"]),
        (HOUSE + "[*]\nBlog.Wow = YES", ["very warning", "wow error"]),
        ("[*.md]\nBasedOnStyles = House, \\\n  Blog ; both", ["very warning", "wow error"]),
    ],
)
def test_styles_and_levels_are_those_in_force(alerts, ini, expected):
    assert alerts(ini, {"a.md": "very just wow"}) == [f"a.md {each}" for each in expected]


PAGES = ["a.md", "a.txt", ".github/a.md", "blog/a.md", "blog/old/a.md", "docs/blog/a.md"]


@pytest.mark.parametrize(
    ("glob", "expected"),
    [
        ("*.txt", "a.txt"),
        ("*.md", ".github/a.md a.md blog/a.md blog/old/a.md docs/blog/a.md"),
        ("a.{md,txt}", "a.md a.txt"),
        ("blog/*.md", "blog/a.md blog/old/a.md"),
        ("blog/**", "blog/a.md blog/old/a.md"),
        ("**/blog/a.md", "blog/a.md docs/blog/a.md"),
        ("{docs/,}blog/a.md", "blog/a.md docs/blog/a.md"),
        ("!*.md", "a.txt"),
    ],
)
def test_a_section_holds_for_the_files_that_vale_matches(alerts, glob, expected):
    found = alerts(f"[{glob}]\nBasedOnStyles = House", dict.fromkeys(PAGES, "very"))
    assert [each.split()[0] for each in found] == expected.split()


def test_a_later_section_replaces_styles_but_not_single_rules(alerts):
    ini = HOUSE + "House.Just = warning\n[blog/*]\nBasedOnStyles = Blog\n[old/*]\nBasedOnStyles =\n"
    pages = dict.fromkeys(["blog/a.md", "old/a.md"], "very just wow")
    assert alerts(ini, pages) == [
        "blog/a.md just warning",
        "blog/a.md wow error",
        "old/a.md just warning",
    ]


def test_suggestions_are_reported_unless_a_minimum_is_set(alerts):
    files = {".vale.ini": "StylesPath = styles\n" + HOUSE, "a.md": "just"}
    assert alerts("", files) == ["a.md just warning"]


def test_a_format_does_not_put_a_suffix_under_another_ones_section(alerts, ledger):
    assert alerts("[formats]\nmdx = md\n" + HOUSE, {"a.mdx": "very", "a.md": "Hot."}) == []
    assert "no section matches *.mdx" in ledger(*IMPORT).out


@pytest.mark.parametrize(
    ("scope", "expected"), [("text.frontmatter", 1), ("text.frontmatter.title", 2), ("code", 3)]
)
def test_front_matter_can_be_ignored(alerts, scope, expected):
    page = "---\ntitle: very hot\ndescription: very cold\n---\n\nIt is very mild."
    assert len(alerts(f"IgnoredScopes = {scope}\n{HOUSE}", {"a.md": page})) == expected


def test_a_vocabulary_excuses_its_terms_fixes_their_case_and_rejects_others(alerts):
    files = {
        "styles/House/Very.yml": existence(r"very \w+"),
        "styles/config/vocabularies/Ours/accept.txt": "# Names\nGitHub\n(?i)kale\n",
        "styles/config/vocabularies/Ours/reject.txt": "leverage\n",
        "a.md": "very GitHub, very KALE, very hot, Github, leverage",
    }
    ini = "Vocab = Ours\n[*.md]\nBasedOnStyles = Vale, House\nVale.Spelling = NO"
    assert alerts(ini, files) == [
        "a.md very hot warning",
        "a.md Github error",
        "a.md leverage error",
    ]


@pytest.mark.parametrize(
    ("ini", "hidden"),
    [
        (HOUSE + r"TokenIgnores = (@\w+), (\+\+[^+]+\+\+)", "@very and ++a very b++"),
        (HOUSE + "BlockIgnores = (?s)(BEGIN.*?END)", "BEGIN\n\nvery\n\nEND"),
        ("IgnoredScopes = code, strong\n" + HOUSE, "**very** and <strong>very</strong>"),
        ("SkippedScopes = blockquote\n" + HOUSE, "> very"),
        ("IgnoredClasses = ui\n" + HOUSE, 'A <span class="big ui">very</span>'),
        (HOUSE, "A <kbd>very</kbd>\n\n<figure>very</figure>"),
        (HOUSE, "Is <!-- why --> very"),
        (HOUSE, "!!! note\n    Hot.\n    \n    very\n\n    very"),
        ("[formats]\nmdx = md\n" + HOUSE, "<Tab>\n\n    very\n\n</Tab>"),
        (HOUSE, "<!-- vale off -->\n\nvery\n\n<!-- vale on -->"),
        (HOUSE, "<!-- vale House.Very = NO -->\n\nvery\n\n<!-- vale House.Very = YES -->"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_what_vale_is_told_to_ignore_has_no_findings(alerts, ini, hidden, newline):
    page = f"One.\n\nTwo.\n\n{hidden}\n\nIt is very hot.\n".replace("\n", newline)
    assert alerts(ini, {"a.md": page.encode()}) == ["a.md very warning"]


def test_lint_finds_none_of_our_own_masks_slow():
    ini = "IgnoredScopes = a, em, frontmatter.title\nIgnoredClasses = ui\n[formats]\nmdx = md"
    patterns = masks(read_ini([SourceText(".vale.ini", ini)]), [])
    assert [each for each in patterns if backtracks_exponentially(each, False)] == []


@given(
    st.lists(st.from_regex(r"[a-z(][a-z=:#;()*]{0,6}", fullmatch=True), min_size=1, unique=True),
    st.sampled_from([",", " , ", ", \\\n  ", ", \\\r\n", "\nKey = ", " # Why\n\nKey: "]),
)
def test_a_list_is_the_same_however_it_is_spread_over_lines(items, joint):
    sections = read_ini([SourceText(".vale.ini", f"[*.md]\nKey = {joint.join(items)}")])
    assert sections["*.md"].items("Key") == items


def test_no_error_is_found_through_a_wrap_or_emphasis(alerts):
    page = "A hot\npot, a hot **pot**, and **the** the\n**hot pot**."
    files = {"styles/House/Very.yml": existence("hot pot", "error"), "a.md": page}
    ini = "[*.md]\nBasedOnStyles = House, Vale\nVale.Spelling = NO"
    assert alerts(ini, files) == ["a.md hot pot error"]


def test_a_package_in_the_repository_needs_no_sync(alerts):
    files = {
        "kit/Tone/styles/Tone/Hot.yml": existence("hot"),
        "kit/Tone/.vale.ini": "[*.md]\nTokenIgnores = (@hot)",
        "a.md": "hot @hot",
    }
    assert alerts("Packages = kit/Tone\n[*.md]\nBasedOnStyles = Tone", files) == [
        "a.md hot warning"
    ]


def test_it_says_what_did_not_convert_and_what_to_keep_running(ledger):
    ini = (
        "Packages = Hugo\n[*.{md,rst}]\nBasedOnStyles = Vale, House\nBlog.Wow = Error\nLang = en\n"
    )
    write(".", {".vale.ini": HEAD + ini + "[api/*.md]\nHouse.Very = NO", **STYLES})
    assert ledger(*IMPORT).out == snapshot("""\
approximate: Packages Hugo: it is not installed; if it has settings, run `vale sync`, and import again
approximate: [*.{md,rst}] Blog.Wow: Vale reads `Error` as NO, so it is off; it knows YES, suggestion, warning, error
approximate: [*.{md,rst}] Lang: this setting is not converted
not converted: Vale.Spelling: a `spelling` rule needs a dictionary
Converted 3 of 4 rules to vale-rules.yaml.
ledger.toml says where each one runs.
It turns off 1 rule below MinAlertLevel.
Keep running Vale for 1 rule:
  vale --filter='.Name in ["Vale.Spelling"]' .
Keep running Vale on what is not Markdown, HTML or plain text in: *.rst
Next: ledger check .
""")
    assert Path("ledger.toml").read_text().rpartition("# written")[0] == snapshot("""\
format = 1
rules = ["vale-rules.yaml"]
waivers = true
hidden = true
exclude = ["*.markdown", "*.mdown", "*.mkd", "*.mdx", "*.txt", "*.html", "*.htm"]

[levels]
house-just = "off"

[[overrides]]
files = ["/api/**/*.md"]
[overrides.levels]
house-very = "off"

""")
    assert ledger(*IMPORT, "--format", "json").json["keep_running"] == snapshot(
        {"rules": ["Vale.Spelling"], "files": ["*.rst"]}
    )


def test_a_file_as_people_save_it_gives_the_same_settings(ledger):
    write(".", {".vale.ini": HEAD + HOUSE + "House.Just = error", **STYLES})
    ledger(*IMPORT)
    clean = [Path(name).read_text() for name in ("ledger.toml", "vale-rules.yaml")]
    typed = '\ufeff# Ours\r\nStylesPath="styles" \r\nMinAlertLevel=warning\r\n\r\n [*.md] ; all\r\n\tBasedOnStyles: House,\r\n'
    Path(".vale.ini").write_bytes(f"{typed}House.Just=error # loud".encode())
    assert ledger(*IMPORT).code == 0
    assert [Path(name).read_text() for name in ("ledger.toml", "vale-rules.yaml")] == clean


@pytest.mark.parametrize(
    ("ini", "said"),
    [
        ("[*.md]\nBasedOnStyles = Google", "vale sync"),
        ("Vocab = Ours\n" + HOUSE, "no vocabulary `Ours`"),
        ("MinAlertLevel = loud\n" + HOUSE, "`MinAlertLevel` is `loud`"),
        ("[*.md]\nBasedOnStyles House", ".vale.ini:4: "),
        ("", "no rule in force"),
        (f"[{'{a,b}' * 40}]\nBasedOnStyles = House", "too many choices"),
    ],
)
def test_a_faulty_set_up_is_named_and_nothing_is_written(ledger, ini, said):
    write(".", {".vale.ini": HEAD + ini, **STYLES})
    result = ledger(*IMPORT)
    assert result.code == 2
    assert said in result.err
    assert not [*Path().glob("*.toml"), *Path().glob("*.yaml")]


@pytest.mark.parametrize(
    ("name", "text"),
    [("ledger.toml", "waivers = false\n"), ("pyproject.toml", "[tool.ledger]\nwaivers = false\n")],
)
def test_a_teams_own_settings_are_neither_replaced_nor_hidden(ledger, name, text):
    write(".", {".vale.ini": HEAD + HOUSE, **STYLES, name: text})
    result = ledger(*IMPORT)
    assert result.code == 2
    assert "--project" in result.err
    assert not Path("vale-rules.yaml").exists()
    assert ledger(*IMPORT, "--project", "new.toml").code == 0
    assert Path(name).read_text() == text


def test_the_files_are_written_beside_a_set_up_in_another_folder(ledger, monkeypatch):
    write("site", {".vale.ini": HEAD + HOUSE, **STYLES, "a.md": "very"})
    result = ledger("import", "vale", "site/.vale.ini", "--out", "lint/house.yaml")
    assert result.out.endswith("Next: cd site && ledger check .\n")
    monkeypatch.chdir("site")
    assert "house-very" in ledger("check", ".").out


def test_skills_are_still_linted_where_vale_read_no_markdown(alerts, ledger):
    files = {"a.mdx": "very", "sow/SKILL.md": "It has very little."}
    assert alerts("[*.mdx]\nBasedOnStyles = House", files) == ["a.mdx very warning"]
    assert "sow/SKILL.md" in ledger("lint", ".").out
