import pytest

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker
from tests.engine.ruling import check, rule


def change(original, draft, tolerance=0.2):
    checker = Checker([Rule("size", "length", "{match}", options={"tolerance": tolerance})])
    verdict = checker.check(SourceText("draft.md", draft), SourceText("old.md", original))
    return [finding.message for finding in verdict.findings]


@pytest.mark.parametrize(
    ("size", "expected"), [(70, []), (130, []), (69, ["31% shorter"]), (131, ["31% longer"])]
)
def test_a_change_of_exactly_the_tolerance_passes(size, expected):
    assert change("字" * 100, "字" * size, tolerance=0.3) == expected


def test_markup_code_blocks_and_wrapping_are_not_prose():
    draft = "**Open**\n[the](https://example.com/a/long/address)\nfile.\n\n```\nopen --all\n```"
    assert change("Open the file.", draft, tolerance=0) == []


def test_an_empty_text_on_either_side_is_compared_too():
    assert change("", "") == []
    assert change("", "Text.") == ["longer"]
    assert change("Text.", "") == ["the draft is empty, and its original is not", "100% shorter"]


@pytest.mark.parametrize(("direction", "size"), [("longer", 150), ("shorter", 50)])
def test_a_direction_lets_the_other_change_through(direction, size):
    gate = rule("length", direction=direction)
    assert check("字" * size, gate, original="字" * 100).findings
    assert not check("字" * (200 - size), gate, original="字" * 100).findings
