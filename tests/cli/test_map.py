import re
from pathlib import Path

import pytest

from tests.support import FAMILY, write


@pytest.fixture
def page(ledger):
    hostile = FAMILY["ledger.yaml"].replace("Gushing", "'<img src=x onerror=\"alert(1)\">'")
    write("source", FAMILY | {"ledger.yaml": hostile})
    assert ledger("map").code == 0
    return Path("map.html").read_text(encoding="utf-8")


def test_every_link_leads_to_a_row_of_the_page(page):
    rows = set(re.findall(r'<tr id="(.+?)"', page))
    assert rows == {"J-01", "J-02", "J-03", "VC-01", "VC-02", "no-gush", "no-new-facts"}
    assert {href.removeprefix("#") for href in re.findall(r'href="(.*?)"', page)} <= rows


def test_the_grid_shows_what_each_tier_loses(page):
    row = page.partition('<tr id="J-02">')[2].partition("</tr>")[0]
    assert re.findall(r'class="work \w+">(.+)', row) == [
        "code only",
        "code + review",
        "code + review ×3",
    ]


def test_the_authors_text_stays_text(page):
    assert "<img" not in page and "&lt;img src=x" in page
