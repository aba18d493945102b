"""A run folder spares reviewers the text that they have read."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.spans import SourceText
from ledger.engine.review.run import Entry
from ledger.reviewing.excerpts import Excerpt
from ledger.reviewing.memory import Record, remainder
from tests.projects import commit
from tests.reviewing.stand_in import TART, brief, edit, fenced_under, finding
from tests.support import write

MENU = "docs/menu.md"
DISHES = "".join(f"Dish {number} has leeks, rye bread and butter.\n\n" for number in range(60))


@pytest.fixture
def reviewed(review, model):
    write(".", {MENU: f"{DISHES}{TART}\n"})
    model.faults.append(finding("VC-01", "is a poem"))
    assert brief(review("docs")) == [f"{MENU}:121 warning VC-01"]
    model.taken()


def test_an_edit_is_read_alone_and_earlier_findings_move_with_their_lines(review, model, reviewed):
    edit(MENU, "Dish 3 has", "New.\n\nDish 3 is a poem of")
    both = [f"{MENU}:9 warning VC-01", f"{MENU}:123 warning VC-01"]
    assert brief(review("docs")) == both
    assert ["Dish 30" in prompt for prompt in model.taken()] == [False]
    again = review("docs")
    assert (brief(again), again.json["pages"][0]["cards"], model.prompts) == (both, ["VC-01"], [])


@pytest.mark.parametrize(
    "change", [("your life.\n", "your life.\n\nIt has plums.\n"), ("This", "The")]
)
def test_a_finding_at_or_near_an_edit_is_judged_again(review, model, reviewed, change):
    edit(MENU, *change)
    model.faults = []
    assert brief(review("docs")) == []
    assert "change your life" in fenced_under("What changed", model.prompts[0])


def test_the_lines_beside_a_deletion_are_judged_again(review, model, reviewed):
    edit(MENU, "Dish 3 has leeks, rye bread and butter.\n\n", "")
    review("docs")
    assert "Dish 2 " in fenced_under("What changed", model.prompts[0])


def test_an_edit_whose_answer_is_missing_stays_due(review, model, reviewed):
    edit(MENU, "Dish 3 has", "Dish 3 is a poem of")
    model.instead = lambda _: "No."
    assert review("docs").code == 3
    model.instead = lambda _: None
    assert len(brief(review("docs"))) == 2


@pytest.mark.parametrize("what", ["card", "model", "record"])
def test_a_page_is_read_anew_on_other_terms(review, model, reviewed, what):
    edit(MENU, "Dish 3 has", "Dish 3 holds")
    if what == "card":
        edit("source/voice.md", "rates a dish", "rates a drink")
    if what == "record":
        next(Path("run/pages").iterdir()).write_text('{"format": 2}')
    review("docs", spec="command:other" if what == "model" else "command:stand-in")
    assert "Dish 30" in model.prompts[0]


def test_a_second_push_pays_for_its_own_edit_alone(review, model):
    write(".", {MENU: DISHES})
    commit()
    edit(MENU, "Dish 3 has", f"{TART} It has")
    review("--since", "main")
    edit(MENU, "Dish 50 has", "Dish 50 holds")
    assert brief(review("--since", "main")) == [f"{MENU}:7 warning VC-01"]
    assert [TART in fenced_under("Text under review", p) for p in model.prompts] == [True, False]


lines = st.lists(st.sampled_from(["", "a b.", "c. d e.", "f", "汤。面"]), min_size=1, max_size=12)


@given(lines, lines, st.sampled_from(["\n", "\r\n"]))
def test_a_finding_keeps_its_words_or_is_judged_again(before, after, ending):
    old = "\n".join([*before, "x fault", *before])
    page = SourceText("a.md", ending.join([*after, "x fault", *before]))
    start = old.index("fault")
    entry = Entry(None, "VC-01", "P1", "It is.", "fault", [(start, start + 5)])
    changes, entries = remainder(Record(old, (entry,), at_once=True), page)
    excerpt = Excerpt(page, changes, is_code=False)
    if entries:
        assert page.text[slice(*entries[0].places[0])] == "fault"
    else:
        assert "fault" in excerpt.text.text
    for offset in (change.core[0] for change in changes):
        assert excerpt.in_file(excerpt.from_file(offset)) == offset
