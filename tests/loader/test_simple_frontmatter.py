"""The reader of simple frontmatter must agree with the YAML parser, or leave the text to it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.engine.base.spans import SourceText
from ledger.loader.frontmatter import _parse, _parse_simple

VALUES = ["", "", "", " a b", " 'a'", ' "a, b"', " true", " [a, 'b]', c d]", " []", " a:b", " 1"]
LINES = st.tuples(
    st.sampled_from(["", "", " ", "  ", "  "]),
    st.sampled_from(["a:", "b:", "c:", "true:", "-"]),
    st.sampled_from([*VALUES, " [null]", " a #b", " a: b", " 'a''b'", " "]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
).map("".join)


def both(text):
    source = SourceText("SKILL.md", f"{text}---\n")
    return _parse_simple(source, 0, len(text)), _parse(source, 0, len(text))


@pytest.mark.parametrize(
    "text",
    [
        "name: a\nrequires:\n  mcp: [rube]\n  all:\n    - a\n  on: true\n\nlicense: MIT\n",
        "tools:\r\n- Read\r\n- 'Bash(ls)'\r\ntags:\r\n    - [a]\r\nmore: [a b,\"c\"]\r\n",
    ],
)
def test_nested_keys_and_lists_need_no_parser(text):
    simple, parsed = both(text)
    assert simple == parsed


@settings(max_examples=300)
@given(st.sampled_from(["", "z:\n"]), st.lists(LINES, max_size=3))
def test_what_is_read_without_the_parser_is_what_it_would_read(head, lines):
    simple, parsed = both(head + "".join(lines))
    assert simple in (None, parsed)
