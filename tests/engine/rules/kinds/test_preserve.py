import pytest

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker


def findings(what, original, draft):
    checker = Checker([Rule("keep", "preserve", "{match}", options={"what": [what]})])
    return checker.check(SourceText("draft.md", draft), SourceText("old.md", original)).findings


def lost(what, original, draft):
    return [finding.message for finding in findings(what, original, draft)]


@pytest.mark.parametrize(
    "embedded",
    [
        "![Menu](menu.png)",
        '![Menu](<menu.png> "The menu")',
        "![Menu][m]\n\n[m]: menu.png",
        '<img alt="Menu" src="menu.png">',
        "[![Menu](menu.png)](big.html)",
        "| A |\n|---|\n| ![](menu.png) |",
    ],
)
def test_an_image_is_seen_however_it_is_embedded(embedded):
    assert lost("images", embedded, "No picture.") == ["menu.png"]
    assert lost("images", embedded, "![The menu](./menu.png)") == []


@pytest.mark.parametrize("draft", ["`![](a.png)`", "A <!-- ![](a.png) -->", "[a](a.png)"])
def test_an_image_that_no_longer_shows_is_lost(draft):
    assert lost("images", "![](a.png)", draft) == ["a.png"]


def test_a_loss_points_at_its_place_in_the_original():
    (finding,) = findings("images", "![](a.png)\n\n![](a.png)", "![](a.png)")
    assert (finding.span.path, finding.span.line) == ("old.md", 3)


def test_a_link_may_change_its_text_but_not_its_address():
    assert lost("links", "[here](a.md) [there](b.md)", "[A](a.md) [there](c.md)") == ["b.md"]


def test_code_may_move_and_change_line_endings_but_not_change():
    original = "Run `make`.\n\n```\na: 1\n  b: 2\n```\n"
    assert lost("code", original, "```\r\na: 1\r\n  b: 2\r\n```\r\n\r\n```\r\nmake\r\n```") == []
    assert lost("code", original, "Run `make`.\n\n```\na: 1\nb: 2\n```\n") == ["a: 1…"]


def test_a_heading_may_change_case_and_level():
    assert lost("headings", "# Get Started\n\n# Limits", "## Get started") == ["Limits"]


def test_a_number_may_be_spelled_out():
    assert lost("numbers", "It keeps 3 copies for 30 days.", "It keeps three copies.") == ["30"]
