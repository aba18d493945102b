"""Markdown, MDX, HTML and plain text as a reader sees them, with a way back to the file as it is.

A file is cut into leaves (`blocks`, `frontmatter`), the markup in each leaf becomes a list of
edits (`inline`), and applying them gives the prose together with its map (`rewriting`).
"""

from .characters import OPAQUE, normalise
from .document import Block, Document, Embed, Section, Sentence
from .reader import HTML_SUFFIXES, read

__all__ = [
    "HTML_SUFFIXES",
    "OPAQUE",
    "Block",
    "Document",
    "Embed",
    "Section",
    "Sentence",
    "normalise",
    "read",
]
