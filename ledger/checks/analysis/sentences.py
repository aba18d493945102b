"""The sentences with which a Markdown file or a template instructs."""

import re
from collections.abc import Iterator

from ledger.loader.regions import Extent, without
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
    """Headings and fenced code are none. Template code inside a sentence is part of it."""
    text = _HEADING.sub(lambda heading: " " * len(heading[0]), without(prose.text, "fence"))
    start, end = prose.body
    for match in [*_BREAK.finditer(text, start, end), None]:
        stop = end if match is None else match.start() if match["between"] else match.end()
        piece = text[start:stop]
        if stripped := piece.strip(_EDGES):
            first = start + len(piece) - len(piece.lstrip(_EDGES))
            yield first, first + len(stripped)
        start = match.end() if match else end
