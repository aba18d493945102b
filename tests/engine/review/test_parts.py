import pytest

from ledger.engine.base.spans import SourceText
from ledger.engine.review.parts import PART, originals, split


def parts(text, size):
    return [text[start:end] for start, end in split(SourceText("a.md", text), size)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Leek soup, and bread"],
        ["# A\nsoup\n# B\nstewed\n", "# C\npie\n"],
        ["Leek soups\n\n", "A\nB. C and a pie"],
        ["Leek soups\n", "A. B and a pie"],
        ["Leek soups. ", "A b and a pie"],
        ["汤汤汤汤汤汤汤汤汤汤。", "a b 汤汤汤汤汤汤汤汤"],
        ["A.\n\nLeek soup and ", "bread too"],
    ],
)
def test_a_part_ends_at_the_strongest_break_in_its_second_half(expected):
    assert parts("".join(expected), 20) == expected


def course(name, size=PART):
    return f"# {name}\n\n" + f"{name * 10} {name * 9}\n\n" * (size // 23)


def excerpts(original, draft):
    return list(originals(SourceText("a.md", original), SourceText("b.md", draft)).values())


def test_an_original_is_shown_whole_if_it_is_short_or_the_draft_has_one_part():
    short, long = "x" * 2 * PART, "x" * 3 * PART
    assert excerpts(short, course("a") + course("b")) == [short, short]
    assert excerpts(long, "Soup.") == [long]


@pytest.mark.parametrize(("draft", "order"), [("cab", "cab"), ("xyz", "abc")])
def test_a_part_is_shown_the_original_that_shares_its_words_or_else_its_place(draft, order):
    shown = excerpts("".join(map(course, "abc")), "".join(map(course, draft)))
    for name, excerpt in zip(order, shown, strict=True):
        assert course(name) in excerpt
        assert PART < len(excerpt) < PART + 6_100
        assert excerpt.splitlines().count("[…]") == (2 if name == "b" else 1)
