"""The parts of a Markdown file that are not prose, found without moving any offset.

These fences are the strict ones that delimit a card's example, and a comment hides them. Skills are
read by `checks.analysis.outline`, whose fences may nest and stand in quotations.
"""

import re
from collections.abc import Iterable, Iterator

Extent = tuple[int, int]


_REGION = re.compile(
    r"""
    (?P<fence> ^[ \t]*+ (?: (?:[-*+]|\d++[.)]) [ ]++ )?
               (?P<mark> `{3,}+(?![^\n]*`) | ~{3,}+ ) [^\n]*+
               (?P<content> .*? ) (?: \n[ \t]*(?P=mark)[`~]*[ \t]*$ | (?P<unclosed>\Z) ) )
  | (?P<code> (?<!`) (?P<ticks> `++ )
              (?: [^`\n] | \n(?![ \t]*\n) | (?!(?P=ticks)(?!`))`++ ){1,2000}+
              (?P=ticks) )
  | (?P<comment> (?<![^\n]) <!-- (?:(?!<!--).)*? --> | <!-- (?:(?!<!--|\n[ \t]*\n).)*? --> )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def with_line_feeds(text: str) -> str:
    """The text at its own length, with every line ended by a line feed alone."""
    return text.replace("\r\n", " \n").replace("\r", "\n")


def regions(text: str, *kinds: str) -> Iterator[re.Match[str]]:
    """Each `fence`, inline `code` or HTML `comment`, of the kinds asked for."""
    return (match for match in _REGION.finditer(text) if match.lastgroup in kinds)


def without(text: str, *kinds: str) -> str:
    return blanked(text, (match.span() for match in regions(text, *kinds)))


def blanked(text: str, extents: Iterable[Extent]) -> str:
    """The text with spaces in place of some stretches, which must be in order and apart."""
    pieces, done = [], 0
    for start, end in extents:
        lines = text[start:end].split("\n")
        pieces += [text[done:start], "\n".join(" " * len(line) for line in lines)]
        done = end
    return "".join([*pieces, text[done:]])
