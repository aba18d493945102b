import pytest

from ledger.engine.review.attestation import answer_schema
from ledger.engine.review.replies import object_in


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
