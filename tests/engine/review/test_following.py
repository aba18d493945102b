"""Which edits answer a reviewer's finding."""

import pytest

from ledger.engine.base.spans import SourceText
from ledger.engine.review.edits import Edit, apply_edits
from ledger.engine.review.run import Entry
from ledger.engine.review.tracking import follow

TEXT = "Soup (a).... fine tart..... Pie, x fine tart"
QUOTE = (13, 22)


@pytest.mark.parametrize(
    ("old", "new", "answered"),
    [
        ("tart..... P", "tart....nuts. P", True),
        ("tart..... P", "tart.....nuts P", False),
        (").... f", ").nuts... f", True),
        (").... f", ")nuts.... f", False),
        ("tart..", "tart!..", False),
        ("tart..", "tart nuts.", False),
        ("fine tart.", "fine tarts, a.", True),
        (" fine tart.", " a fine pie.", True),
        (". fine tart.", "! fine\ntart!", False),
        (". fine tart.", "! refine tart!", True),
        (". fine tart.", "! fine tarts!", True),
    ],
)
def test_a_finding_is_answered_by_changing_its_words_or_adding_some_beside_them(old, new, answered):
    entry = Entry(None, "VC-01", "P1", "It does.", "fine tart", [QUOTE], confirmed=True)
    revision = apply_edits(SourceText("a.md", TEXT), [Edit(old, new)])
    reread = follow(entry, revision, TEXT)
    assert (entry.closed == "repaired", bool(reread)) == (answered, answered)


@pytest.mark.parametrize(("old", "new"), [("a fine", "ona fine"), ("tart b", "tart bun")])
def test_words_added_beyond_a_neighbouring_word_answer_nothing(old, new):
    text = "a fine tart b"
    entry = Entry(None, "VC-01", "P1", "It does.", "fine tart", [(2, 11)], confirmed=True)
    assert follow(entry, apply_edits(SourceText("a.md", text), [Edit(old, new)]), text) == []
    assert entry.stands
