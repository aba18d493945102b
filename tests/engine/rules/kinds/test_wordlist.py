import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.ruling import marked


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("tea", "Steam, teapot, tea_cup, TEA.", ["TEA"]),
        ("чай", "Случай: чай.", ["чай"]),
        ("कम", "कमी कम", ["कम"]),
        ("绿茶", "请喝绿茶吧", ["绿茶"]),
        ("tea", "请喝tea吧", ["tea"]),
        ("茶", "请喝茶", ["茶"]),
        ("T恤", "一件T恤，一件XT恤", ["T恤"]),
        ("F#", "F#, or OF#", ["F#"]),
        ("approx.", "It is approx. ten; approx ten.", ["approx."]),
        ("!!", "Now!!", ["!!"]),
        ("can't", "We can’t.", ["can’t"]),
        ("can’t", "We can't.", ["can't"]),
        ("tea", "İİİ tea", ["tea"]),
        ("große", "GROSSE Große", ["GROSSE", "Große"]),
        ("οδός", "ΟΔΌΣ", ["ΟΔΌΣ"]),
        ("re\u0301sume\u0301", "A résumé.", ["résumé"]),
        ("green tea", "green   tea, green\ntea", ["green   tea", "green\ntea"]),
        ("green tea", "green\n\ntea", []),
        ("green tea", "green `x` tea", []),
        ("ha ha", "aha ha ha", ["ha ha"]),
    ],
)
def test_a_term_is_found_as_a_reader_would_find_it(term, text, expected):
    assert marked(text, "wordlist", terms=[term]) == expected


def test_matches_are_leftmost_longest_and_do_not_overlap():
    terms = ["green", "green tea", "tea pot", "pot"]
    assert marked("A green tea pot.", "wordlist", terms=terms) == ["green tea", "pot"]


def test_case_counts_when_asked_to():
    assert marked("Tea, tea, TEA", "wordlist", terms=["Tea"], ignore_case=False) == ["Tea"]


def test_a_term_may_be_part_of_a_word_when_asked_to():
    assert marked("Steam", "wordlist", terms=["tea"], whole_words=False) == ["tea"]


def test_an_exception_excuses_only_the_match_that_it_overlaps():
    keys = {"terms": ["just", "和服"], "except_": ["just in time", "服务"]}
    assert marked("just in time, Just so. 产品和服务", "wordlist", **keys) == ["Just"]


WORDS = st.lists(st.sampled_from(["a", "b", "ab", "é"]), min_size=1, max_size=3).map(" ".join)


@given(st.lists(WORDS, min_size=1, max_size=5), st.lists(WORDS, max_size=6).map(" ".join))
def test_the_index_finds_what_one_plain_alternation_would(terms, text):
    alternation = "|".join(sorted(terms, key=len, reverse=True))
    assert marked(text, "wordlist", terms=terms) == re.findall(rf"\b(?:{alternation})\b", text)
