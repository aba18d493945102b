import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ledger.engine.base.errors import Rejection
from ledger.engine.base.spans import SourceText
from ledger.engine.review.edits import Edit, apply_edits, parse_edits


def edited(data, *edits):
    return apply_edits(SourceText.decode("a.md", data), [Edit(*e) for e in edits]).source.encode()


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (b"\xef\xbb\xbfa b\r\nc\r\nd", ("b\nc", "x\ny\nz"), b"\xef\xbb\xbfa x\r\ny\r\nz\r\nd"),
        (b"a\r\nb\nc\r\n", ("a\nb\nc", "a\nb\nC"), b"a\r\nb\nC\r\n"),
        (b"a\r\nb", ("b", "b\nc"), b"a\r\nb\r\nc"),
        (b"a\r\nb\r\n", ("a\r\nb", "x\r\ny"), b"x\r\ny\r\n"),
        (b"a\rb", ("a\nb", "x\ny"), b"x\ry"),
        (b"a", ("a", r"\1 $&"), rb"\1 $&"),
    ],
)
def test_every_other_byte_stays_and_new_lines_end_as_the_files_do(before, edit, after):
    assert edited(before, edit) == after


def test_edits_are_anchored_in_the_text_before_any_of_them():
    assert edited(b"one two", ("two", "one"), ("one", "two")) == b"two one"


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ([("zzz", "x")], "does not occur"),
        ([("aa", "x")], "more than once"),
        ([("", "x")], "is empty"),
        ([("a b", "x"), ("b c", "y")], "1 and 2 overlap"),
        ([("b", "b")], "change nothing"),
    ],
)
def test_an_edit_without_one_clear_place_is_rejected(edits, why):
    with pytest.raises(Rejection, match=why):
        edited(b"aaa b c", *edits)


def test_a_near_miss_is_told_what_the_text_has():
    with pytest.raises(Rejection) as caught:
        edited("It’s\nhot".encode(), ("It's hot", "Hot"))
    assert caught.value.help == r"the text has 'It’s\nhot'"


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", "[1]", '[{"old": "a"}]', r'[{"old": "a", "new": "\ud800"}]']
)
def test_what_is_not_a_list_of_edits_is_rejected(text):
    with pytest.raises(Rejection):
        parse_edits(text)


@given(*[st.text("ab \n", max_size=8)] * 4, st.sampled_from(["\n", "\r\n"]))
def test_text_outside_an_edit_is_found_where_it_is_said_to_move(head, old, new, tail, ending):
    assume(old != new)
    before = f"X{head}<{old}>{tail}Y\n".replace("\n", ending)
    revision = apply_edits(SourceText("a", before), [Edit(f"<{old}>", f"<{new}>")])
    assert revision.source.text == f"X{head}<{new}>{tail}Y\n".replace("\n", ending)
    for mark in "X<>Y":
        start, end = revision.moved((before.index(mark), before.index(mark) + 1))
        assert revision.source.text[start:end] == mark
