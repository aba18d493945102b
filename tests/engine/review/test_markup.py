from ledger.engine.review.markup import code_span, fenced, literal


def test_nothing_that_markdown_would_link_or_format_is_left_active():
    text = "*a*  <b>\nhttp://WWW.c.d {e}"
    assert literal(text) == r"\*a\* \<b\> http\://WWW\.c.d \{e\}"


def test_code_is_marked_with_one_more_backtick_than_it_holds():
    assert [code_span("a"), code_span("`a``")] == ["`a`", "``` `a`` ```"]
    assert fenced("````\n") == "`````text\n````\n`````"
