import pytest

from tests.engine.ruling import check, findings, marked, rule

PAGE = "# A long heading\n\nOne two. Three four five.\n\n- Six\n\n# End\n\nSeven.\n"


def counts(text, count, per, **keys):
    keys = {"min": 1000, "message": "{count}", **keys}
    return [f.message for f in findings(text, "limit", count=count, per=per, **keys)]


@pytest.mark.parametrize(
    ("count", "per", "expected"),
    [
        ("words", "sentence", "3 2 3 1 1 1"),
        ("words", "paragraph", "5 1 1"),
        ("words", "block", "3 5 1 1 1"),
        ("words", "section", "9 2"),
        ("words", "document", "11"),
        ("characters", "paragraph", "25 3 6"),
        ("sentences", "paragraph", "2 1 1"),
        ("paragraphs", "section", "2 1"),
    ],
)
def test_each_thing_is_counted_in_each_unit(count, per, expected):
    assert counts(PAGE, count, per) == expected.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [("Don't e-mail 1,200.50 — `a b c`", 4), ("请安装SDK。", 4), ("안녕 하세요", 2)],
)
def test_words_are_counted_as_people_count_them(text, words):
    assert counts(text, "words", "document") == [str(words)]


def test_the_bounds_themselves_are_allowed():
    text = "One. One two. One two three. One two three four."
    keys = {"count": "words", "per": "sentence", "min": 2, "max": 3}
    assert marked(text, "limit", **keys) == ["One.", "One two three four."]


def test_the_scope_is_the_default_unit():
    assert marked(PAGE, "limit", count="words", scope="heading", max=2) == ["A long heading"]


def test_too_many_matches_are_shown_from_the_first():
    [finding] = findings("So, then, go.", "limit", count="matches", patterns=[","], max=1)
    assert (finding.span.column, [other.span.column for other in finding.related]) == (3, [9])
    assert finding.help == "matches in this document: 2; keep to at most 1"


def test_it_counts_the_matches_of_other_rules_once_and_as_they_are_narrowed():
    hype = rule("wordlist", id="hype", terms=["epic"], skip=["quotes"], roles=["nobody"])
    more = rule("regex", id="more", patterns=["epic|huge"], scope="opening", roles=["nobody"])
    keys = {"count": "matches", "rules": ["hype", "more"], "per": "paragraph", "max": 1}
    limit = rule("limit", message="{count}", **keys)
    verdict = check('Epic and huge.\n\nEpic, "epic" and huge.', hype, more, limit, role="writer")
    assert [(f.span.line, f.message) for f in verdict.findings] == [(1, "2")]


def test_a_density_is_a_count_in_every_so_many_words_of_a_unit_that_is_long_enough():
    text = "It took 3 days.\n\nShort one.\n\nIt took very many long days, 9 or so."
    keys = {"patterns": [r"\d"], "every": 100, "min_words": 3}
    assert counts(text, "matches", "paragraph", **keys) == ["25", "11.11"]


def test_skipped_quotes_are_not_counted():
    assert counts('He said "one two three".', "words", "document", skip=["quotes"]) == ["2"]


def test_a_heading_that_only_holds_deeper_ones_is_no_short_section():
    assert counts("# Menu\n\n## Soup\n\nLeek.", "words", "section") == ["2"]


def test_an_empty_file_is_below_a_minimum():
    assert counts("", "words", "document") == ["0"]


def test_a_density_needs_its_least_count():
    keys = {"count": "matches", "patterns": ["so"], "every": 100, "max": 10, "min_count": 2}
    assert marked("So it is.", "limit", **keys) == []
    assert marked("So it is so.", "limit", **keys) == ["So"]
    assert marked("So it is so." + " Yes." * 16, "limit", **keys) == []


def test_an_excused_match_is_not_counted():
    keys = {"patterns": ["so"], "except_": ["or so"]}
    assert counts("So it is so, for a day or so.", "matches", "document", **keys) == ["2"]


@pytest.mark.parametrize(("per", "shown"), [("document", 11), ("sentence", 0)])
def test_a_habit_shows_its_first_places_and_a_length_shows_none(per, shown):
    [finding] = findings("so " * 20, "limit", count="matches", patterns=["so"], per=per, max=1)
    assert len(finding.related) == shown


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_markup_in_code_can_be_skipped(ending):
    text = "**a** `**b**`\n\n```\n**c**\n```\n\n    **d**\n\n**`e`**\n".replace("\n", ending)
    keys = {"patterns": [r"\*\*\S+?\*\*"], "scope": "raw"}
    assert counts(text, "matches", "document", **keys) == ["5"]
    assert counts(text, "matches", "document", skip=["code"], **keys) == ["2"]
