"""The sentences with which a Markdown file or a template instructs."""

import re
from collections.abc import Iterator

from ledger.loader.outline import Extent, Outline
from ledger.model.prose import Prose

_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t].*", re.MULTILINE)
#: White space, and the marks of a table's cell or a quotation.
_EDGES = " \t\n\u3000|>"
_BREAK = re.compile(
    r"""
    (?: (?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<![\n ]\d)[.!?]++[)"'”*_]*+(?=\s) | [。！？]++[”）」]*+ )
  | (?P<between> \n[ \t]*\n | (?:^|(?<=\n))[ \t>]*+(?:[-*+]|\d+[.)])[ \t] | (?<=\n)[ \t]*\| )
    """,
    re.VERBOSE,
)


def sentences(prose: Prose) -> Iterator[Extent]:
    """The extent of each sentence, with any template code in it, outside headings and fences."""
    text = _HEADING.sub(lambda heading: " " * len(heading[0]), Outline(prose.text).body)
    start, end = prose.body
    for match in [*_BREAK.finditer(text, start, end), None]:
        stop = end if match is None else match.start() if match["between"] else match.end()
        piece = text[start:stop]
        if stripped := piece.strip(_EDGES):
            first = start + len(piece) - len(piece.lstrip(_EDGES))
            yield first, first + len(stripped)
        start = match.end() if match else end
