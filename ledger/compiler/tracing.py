"""Strings that remember where in a template they were written, through macros and includes."""

from collections.abc import Iterable, Iterator
from typing import Self

from jinja2 import Environment

from ledger.engine.base.spans import LINE_BREAK, SourceText
from ledger.model.source_map import Piece

#: A template can double a string in a loop. Past this many pieces, it counts as computed.
_MOST_PIECES = 100_000


class Traced(str):
    """Text with its pieces. Whatever changes it makes a plain string, which is computed text."""

    # The underscore keeps templates from reading it.
    _pieces: tuple[Piece, ...]

    @classmethod
    def of(cls, pieces: Iterable[Piece]) -> Self:
        kept = tuple(pieces)
        traced = cls("".join(piece.text for piece in kept))
        traced._pieces = kept
        return traced

    def __str__(self) -> str:
        return self


def pieces_of(texts: Iterable[str]) -> Iterator[Piece]:
    for text in texts:
        yield from text._pieces if isinstance(text, Traced) else [Piece(text)]


def concat(texts: Iterable[str]) -> str:
    pieces = list(pieces_of(texts))
    return Traced.of(pieces) if len(pieces) <= _MOST_PIECES else "".join(p.text for p in pieces)


def literals(environment: Environment, template: str, source: SourceText) -> Iterator[Traced]:
    """Each stretch of text between tags, of a template that has the lines of `source`."""
    lexed, position = SourceText("", LINE_BREAK.sub("\n", template)), 0
    for _, kind, token in environment.lex(template):
        # Jinja keeps no offsets, but all that it leaves out between tokens is white space.
        start = lexed.text.index(token, position)
        position = start + len(token)
        if kind == "data" and token:
            piece = Piece.copied(source, *source.extent(lexed.span(start, position)))
            yield Traced.of(piece.with_line_feeds())
