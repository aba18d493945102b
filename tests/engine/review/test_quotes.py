import pytest

from ledger.engine.base.extents import overlap
from ledger.engine.review.quotes import Quotable


def test_places_that_only_touch_do_not_overlap():
    places = [(0, 2), (0, 3), (3, 9), (4, 9)]
    assert [overlap((2, 4), place) for place in places] == [False, True, True, False]
    assert [overlap(place, (2, 4)) for place in places] == [False, True, True, False]


@pytest.mark.parametrize(
    ("quote", "text", "places"),
    [
        ("ha ha", "ha ha ha ha", [(0, 5), (6, 11)]),
        ("ine sou", "A fine soup", [(3, 10)]),
        ("fine soup", "A refine soup, a fine\nsoup", [(17, 26)]),
        ("a fine soup", "a <b>fine</b> soup", [(0, 18)]),
        ("see [the menu] now", "see [the menu][1] now", [(0, 21)]),
        ("well-done", "well\u2011done", [(0, 9)]),
    ],
)
def test_a_quote_is_placed_on_whole_words_where_it_can_be(quote, text, places):
    assert Quotable(text).find(quote) == places
