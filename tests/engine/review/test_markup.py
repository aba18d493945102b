import pytest

from ledger.engine.review.attestation import answer_schema
from ledger.engine.review.markup import code_span, fenced, literal, object_in


def test_nothing_that_markdown_would_link_or_format_is_left_active():
    text = "*a*  <b>\nhttp://WWW.c.d {e}"
    assert literal(text) == r"\*a\* \<b\> http\://WWW\.c.d \{e\}"


def test_code_is_marked_with_one_more_backtick_than_it_holds():
    assert [code_span("a"), code_span("`a``")] == ["`a`", "``` `a`` ```"]
    assert fenced("````\n") == "`````text\n````\n`````"


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ('{"a": "one\ntwo"}', {"a": "one\ntwo"}),
        ('{"a": "\n```\nx\n```\n"}', {"a": "\n```\nx\n```\n"}),
        ('Here:\n~~~~json\n{"a": 1}~~~~', {"a": 1}),
        ("[1]", {}),
        ("No.", {}),
    ],
)
def test_the_object_in_a_reply_is_found_if_there_is_one(reply, found):
    assert object_in(reply) == found


def test_the_schema_of_an_answer_is_closed_and_lists_the_briefs_cards():
    text = {"type": "string"}
    fields = {
        "card": text | {"enum": ["VC-01"]},
        "quote": text,
        "verdict": text | {"enum": ["confirmed", "plausible"]},
        "reason": text,
    }
    closed = {"type": "object", "additionalProperties": False}
    findings = {"type": "array", "items": closed | {"properties": fields, "required": [*fields]}}
    whole = closed | {"properties": {"findings": findings}, "required": ["findings"]}
    assert answer_schema(["VC-01"]) == whole
