"""Reading one file."""

import re
from collections.abc import Iterator
from itertools import chain

from ..base.files import MARKDOWN_SUFFIXES, STANDARD_INPUT
from ..base.line_endings import with_line_feeds
from ..base.spans import SourceText
from .blocks import read_blocks
from .document import Document
from .frontmatter import read_frontmatter
from .leaves import Contents, Leaf, Syntax
from .prose import ProseBuilder

HTML_SUFFIXES = (".html", ".htm")
_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")


def read(source: SourceText) -> Document:
    """The document that a text is. Raises `Refusal` if it nests too deeply to be read."""
    syntax = _syntax_of(source)
    leaves, contents = _leaves_of(source, syntax)
    builder = ProseBuilder(contents)
    for leaf in leaves:
        builder.add(leaf)
    prose, blocks, trail = builder.finish()
    return Document(source, prose, blocks, contents, trail)


def _syntax_of(source: SourceText) -> Syntax:
    name = source.path.lower()
    if name.endswith(HTML_SUFFIXES):
        return "html"
    if name != STANDARD_INPUT and not name.endswith(MARKDOWN_SUFFIXES):
        return "plain"
    return "mdx" if source.mdx or name.endswith(".mdx") else "markdown"


def _leaves_of(source: SourceText, syntax: Syntax) -> tuple[Iterator[Leaf], Contents]:
    # Every offset stays as it is: a space at the end of a line changes no block.
    text = with_line_feeds(source.text).replace("\0", "\ufffd")
    if syntax == "plain":
        paragraphs = _PARAGRAPH.finditer(text)
        return (Leaf("paragraph", each.start(), each[0], syntax) for each in paragraphs), Contents()
    meta, body_start = read_frontmatter(text)
    if syntax == "html":
        return chain(meta, [Leaf("html", body_start, text[body_start:], syntax)]), Contents()
    body, contents = read_blocks(source.path, text, body_start, syntax)
    return chain(meta, body), contents
