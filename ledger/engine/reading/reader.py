"""Reading one file."""

import re
from collections.abc import Iterator

from ..spans import SourceText
from .blocks import read_blocks
from .document import Document, Embed
from .frontmatter import read_frontmatter
from .leaves import Contents, Found, Leaf, Syntax
from .prose import Prose

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx")

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")


def read(source: SourceText) -> Document:
    """Raises `Refusal` if the text nests too deeply to be read."""
    syntax = _syntax_of(source.path)
    # Every offset stays as it is: a space at the end of a line changes no block.
    text = source.text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", "\ufffd")
    if syntax == "plain":
        leaves, contents = list(_paragraphs(text)), Contents()
    else:
        meta, body_start = read_frontmatter(text)
        body, contents = read_blocks(source.path, text, body_start, syntax)
        leaves = meta + body
    builder = Prose(contents)
    for leaf in leaves:
        builder.add(leaf)
    prose, blocks, origins = builder.finish()
    code = [_tidied(found, source) for found in contents.code]
    images, links, code_embeds = (
        [Embed(*found, source) for found in sorted(among, key=lambda found: found.start)]
        for among in (contents.images, contents.links, code)
    )
    return Document(
        source, syntax != "plain", prose, blocks, images, links, code_embeds,
        contents.fixtures, origins,
    )  # fmt: skip


def _syntax_of(path: str) -> Syntax:
    name = path.lower()
    if name.endswith(".mdx"):
        return "mdx"
    return "markdown" if name == "-" or name.endswith(MARKDOWN_SUFFIXES) else "plain"


def _paragraphs(text: str) -> Iterator[Leaf]:
    for match in _PARAGRAPH.finditer(text):
        yield Leaf("paragraph", match.start(), match[0], "plain")


def _tidied(code: Found, source: SourceText) -> Found:
    """Code that is the same under any line ending."""
    if "\n" not in code.value:
        return code
    value = "\n".join(map(str.rstrip, code.value.split("\n"))).rstrip()
    return Found(value, code.start, code.end - source.text.endswith("\r", 0, code.end))
