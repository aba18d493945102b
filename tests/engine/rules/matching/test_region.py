import pytest

from tests.engine.ruling import check, marked, rule

PAGE = """\
---
title: x0
---

# x1

x2 is first. x3 is next.

- x4

> x5

## x6

| x7 |
|----|

![x8](a.png) `x9`
"""


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "012345678"),
        ({"scope": "heading"}, "16"),
        ({"scope": "paragraph"}, "2345"),
        ({"scope": "opening"}, "23"),
        ({"scope": "raw"}, "0123456789"),
        ({"skip": ["blockquotes"]}, "01234678"),
        ({"scope": "raw", "skip": ["blockquotes"]}, "012346789"),
        ({"blocks": ["h2", "meta", "cell"]}, "067"),
        ({"blocks": ["td", "h1"]}, "1"),
        ({"blocks": ["blockquote", "alt", "item"]}, "458"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_rule_reads_only_what_it_is_narrowed_to(keys, expected, ending):
    found = marked(PAGE.replace("\n", ending), "regex", patterns=[r"x\d"], **keys)
    assert found == [f"x{digit}" for digit in expected]


def test_each_sentence_has_its_own_start_and_end():
    assert marked("So be it. So. Or so.", "regex", patterns=["^so"], scope="sentence") == ["So"] * 2


def test_the_raw_file_has_one_line_ending_whatever_it_was_saved_with():
    text = "a\r\n\r\nb \r\nc\r\nd"
    assert marked(text, "regex", patterns=[" $", r"c\nd"], scope="raw") == [" ", "c\r\nd"]


@pytest.mark.parametrize(
    "quoted", ['"epic"', "“an epic”", "「epic」", "'it's epic'", "‘it’s epic’", "«epic»"]
)
def test_quotations_can_be_skipped(quoted):
    text = f"We don't say {quoted}, but Jo's EPIC isn't quoted."
    assert marked(text, "wordlist", terms=["epic"], skip=["quotes"]) == ["EPIC"]


def test_an_open_quote_hides_nothing_in_the_next_paragraph():
    assert marked('A "b epic\n\nepic"', "wordlist", terms=["epic"], skip=["quotes"]) == ["epic"] * 2


@pytest.mark.parametrize("scope", ["prose", "sentence", "raw"])
def test_contexts_route_a_rule_to_its_classes_and_to_unsure_sections(scope):
    classes = {"steps": {"cues": ["click"]}, "story": {"cues": ["once upon"]}}
    text = "# Click\n\nClick x1.\n\n# Once upon\n\nOnce upon x2.\n\n# Other\n\nAnd x3.\n"
    routed = rule("regex", patterns=[r"x\d"], contexts=["steps"], scope=scope)
    verdict = check(text, rule("context", id="parts", classes=classes), routed)
    assert [finding.message for finding in verdict.errors] == ["x1", "x3"]


def test_a_new_fact_can_be_narrowed_too():
    keys = {"facts": ["numbers"], "skip": ["quotes", "blockquotes"]}
    verdict = check('It is 41, "not 42".\n\n> 43', rule("new-facts", **keys), original="It is.")
    assert [finding.span.text for finding in verdict.findings] == ["41"]
