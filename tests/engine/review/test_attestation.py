import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.review.attestation import Claim, Malformed, Misquoted, attest, parse_answer

FINDING = {"card": "vc-01", "quote": "a ``` b", "verdict": "Confirmed", "reason": "It does."}
ANSWER = json.dumps({"brief": "r1", "findings": [FINDING]})


def found(quote, text, original=None):
    [claim] = attest([Claim("VC-01", quote, True, "It does.")], ["VC-01"], text, original)
    return [text[start:end] for start, end in claim.places]


@pytest.mark.parametrize(
    ("quote", "written"),
    [
        ("a fine soup", "a fine\r\n  soup"),
        ("a fine\nsoup", "a fine soup"),
        ("a fine soup", "a fine\n> soup"),
        ('it\'s "fine"', "it’s “fine”"),
        ("“fine”...", '"fine"…'),
        ("a fine leek soup", "a **fine** _leek_ soup"),
        ("**a fine** soup", "**a fine** soup"),
        ("see the menu now", "see [the menu](menu.md) now"),
        ("这是一碗好汤", "这是一碗\n好汤"),
        ("使用 API 调用", "使用API调用"),
        ("café noir", "cafe\u0301 noir"),
        ("🚀", "🚀"),
    ],
)
def test_wraps_quotation_marks_and_emphasis_may_differ(quote, written):
    assert found(quote, f"Well, {written} here.") == [written]


@pytest.mark.parametrize(
    "quote", ["a good soup", "A Fine Soup", "afine soup", "a ... soup", "safe", "max size", "**"]
)
def test_words_may_not(quote):
    with pytest.raises(Misquoted, match="does not stand"):
        found(quote, "It is a fine soup, and unsafe at max_size.")


@pytest.mark.parametrize("quote", [".", "a", "the"])
def test_a_trivial_quote_shows_no_fault(quote):
    with pytest.raises(Misquoted, match="too short"):
        found(quote, "Add a leek to the soup, a plum to the tart.")


def test_a_quote_from_the_original_is_told_so():
    with pytest.raises(Misquoted, match="from the original"):
        found("contains nuts", "A tart.", "A tart that contains nuts.")


@pytest.mark.parametrize(
    "wrapping",
    ["\ufeff{}", "```json\n{}\n```", "Here:\r\n````JSON\r\n{}\r\n````\r\nDone.", "```{}```"],
)
def test_an_answer_may_stand_in_a_code_fence(wrapping):
    assert parse_answer(wrapping.format(ANSWER)).claims == (
        Claim("VC-01", "a ``` b", True, "It does."),
    )


@pytest.mark.parametrize(
    "change", [{"quote": " "}, {"quote": 1}, {"verdict": "maybe"}, {"card": None}, {"reason": ""}]
)
def test_a_finding_needs_all_of_its_fields(change):
    with pytest.raises(Malformed, match="finding 1"):
        parse_answer(json.dumps({"findings": [FINDING | change]}))


@pytest.mark.parametrize("text", ["", "Fine!", "[1]", "{}", '{"findings": [1]}', "[" * 100_000])
def test_what_is_not_an_answer_is_malformed(text):
    with pytest.raises(Malformed):
        parse_answer(text)


@given(st.lists(st.sampled_from([" ", "\n", " \r\n  ", "\u00a0"]), min_size=3, max_size=3))
def test_any_wrapping_of_a_quote_is_found_in_place(gaps):
    written = "one{}two…{}it’s{}three".format(*gaps)
    assert found("one two... it's three", f"So… {written}, four") == [written]
