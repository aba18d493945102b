from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText
from ledger.engine.output.display import render_finding


def shown(text, start, end, message="wrong"):
    return render_finding(Finding(SourceText("a.md", text).span(start, end), message, id="x"))


@given(st.text("ab\r\n😀\u2028"), st.data())
def test_a_span_leads_back_to_its_offsets(text, data):
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    source = SourceText("a.md", text)
    assert source.extent(source.span(start, end)) == (start, end)


def test_the_caret_stands_under_wide_characters():
    assert shown("一行\n我们赋能客户\n", 5, 7) == snapshot("""\
a.md:2:3: error[x] wrong
    2 | 我们赋能客户
      |     ^^^^
""")


def test_a_terminal_escape_in_a_users_text_is_spelled_out():
    assert shown("a \x1b[2Jb", 6, 7, "bad \x1b[2J\nline") == snapshot("""\
a.md:1:7: error[x] bad <U+001B>[2J line
    1 | a <U+001B>[2Jb
      |              ^
""")


def test_no_color_wins_over_a_terminal(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[31m" in shown("a", 0, 1)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in shown("a", 0, 1)
