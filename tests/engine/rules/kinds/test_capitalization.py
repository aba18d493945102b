import pytest

from tests.engine.ruling import findings


@pytest.mark.parametrize(
    ("keys", "heading", "corrected"),
    [
        ({"case": "sentence"}, "Make the `Soup` first", None),
        ({"case": "sentence"}, "Make The Soup", "Make the soup"),
        ({"case": "sentence"}, "2. Make soup", None),
        ({"case": "sentence", "except_": ["New York"]}, "Soup in New York", None),
        ({"case": "sentence", "indicators": [":"]}, "Soup: a start", "Soup: A start"),
        ({"case": "sentence", "prefix": r"\w\) "}, "a) Soup", None),
        ({"case": "sentence", "threshold": 0.75}, "Make the best Soup", None),
        ({"case": "sentence", "threshold": 0.5}, "make the soup", "Make the soup"),
        ({"case": "title"}, "The Soup of the Day", None),
        ({"case": "title"}, "a soup To die for", "A Soup To Die For"),
        ({"case": "title"}, "Built-In Soup with BBQ", "Built-in Soup With BBQ"),
        ({"case": "title", "style": "chicago"}, "Soup With Bread", "Soup with Bread"),
        ({"case": "lower"}, "Soup", "soup"),
        ({"case": "upper"}, "Soup", "SOUP"),
        ({"case": "pattern", "pattern": r"^\d"}, "1 soup", None),
        ({"case": "pattern", "pattern": r"^\d"}, "Soup", ""),
    ],
)
def test_a_heading_in_the_wrong_case_is_shown_corrected(keys, heading, corrected):
    found = findings(f"# {heading}", "capitalization", message="{replacement}", **keys)
    assert [finding.message for finding in found] == ([] if corrected is None else [corrected])
