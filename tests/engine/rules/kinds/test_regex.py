import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.ruling import marked


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"\bSDK\b", "安装SDK即可, SDKs", ["SDK"]),
        (r"\b绿茶\b", "请喝绿茶吧", ["绿茶"]),
        (r"\bcaf\b", "中文 café", []),
        (r"\Btea", "中文tea, steam", ["tea"]),
        (r"[\b]|\\b", "中文 a\\\\b", ["\\\\b"]),
        (r"^so\b", "So it is, so.\n\n- so on", ["So", "so"]),
        (r"one\stwo", "one\n\ntwo", []),
        (r"\d+个", "有３个", ["３个"]),
        (r"(?:herbal )?tea(?!pot)", "tea", ["tea"]),
        (r"x*", "a x b", ["x"]),
        (r"’", "can't, can’t", ["’"]),
    ],
)
def test_a_pattern_runs_on_each_block_and_knows_chinese_word_edges(pattern, text, expected):
    assert marked(text, "regex", patterns=[pattern]) == expected


def test_a_wrap_is_a_line_break_when_asked_for():
    text = "> *So* it is\r\n> so, `a\r\n> b` so"
    assert marked(text, "regex", patterns=["^so.*"], line_breaks=True) == [
        "So* it is",
        "so, `a\r\n> b` so",
    ]


def test_the_longest_pattern_wins_and_an_overlapped_one_looks_again():
    assert marked("abbb", "regex", patterns=["a", "ab", "b+"]) == ["ab", "bb"]


def test_patterns_keep_their_own_groups_and_flags():
    patterns = [r"(a)\1", r"(?i)(b)\1"]
    assert marked("aa Bb", "regex", patterns=patterns, ignore_case=False) == ["aa", "Bb"]


def test_whole_words_leaves_leading_flags_in_front():
    keys = {"patterns": ["(?i)tea|pot"], "whole_words": True, "ignore_case": False}
    assert marked("teapot POT", "regex", **keys) == ["POT"]


def test_an_exception_inside_a_match_must_be_whole_words():
    keys = {"patterns": [r"\w+ly\b", r"very \w+"], "except_": ["only", "much"]}
    assert marked("only, commonly, very much", "regex", **keys) == ["commonly"]


def test_an_anchored_exception_is_tried_on_the_match_alone():
    keys = {"patterns": [r"\w+ly\b"], "except_": ["^only$"]}
    assert marked("It only went badly", "regex", **keys) == ["badly"]


ATOMS = st.sampled_from(
    ["ab", "B", "c", ",", "[,;]", "[^a]", ".", "(?=c,)", "(?!ab)", "(?<=;)", r"\d"]
)
PATTERNS = st.recursive(
    ATOMS,
    lambda inner: (
        st.tuples(inner, inner).map("".join)
        | st.tuples(inner, inner).map(lambda pair: "({}|{})".format(*pair))
        | st.tuples(inner, st.sampled_from(["?", "{0,2}", "{2}"])).map(
            lambda p: "(?:{}){}".format(*p)
        )
    ),
    max_leaves=6,
)


@given(
    PATTERNS,
    st.lists(st.sampled_from(["ab", "AB", "b", "c", ",", ";", "1"]), max_size=8).map("".join),
)
def test_the_filter_on_literals_never_hides_a_match(pattern, text):
    expected = [found[0] for found in re.finditer(pattern, text, re.IGNORECASE) if found[0]]
    assert marked(text, "regex", patterns=[pattern]) == expected


def test_an_accepted_pattern_excuses_only_from_inside_and_in_its_own_case():
    keys = {"patterns": [r"hot \w+"], "accept": ["Pot", "tea cup"]}
    assert marked("hot Pot, hot pot, hot tea cup", "regex", **keys) == ["hot pot", "hot tea"]


def test_a_match_can_be_kept_from_crossing_markup():
    text = "hot **pot**, **hot tea**, hot\r\npie\n\n- hot\n  jam"
    found = marked(text, "regex", patterns=[r"hot\s\w+"], through_markup=False, line_breaks=True)
    assert found == ["hot tea", "hot\r\npie"]
