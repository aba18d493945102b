"""What holds for any text."""

import unicodedata
from unittest.mock import patch

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import OPAQUE, read

COMMONMARK = [
    *("soup", "pie", " ", "\n", "\n\n", ".", '"', "*", "**", "_", "__", "`", "``", "&amp;", "\\*"),
    *("[", "]", "](a)", "![b", "(", "<i>", "> ", "- ", "1. ", "# ", "    ", "\t", "```", "=", "|"),
]
DIALECTS = [
    *("汤", "。", "e\u0301", "\u200b", "😀", "\r\n", "\r", "\0", "---\n", "title: ", "'", "{", "}"),
    *("<div>", "<Tab a={1}>", "</Tab>", "<!--", "-->", "<img alt='pie'>", "<br>", "<code>", "\\"),
    *(
        "[^1]",
        "[^1]: ",
        ":::tip ",
        "!!! a\n",
        "\n-|-\n",
        "https://a.test",
        "@",
        "import A from 'a'",
    ),
]
PATHS = st.sampled_from(["page.md", "page.mdx", "page.txt"])


def texts(pieces):
    return st.lists(st.sampled_from(pieces), min_size=3, max_size=20).map("".join)


@settings(max_examples=300)
@given(texts(COMMONMARK + DIALECTS), PATHS)
def test_each_letter_of_the_prose_is_the_source_between_its_positions(text, path):
    source = SourceText(path, text)
    document = read(source)
    for offset, character in enumerate(document.prose):
        span = document.span(offset, offset + 1)
        assert span.text == text[slice(*source.extent(span))]
        if character.isalpha():
            assert unicodedata.normalize("NFC", span.text) == character


@given(texts(COMMONMARK + DIALECTS), PATHS)
def test_blocks_sentences_and_sections_each_cover_the_prose(text, path):
    document = read(SourceText(path, text))
    for parts in (document.blocks, document.sentences, document.sections):
        covered = "".join(document.prose[part.start : part.end] for part in parts)
        assert "".join(covered.split()) == "".join(document.prose.split())


@given(texts([piece for piece in COMMONMARK + DIALECTS if "\r" not in piece]), PATHS)
def test_line_endings_change_nothing(text, path):
    def reading(ending):
        document = read(SourceText(path, text.replace("\n", ending)))
        spans = [document.span(block.start, block.end) for block in document.blocks]
        return document.prose, [(s.line, s.column, s.end_line, s.end_column) for s in spans]

    assert reading("\n") == reading("\r\n") == reading("\r")


@settings(max_examples=300)
@given(texts(COMMONMARK + DIALECTS), PATHS)
def test_a_text_read_in_many_pieces_reads_as_in_one(text, path):
    def reading():
        document = read(SourceText(path, f"{text}\n\n{text}"))
        extents = [document.extent(at, at + 1) for at in range(len(document.prose))]
        return document.prose, list(document.blocks), extents

    whole = reading()
    with (
        patch("ledger.engine.base.compact._PIECE", 1),
        patch("ledger.engine.markdown.prose._BLOCKS_IN_A_PIECE", 1),
    ):
        assert reading() == whole


def shown(tokens):
    """The text of markdown-it's inline tokens, followed by that of their images."""
    fixed = {"softbreak": " ", "hardbreak": " ", "code_inline": OPAQUE, "image": OPAQUE}
    text = (t.content if t.type.startswith("text") else fixed.get(t.type, "") for t in tokens)
    return ["".join(text), *(line for t in tokens if t.children for line in shown(t.children))]


@settings(max_examples=300)
@given(texts(COMMONMARK))
def test_commonmark_reads_as_markdown_it_reads_it(text):
    def words(lines):
        return sorted(line.split() for line in lines if line.replace(OPAQUE, "").strip())

    tokens = MarkdownIt().parse(text)
    # markdown-it has no text for HTML blocks, and no image whose address has a space.
    assume(not any(token.type == "html_block" for token in tokens))
    assume("![" not in text or text.count("](") == text.count("](a)"))
    expected = [line for token in tokens if token.children for line in shown(token.children)]
    assert words(read(SourceText("page.md", text)).prose.split("\n")) == words(expected)
