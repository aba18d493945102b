from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.spans import SourceText
from ledger.loader.frontmatter import read_frontmatter

PIECES = [
    "name",
    "a",
    ": ",
    ":",
    " #",
    "\n",
    "\r\n",
    " ",
    "\t",
    "- ",
    "1",
    "é",
    *"[]{}'\"&*!|>%?\x07",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_frontmatter_gives_fields_or_a_fault_with_a_true_span(yaml):
    source = SourceText("SKILL.md", f"---\n{yaml}\n---\n")
    read = read_frontmatter(source)
    assert read.fields is not None or read.faults
    for part in (*read.faults, *(read.fields or {}).values()):
        start, end = source.extent(part.span)
        assert source.text[start:end] == part.span.text


@given(
    st.lists(st.sampled_from([*PIECES, "word", "word", "True", "null", "\\", "\x85"])).map("".join)
)
def test_the_short_cut_for_simple_fields_reads_what_the_parser_reads(value):
    for spelling in (f"a{value}", f'"{value}"', f"null{value}"):
        # A comment is not a simple field, so the second text goes to the parser.
        texts = (f"---\nkey: {spelling}\n{tail}---\n" for tail in ("", "# end\n"))
        quick, parsed = (read_frontmatter(SourceText("SKILL.md", text)).fields for text in texts)
        assert quick == parsed


def test_aliases_that_would_multiply_are_not_expanded():
    levels = "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}*k{n}]\n" for n in range(30))
    assert (
        len(read_frontmatter(SourceText("SKILL.md", f"---\nk0: &k0 x\n{levels}---\n")).fields) == 31
    )
