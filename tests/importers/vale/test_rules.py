import os
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.support import write

FILLER = "extends: existence\nmessage: Drop '%s'.\ntokens: [really]\n"
IMPORT = ("import", "vale", "House", "--out", "rules.yaml")
PAGE = """\
# x1

x2. x3

- x4

> x5

## x6

| x7 |
|----|
| x8 |

`x9`
"""


@pytest.fixture
def alerts(ledger):
    """Imports one rule, runs it on a text, and gives each finding's text and message."""

    def run(definition, text):
        write(".", {"House/Rule.yml": definition.replace(" ;; ", "\n"), "page.md": text})
        assert ledger(*IMPORT).code == 0
        verdict = ledger("check", "page.md", "--rules", "rules.yaml", "--format", "json").json
        return [(finding["text"], finding["message"]) for finding in verdict["findings"]]

    return run


@pytest.mark.parametrize(
    ("keys", "text", "expected"),
    [
        ("tokens: [so, 1.10, no]", "So, so, also 1.10 no", ["so", "1.10", "no"]),
        ("tokens: [so] ;; ignoreCase: yes", "So, also", ["So"]),
        ("tokens: [so] ;; nonword: true", "also", ["so"]),
        ("tokens: ['^so.*']", "so on\nso far", ["so on", "so far"]),
        ("raw: ['^so.*']", "so on\nso far", ["so on"]),
        ("raw: ['(?m)^so.*']", "so on\nso far", ["so on", "so far"]),
        (r"raw: ['\w+$']", "so on\nso far", ["far"]),
        (r"raw: ['[^\n]$'] ;; scope: raw", "so on\nso far\n", []),
        ("tokens: [so] ;; limit: 1", "so so", ["so"]),
        (r"raw: ['was', '\s'] ;; tokens: [sent, put]", "was put, put", ["was put"]),
        (r"raw: ['\sup'] ;; tokens: [put] ;; append: true", "put up, put", ["put up"]),
        (r"tokens: ['a \w+'] ;; exceptions: [lot] ;; ignorecase: true", "a lot, a LOT", ["a LOT"]),
        (r"tokens: [so, '\p{Nonsense}']", "so", ["so"]),
    ],
)
def test_an_existence_rule_matches_as_in_vale(alerts, keys, text, expected):
    found = alerts(f"extends: existence ;; message: '%s' ;; {keys}", text)
    assert found == [(match, match) for match in expected]


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ("text", "12345678"),
        ("sentence", "23"),
        ("paragraph", "23"),
        ("heading", "16"),
        ("[heading.h2, list, table.header]", "467"),
        ("'~heading & ~table'", "2345"),
        ("~blockquote", "1234678"),
        ("raw", "123456789"),
    ],
)
def test_a_scope_reads_what_it_does_in_vale(alerts, scope, expected):
    found = alerts(rf"extends: existence ;; message: m ;; tokens: ['x\d'] ;; scope: {scope}", PAGE)
    assert [text for text, _ in found] == [f"x{digit}" for digit in expected]


@pytest.mark.parametrize(
    ("definition", "text", "expected"),
    [
        (
            "extends: substitution ;; message: '%s, not %s' ;; ignorecase: true ;; swap: {mb: MB}",
            "1 MB, 2 Mb",
            [("Mb", "MB, not Mb")],
        ),
        (
            "extends: substitution ;; message: '%[2]s: %[1]s %%' ;; swap: ;;   (a|b) pot: $1 pan",
            "a pot",
            [("a pot", "a pot: a pan %")],
        ),
        (
            "extends: substitution ;; message: '%s' ;; ignorecase: true ;; swap: {tea: '[Tt]ea'}",
            "Tea tea TEA",
            [("TEA", "[Tt]ea")],
        ),
        (
            "extends: occurrence ;; message: '%s here' ;; scope: sentence ;; max: 1 ;; token: ','",
            "One, two. One, two, three.",
            [(",", "2 here")],
        ),
        (
            r"extends: repetition ;; message: '%s' ;; alpha: true ;; tokens: ['\S+']",
            "a a 1 1",
            [("a a", "a")],
        ),
        (
            "extends: consistency ;; message: '%s' ;; either: {grey: gray}",
            "grey\n\ngray",
            [("gray", "gray")],
        ),
        (
            r"extends: conditional ;; message: '%s' ;; first: '[A-Z]{3}' ;; second: '\((\w+)\)'",
            "ABC DEF (DEF)",
            [("ABC", "ABC")],
        ),
        (
            r"extends: conditional ;; message: m ;; scope: raw ;; first: '^\w' ;; second: z",
            "a\nb",
            [("a", "m")],
        ),
        (
            "extends: capitalization ;; message: '%s: %s' ;; scope: heading ;; match: $title",
            "# The Leek Soup\n\n# Leek soup",
            [("Leek soup", "Leek soup: Leek Soup")],
        ),
    ],
)
def test_every_other_kind_converts_with_its_message(alerts, definition, text, expected):
    assert alerts(definition, text) == expected


