import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.contract import Example
from ledger.loader.family import load_family
from tests.sources import brief, findings, load, source
from tests.support import FAMILY

BAD = "- Bad: This tart will change your life.\n"


def card(*edits):
    return load(voice=list(edits)).cards[0].spec


def test_the_guide_is_what_stands_above_the_first_card():
    family = load(voice=("Name the dish", "## Order\n\n<!-- draft -->\nName the dish"))
    assert family.voice == "# Voice\n\n## Order\n\n\nName the dish, then what is in it."


@pytest.mark.parametrize(
    "edit",
    [
        ("- Severity: P1", "- **Severity:** P1"),
        ("- Severity: P1", "* **severity**：p1"),
        ("- Severity: P1", "- __SEVERITY：__ `P1`"),
        ("- Severity: P1", "**Severity**: P1"),
        ("- Lens: tone", "- Lens: Tone <!-- for now -->"),
        ("## VC-01 ", "##\xa0VC-01\xa0"),
        ("- Bad:", "-\u3000Bad:"),
        ("- Bad:", "- ❌"),
        ("- Bad:", "- **✗**:"),
        ("- Good:", "- ✔️："),
        ("- Good:", "- ✅ Good:"),
        ("`no-gush`", "no-gush"),
        ("`no-gush`", "the rule `no-gush`, for well-known words"),
        ("the praise, quoted", "the praise,\n  quoted"),
        ("## VC-01 ", "## VC-01：  "),
        ("## VC-02", "---\n\n<!--\n## VC-09 Retired\n-->\n## VC-02"),
        (BAD, "- Bad:\n  ```md\n  This tart will change your life.\n  ```\n"),
        (BAD, "- Bad:\n\n~~~\nThis tart will change your life.\n~~~\n\n"),
    ],
)
def test_a_card_reads_the_same_however_it_is_typed(edit):
    assert card(edit) == card()


def test_nothing_in_a_fenced_example_is_a_heading_a_field_or_a_citation():
    text = "## VC-07 Menu\n\n- Good: soup <!-- J-99 -->\n  indented"
    fenced = "".join(f"  {line}\n" for line in ["```", *text.split("\n"), "```"])
    assert card((BAD, f"- Bad:\n{fenced}")).bad[0] == Example(text)
    assert findings(voice=(BAD, f"- Bad:\n{fenced}")) == ()


def test_a_comment_that_is_never_closed_hides_no_card():
    assert len(load(voice=[("poetry.", "<!-- poetry."), "\n<!-- The end. -->\n"]).cards) == 2


def test_an_original_holds_for_one_pair():
    spec = card((BAD, f"- Original: Plum tart.\n{BAD}"))
    assert [example.original for example in spec.bad + spec.good] == ["Plum tart.", None] * 2


def test_a_list_in_the_criterion_and_a_paragraph_after_the_fields_are_kept():
    spec = card(("it.\n\n- Sev", "it.\n\n- Praise: any\n\n- Sev"), ("rye.\n", "rye.\n\nBe kind.\n"))
    assert spec.criterion.split("\n\n")[1:] == ["- Praise: any", "Be kind."]


@pytest.mark.parametrize(
    ("edit", "finding"),
    [
        (("## VC-01", "## vc01"), ("schema", "vc01", "VC-01")),
        (("## VC-02", "### VC-02"), ("schema", "###", "##")),
        (("## VC-02 ", "## "), ("schema", "Invented provenance", None)),
        ("\n## Notes\n\nNone yet.\n", ("schema", "Notes", None)),
        (("Severity", "Severty"), ("schema", "Severty", "Severity")),
        (("Output", "Result"), ("schema", "Result", None)),
        (("`no-gush`", "no-gush and too-salty"), ("unknown-rule", "too-salty", None)),
        (("P1", "high"), ("schema", "high", None)),
        (("- Lens: tone", "- Lens: tone\n- Lens: truth"), ("schema", "Lens", None)),
        ((BAD, "- Bad:\n  ```\n  Open.\n"), ("syntax", "```", None)),
        ("\n## VC-01 Again\n", ("duplicate-id", "VC-01", None)),
        ("\n## J-01 A row's id\n", ("duplicate-id", "J-01", None)),
    ],
)
def test_one_slip_gives_one_finding(edit, finding):
    assert brief(findings(voice=edit)) == [finding]


LINES = [*FAMILY["voice.md"].splitlines(), "```", "<!--", "-->", "##", "- ❌", "- Roles: x", "---"]


@given(st.lists(st.sampled_from(LINES), max_size=25), st.sampled_from(["\n", "\r\n", "\r", " "]))
def test_any_jumble_of_lines_loads(lines, ending):
    family, _ = load_family(source({"voice.md": ending.join(lines)}))
    assert all(card.span.text == card.id for card in family.cards)


@pytest.mark.parametrize("typed", ["`*.{md,mdx}`, `t/[a-z]*.py`", "[*.{md,mdx}, t/[a-z]*.py]"])
def test_a_card_s_files_are_globs(typed):
    assert card((BAD, f"- Files: {typed}\n{BAD}")).files == ("*.{md,mdx}", "t/[a-z]*.py")
