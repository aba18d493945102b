"""Only what changed is read and reported, in prose and in code, and what is dismissed stays so."""

import re
from pathlib import Path

import pytest

from tests.projects import commit, found, git
from tests.reviewing.stand_in import TART, brief, edit, fenced_under, finding
from tests.support import ROOT, write

MENU = "docs/menu.md"
SINCE = ("--since", "main")
DISHES = "".join(f"Dish {number} has leeks, rye bread and butter.\n\n" for number in range(60))
LONG = f"# Menu\n\n{TART} It is heavenly.\n\n## Mains\n\n{DISHES}"
CAREFUL = ("--source", ROOT / "examples/careful-changes/source")


@pytest.fixture(autouse=True)
def base(model):
    test = "def test_total():\n    total = add(1, 2)\n    assert total == 3\n\n\ndef test_none():\n    assert not add()\n"
    write(".", {MENU: LONG, "docs/bar.md": f"{TART}\n", "tests/test_cart.py": test})
    write(".", {"src/cart.py": "def add(*prices):\n    return sum(prices)\n"})
    commit()
    model.faults.append(finding("VC-01", "is a poem"))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_reviewers_get_the_change_its_neighbours_and_its_heading(review, model, ending):
    write(
        ".",
        {MENU: LONG.replace("Dish 30 has", "Dish 30 is a poem of").replace("\n", ending).encode()},
    )
    assert brief(review(*SINCE)) == [f"{MENU}:67 warning VC-01"]
    [prompt] = model.prompts
    shown = fenced_under("Text under review", prompt)
    parts = ["## Mains", "Dish 29 ", "Dish 31 ", "Dish 10 ", TART]
    assert [part in shown for part in parts] == [True, True, True, False, False]
    assert fenced_under("What changed", prompt).startswith("Dish 30 is a poem")


def test_a_finding_in_the_surroundings_is_left_out(review, model):
    edit(MENU, "# Menu", "# Card")
    assert brief(review(*SINCE)) == []
    assert TART in fenced_under("Text under review", model.prompts[0])


def test_in_a_long_line_only_the_changed_sentence_is_judged(review, model):
    write(".", {MENU: DISHES.replace("\n\n", " ")})
    commit()
    edit(MENU, "Dish 30 has", "Dish 30 is a poem of")
    assert brief(review(*SINCE)) == [f"{MENU}:1 warning VC-01"]
    assert (
        fenced_under("What changed", model.prompts[0])
        == "Dish 30 is a poem of leeks, rye bread and butter."
    )
    assert len(fenced_under("Text under review", model.prompts[0])) < 700


@pytest.mark.parametrize("dishes", [5, 30])
def test_a_changed_passage_is_quoted_whole_or_named_by_whole_words(review, model, dishes):
    new = " ".join(f"Soup {number} has barley and carrots in it." for number in range(dishes))
    write(".", {MENU: f"{LONG}{new}\n"})
    review(*SINCE)
    told = fenced_under("What changed", model.prompts[0])
    if dishes == 5:
        assert told == new
    else:
        first, last = re.fullmatch("Everything from “(.+)” to “(.+)”", told).groups()
        assert (new.startswith(f"{first} "), new.endswith(f" {last}")) == (True, True)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("word", "fences"), [("Serve", []), ("step(40)", ["```py", "```"])])
def test_an_excerpt_has_both_fences_of_a_code_block_or_neither(review, model, word, fences, ending):
    steps = "".join(f"step({number})\n" for number in range(80))
    page = f"# Soup\n\n```py\n{steps}```\n\nServe it.\n\n```sh\n{steps.upper()}```\n"
    write(".", {MENU: page})
    commit()
    write(".", {MENU: page.replace(word, "Taste").replace("\n", ending).encode()})
    review(*SINCE)
    assert re.findall(r"```\w*", fenced_under("Text under review", model.prompts[0])) == fences


def test_a_rule_s_finding_points_at_the_change(review):
    rule = (
        '  often: {kind: limit, message: Too many, count: matches, patterns: ["[tT]art"], max: 1}'
    )
    write(".", {"house.yaml": f"rules:\n{rule}\n"})
    commit()
    edit(MENU, "Dish 30 has", "Tart 30 has")
    run = (*SINCE, "--rules", "house.yaml")
    assert brief(review(*run)) == [f"{MENU}:67 error often"]
    assert "line=67," in review(*run, form="github").out


def test_a_one_word_edit_costs_little_with_the_bundled_family(review):
    edit(MENU, "Dish 30 has", "Dish 30 holds")
    first, second = (review(*SINCE, "--source", "plain-voice").json["usage"] for _ in range(2))
    assert 0 < first["characters"] <= 12_000
    assert second["calls"] == 0


def test_a_new_page_is_read_whole_and_a_moved_one_not_at_all(review, model):
    write(".", {"docs/new.md": "Our soup is a poem.\n"})
    git("mv", MENU, "docs/card.md")
    assert (brief(review(*SINCE)), len(model.prompts)) == (["docs/new.md:1 warning VC-01"], 1)


