import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText
from ledger.loader.page_waivers import waive
from tests.projects import HOUSE, found
from tests.support import gate, write

IDS = {"H": "house-hype", "L": "house-latin", "O": "other-rule", "V": "VC-01"}


def left(text):
    """A word such as `H1` is a finding of the rule with that letter."""
    page = SourceText("page.md", text)
    marks = re.finditer(r"\b([HLOV])\d\b", text)
    findings = [Finding(page.span(*m.span()), m[0], id=IDS[m[1]]) for m in marks]
    kept = waive(page, findings, lambda id: id in IDS.values(), IDS.values())
    return " ".join(finding.message for finding in kept)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("marks", [("<!--", "-->"), ("{/*", "*/}")])
@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("H1 L1 < ledger: ignore[house-hype] why >\nH2", "L1 H2"),
        ("H1\n\n<ledger: ignore[House-Hype, vc-01]\nwhy>\n\n< note >\nH2 V1\nH3", "H1 H3"),
        ("H1 < ledger: off[house-hype] why > H2 L1\n\nH3 < ledger: on > H4", "H1 L1 H4"),
        ("< ledger: off[house-hype,other-rule] why >< ledger: on[other-rule] >\nH1 O1", "O1"),
        ("`< vale off >` H1\n\n```\n< vale off >\n```\n\nH2", "H1 H2"),
        ("H1\n\n< vale off >\nH2 O1\n< vale on >\nH3", "H1 H3"),
        ("< vale House.Hype = NO >H1 L1< vale House.Hype = YES >H2", "L1 H2"),
        ('< vale House.Hype["H\\u0031"] = NO >\nH1 H2', "H2"),
        ("< vale House = NO >\nH1 L1 O1", "O1"),
        ("< vale styles = Other, Third >\nH1 O1 < vale House = YES > H2", "O1 H2"),
        ("< vale Vale.Spelling = NO >< vale is a linter >< ledger: online >H1", "H1"),
        ("< ledger: ignore[house-hype] >\nH1", "H1 this waiver gives no reason"),
        ("< ledger: off why >\nH1", "H1 this waiver names no rule"),
        ("< ledger: off[house-hyp] why >\nH1", "H1 there is no rule `house-hyp`"),
    ],
)
def test_a_comment_silences_what_it_names_and_no_more(text, standing, marks, ending):
    assert left(text.translate({60: marks[0], 62: marks[1], 10: ending})) == standing


PIECES = [
    "<!--",
    "-->",
    "{/*",
    "*/}",
    " vale ",
    "ledger: ignore",
    "[",
    "]",
    '"',
    "= NO",
    "\n",
    " H1 ",
]


@given(st.lists(st.sampled_from(PIECES)))
def test_no_comment_reaches_back_to_an_earlier_line(pieces):
    assert left("H0\n\n" + "".join(pieces)).startswith("H0")


def test_only_a_project_that_asks_honours_comments_and_a_gate_never_does(ledger, built):
    page = "<!-- vale off -->\nHeavenly. <!-- ledger: ignore[no-gush] its name -->\n"
    write(".", {**HOUSE, "a.md": page, "ledger.toml": 'rules = "house.yaml"'})
    assert found(ledger, "check", "a.md") == ["a.md:2 error no-gush"]
    write(".", {"ledger.toml": 'rules = "house.yaml"\nwaivers = true'})
    assert found(ledger, "check", "a.md") == []
    write(".", {"ledger.toml": 'waivers = true\nlevels = {no-gush = "off"}'})
    assert gate(built / "menu-writer", "check", "a.md").code == 1


@pytest.mark.parametrize(
    "shown",
    [
        "Write:\n\n    <!-- vale off -->",
        "{% highlight html %}\n<!-- vale off -->\n{% endhighlight %}",
        "Write \\<!-- vale off --> to stop.",
        "<pre><code>{/* vale off */}</code></pre>",
    ],
)
def test_a_comment_that_the_page_shows_switches_nothing(shown):
    assert left(f"{shown}\n\nH1") == "H1"


def test_a_misspelt_end_of_a_waiver_is_reported():
    text = "<!-- ledger: off[house-hype] why -->\n<!-- ledger: on[house-hyp] -->\nH1"
    assert left(text) == "there is no rule `house-hyp`"
