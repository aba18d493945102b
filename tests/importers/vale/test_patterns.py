import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.importers.vale.definition import Unconvertible
from ledger.importers.vale.patterns import python_pattern


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"[[:upper:][:digit:]]+", "aB2c", ["B2"]),
        (r"[^[:punct:]]+", "a[b`c", ["a", "b", "c"]),
        (r"\p{Lu}\pL+", "élan Élan", ["Élan"]),
        (r"[\p{Han}\d]+", "a茶2b", ["茶2"]),
        (r"\P{L}+", "é1_a", ["1_"]),
        (r"\x{2014}", "a—b", ["—"]),
        (r"a\z", "a a", ["a"]),
        (r"[\w-.]+", "a-b.c d", ["a-b.c", "d"]),
        (r"[[a||]+", "[a|", ["[a|"]),
        (r"a{,2}", "aa{,2}", ["a{,2}"]),
        (r"\Qa.b\E", "a.b axb", ["a.b"]),
        (r"(?<one>a)\k<one>", "a aa", ["aa"]),
        (r"a(?i)b|c", "AB aB C", ["aB", "C"]),
        (r"(?:(?i)a)b", "Ab AB", ["Ab"]),
        (r"(?i)a(?-i)b", "Ab AB", ["Ab"]),
        (r"(?<!the |an? )x\d", "the x1 a x2 an x3 no x4", ["x4"]),
        (r"(?<=^|\s)x\d", "x1 ax2 x3", ["x1", "x3"]),
        (r"(?<!\w+ )x\d", "long x1, x2", ["x2"]),
        (r"(?<!<[^ ]+?)>\d", "<ab>1 < a>2", [">2"]),
        (r"(?<=a(?:b|cd){1,2})x", "acdbx ax", ["x"]),
    ],
)
def test_what_python_lacks_is_rewritten_to_match_the_same(pattern, text, expected):
    assert [found[0] for found in re.finditer(python_pattern(pattern, []), text)] == expected


def test_what_python_has_is_left_as_typed():
    pattern = r"\b(?:e-?mail|[^\]a-z-]{2,}?)(?<!x)(\.)\1$"
    assert python_pattern(pattern, []) == pattern


@pytest.mark.parametrize("pattern", [r"(?<!a.+)b", r"(?>a+)b"])
def test_a_rewrite_that_is_not_exact_says_so(pattern):
    caveats = []
    python_pattern(pattern, caveats)
    assert caveats


@pytest.mark.parametrize(
    "pattern", ["(a", "a)", r"\p{Nonsense}", "[a-z-[aeiou]]", r"(?<=a.*b.*c.*)d", "(" * 99, "a\\"]
)
def test_what_cannot_be_rewritten_is_refused(pattern):
    with pytest.raises(Unconvertible):
        python_pattern(pattern, [])


PIECES = [*"a|()[]{}*+?^$-\\", "(?i)", "(?<!", "(?<n>", "{2,}", "[:alpha:]", r"\x{110000}", r"\z"]


@pytest.mark.filterwarnings("ignore")
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_becomes_a_pattern_that_compiles_or_is_refused(pattern):
    with suppress(Unconvertible):
        assert re.compile(python_pattern(pattern, []))
