import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.ruling import marked

PIECES = ["tea", " ", "\n", "\r\n", "\n\n", "**", "@tea ", "`x`", "&amp;", "é", "- ", "# ", "> "]


@pytest.mark.parametrize("scope", ["prose", "raw"])
def test_a_mask_runs_on_the_file_with_its_markup(scope):
    text = "One\r\n" * 9 + "**tea1\r\ntea2** tea3"
    keys = {"patterns": [r"tea\d"], "mask": [r"\*\*\w+\n\w+\*\*"], "scope": scope}
    assert marked(text, "regex", **keys) == ["tea3"]


def test_a_group_named_mask_is_all_that_is_hidden():
    assert marked("tea1 tea2", "regex", patterns=[r"tea\d"], mask=[r"tea1 (?P<mask>\w+)"]) == [
        "tea1"
    ]


def test_a_phrase_does_not_close_over_a_mask():
    assert marked("hot @x tea", "wordlist", terms=["hot tea"], mask=["@x"]) == []


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_a_mask_hides_its_matches_and_nothing_else(text):
    plain = marked(text, "regex", patterns=["@?tea"])
    assert marked(text, "regex", patterns=["@?tea"], mask=["@tea"]) == [
        found for found in plain if found == "tea"
    ]
