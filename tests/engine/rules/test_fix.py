import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker
from ledger.engine.rules.fix import fix


def fixed(text, *swaps, **keys):
    rules = [
        Rule(f"swap-{number}", "substitution", "{replacement}", options={"swap": swap}, **keys)
        for number, swap in enumerate(swaps)
    ]
    return fix(SourceText("page.md", text), Checker(rules).check)


def test_case_and_every_other_byte_are_kept():
    result = fixed("# E-MAIL\r\n\r\n*  E-mail [e-mail](e-mail)\t \r", {"e-mail": "email"})
    assert result.source.text == "# EMAIL\r\n\r\n*  Email [email](e-mail)\t \r"
    assert (result.replacements, result.verdict.findings) == (3, ())


@pytest.mark.parametrize("scope", ["prose", "raw"])
def test_code_is_never_touched(scope):
    code = "`e-mail` <code>e-mail</code>\n\n```\ne-mail\n```\n\n    e-mail\n\n"
    assert fixed(code + "e-mail", {"e-mail": "email"}, scope=scope).source.text == code + "email"


def test_a_match_with_markup_in_it_is_left_as_a_finding():
    result = fixed("in **order** to", {"in order to": "to"})
    assert (result.source.text, len(result.verdict.findings)) == ("in **order** to", 1)


def test_link_text_that_is_also_the_links_label_is_left():
    text = "[pop] [pop][] [{0}][pop] [{0}](/a)\n\n[pop]: /b"
    assert fixed(text.format("pop"), {"pop": "soda"}).source.text == text.format("soda")


def test_a_replacement_that_another_rule_replaces_is_followed_to_the_end():
    assert fixed("broth", {"broth": "stock"}, {"stock": "soup"}).source.text == "soup"


def test_of_two_fixes_that_overlap_the_longer_wins():
    assert fixed("hot pot", {"hot": "warm"}, {"hot pot": "stew"}).source.text == "stew"


def test_swaps_that_undo_each_other_stay_findings_and_stop_no_other():
    result = fixed("tea, pop", {"tea": "chai"}, {"chai": "tea"}, {"pop": "soda"})
    assert result.source.text == "tea, soda"
    assert [finding.span.text for finding in result.verdict.findings] == ["tea"]


@pytest.mark.parametrize("level", ["ask", "evidence"])
def test_what_someone_else_must_rule_on_is_not_fixed(level):
    assert fixed("pop", {"pop": "soda"}, level=level).source.text == "pop"


WORDS = st.sampled_from(["tea", "pop", "ale", "rum"])
PHRASES = st.lists(WORDS, min_size=1, max_size=2).map(" ".join)


@given(
    st.lists(WORDS, max_size=4).map(" ".join),
    st.dictionaries(PHRASES, PHRASES, min_size=1, max_size=3),
)
def test_fixing_twice_changes_nothing(text, swap):
    once = fixed(text, swap).source.text
    assert fixed(once, swap).source.text == once