def test_the_file_reads_like_one_written_by_hand(ledger):
    more = "level: suggestion\nlink: https://example.com/filler\n"
    write("House", {"FillerWords.yml": FILLER + more, "meta.json": "{}"})
    ledger(*IMPORT)
    assert Path("rules.yaml").read_text().rpartition("# written")[0] == snapshot("""\
format: 1
rules:
  house-fillerwords:
    kind: wordlist
    level: warning
    message: Drop '{match}'.
    help: https://example.com/filler
    ignore_case: false
    terms:
      - really
""")


def test_what_cannot_be_converted_is_listed_by_name_with_the_reason(ledger):
    style = {
        "Filler.yml": FILLER,
        "Behind.yml": FILLER.replace("[really]", "['(?<!a.+)b']"),
        "Spelling.yml": "extends: spelling\nmessage: m",
        "Broken.yml": "- extends",
        "Binary.yml": b"\xff",
        "Comment.yml": FILLER + "scope: comment",
        "Slow.yml": FILLER.replace("[really]", "['(a+)+b']"),
    }
    write("House", style)
    result = ledger(*IMPORT)
    assert result.code == 0
    assert result.out == snapshot("""\
approximate: House.Behind: a look-behind repeats at most 20 times
approximate: House.Slow: `(a+)+b` can backtrack exponentially, and run a check into its deadline
not converted: House.Binary: cannot read House/Binary.yml: line 1 is not UTF-8
not converted: House.Broken: it is not a mapping of keys to values
not converted: House.Comment: its scope, comment, is no part of a page's prose
not converted: House.Spelling: a `spelling` rule needs a dictionary
Converted 3 of 7 rules to rules.yaml.
Next: ledger check FILE --rules rules.yaml
""")


def test_with_nothing_to_convert_it_fails_and_writes_nothing(ledger):
    write("House", {"Grade.yml": "extends: metric\nmessage: m"})
    result = ledger(*IMPORT, "--format", "json")
    assert (result.code, result.json["skipped"][0]["name"]) == (1, "House.Grade")
    assert not Path("rules.yaml").exists()


def test_a_folder_of_styles_gives_every_rule_an_id_of_its_own(ledger):
    foreign = os.fsdecode("茶/茶.yml".encode())  # A name that can be written in any locale.
    write("House", dict.fromkeys(["A/B_c.yml", "A/b-C.yml", foreign, "config/x.yml"], FILLER))
    converted = ledger(*IMPORT, "--format", "json").json["converted"]
    assert [rule["id"] for rule in converted] == ["a-b-c", "a-b-c-2", "rule"]


def test_a_missing_or_empty_folder_is_wrong_usage(ledger):
    assert ledger(*IMPORT).code == 2
    write("House", {"README.md": ""})
    assert ledger(*IMPORT).code == 2


def test_it_replaces_its_own_file_but_not_an_edited_one(ledger):
    write("House", {"Filler.yml": FILLER})
    assert [ledger(*IMPORT).code, ledger(*IMPORT).code] == [0, 0]
    Path("rules.yaml").write_text("# mine\n" + Path("rules.yaml").read_text())
    assert [ledger(*IMPORT).code, ledger(*IMPORT, "--force").code] == [2, 0]