def test_a_comment_dismisses_a_card_where_the_project_allows_it(review):
    edit(MENU, "Dish 30 has", "<!-- ledger: ignore[VC-01] a quotation -->\nDish 30 is a poem of")
    assert len(brief(review(*SINCE))) == 1
    write(".", {"ledger.toml": "waivers = true\n"})
    result = review(*SINCE).json
    assert (result["findings"], result["pages"][0]["score"]) == ([], 100)
    assert [each["by"] for each in result["dismissed"]] == ["comment"]


def test_a_baseline_holds_when_another_reviewer_quotes_other_words(review, model):
    assert review("docs/bar.md", "--write-baseline", "known.json").code == 0
    write(".", {"docs/bar.md": f"Our soup is a poem.\n\n{TART}\n"})
    model.faults[0] = finding("VC-01", "This tart will change")
    result = review("docs/bar.md", "--baseline", "known.json", run="other")
    assert brief(result) == ["docs/bar.md:1 warning VC-01"]
    assert [each["by"] for each in result.json["dismissed"]] == ["baseline"]


@pytest.mark.parametrize(
    ("quote", "is_new"), [(TART, False), ("life. Our soup is a poem too.", True)]
)
def test_a_baseline_does_not_reach_into_the_next_sentence(review, model, quote, is_new):
    model.faults = [finding("VC-01", "your life")]
    review("docs/bar.md", "--write-baseline", "known.json")
    write(".", {"docs/bar.md": f"{TART} Our soup is a poem too.\n"})
    model.faults = [finding("VC-01", quote)]
    result = review("docs/bar.md", "--baseline", "known.json", run="other")
    assert (bool(brief(result)), "1 more finding" in result.err) == (is_new, not is_new)


@pytest.mark.parametrize(
    "change",
    [
        ("source/rules.yaml", "mouth-watering,", "mouth-watering, your life,"),
        ("docs/soup.md", "<!-- ledger: off[no-gush] a name -->\n", ""),
    ],
)
def test_the_rules_find_what_they_do_in_check(ledger, review, model, change):
    write(".", {"ledger.toml": "waivers = true\n"})
    write(".", {"docs/soup.md": "<!-- ledger: off[no-gush] a name -->\n\nHeavenly Hash.\n"})
    commit()
    edit(*change)
    assert brief(review("docs", *SINCE)) == found(ledger, "check", "docs", *SINCE) != []
    assert not model.prompts


def test_a_deletion_is_shown_where_there_is_an_original(review, model):
    write(".", {"old.md": LONG})
    edit(MENU, "Dish 30 has leeks, rye bread and butter.\n\n", "")
    model.faults = [finding("VC-02", "Dish 29 has")]
    assert brief(review(MENU, *SINCE, "--original", "old.md")) == [f"{MENU}:65 error VC-02"]
    assert "- Dish 30 has leeks" in fenced_under("What changed", model.prompts[0])


def test_the_cards_of_an_emptied_file_are_listed_as_unchecked(review):
    Path("tests/test_cart.py").write_text("")
    assert "CC-01" in review(*SINCE, *CAREFUL).json["unchecked"]


def test_a_card_that_is_off_is_not_paid_for(review, model):
    write(".", {"ledger.toml": '[levels]\nVC-01 = "off"\n'})
    assert (brief(review("docs/bar.md")), model.prompts) == ([], [])


def test_code_gets_the_cards_for_its_files_and_the_diff(review, model):
    edit("src/cart.py", "    return", "    if prices == (1, 2):\n        return 3\n    return")
    edit("tests/test_cart.py", "    assert total == 3\n", "")
    model.faults = [finding("CC-02", "if prices == (1, 2):"), finding("CC-01", "total = add(1, 2)")]
    result = review(*SINCE, *CAREFUL)
    assert brief(result) == ["src/cart.py:2 error CC-02", "tests/test_cart.py:2 error CC-01"]
    assert [page["cards"] for page in result.json["pages"]] == [["CC-02"], ["CC-01"]]
    assert sorted(fenced_under("What changed", prompt) for prompt in model.prompts) == [
        "src/cart.py\n\n+     if prices == (1, 2):\n+         return 3",
        "tests/test_cart.py\n\n      total = add(1, 2)\n-     assert total == 3",
    ]


def test_files_of_any_suffix_are_read_unless_they_are_binary(review):
    write("src/generated", {"Makefile": "all:\n", "logo.png": b"\x89PNG\0"})
    pages = review(*SINCE, *CAREFUL).json["pages"]
    assert [page["path"] for page in pages] == ["src/generated/Makefile"]


def test_other_markup_is_mentioned_only_if_it_changed(review):
    write(".", {"docs/old.rst": "Old\n"})
    commit()
    assert "skipped" not in review(*SINCE).err
    Path("docs/old.rst").write_text("New\n")
    assert "skipped 1 file" in review(*SINCE).err
