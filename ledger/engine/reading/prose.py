"""Putting leaves together into the prose."""

from bisect import bisect_left
from collections.abc import Sequence

from .characters import BLOCK_END, OPAQUE, WRAP, polish
from .document import Block, BlockKind
from .inline import MARKUP, Boundary, Inline
from .leaves import Contents, Leaf
from .rewriting import Edit, Origins


class Prose:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._texts: list[str] = []
        self._kinds: list[tuple[BlockKind, int, bool]] = []
        self._origins = Origins()

    def add(self, leaf: Leaf) -> None:
        if not MARKUP[leaf.syntax].search(leaf.text):
            self._add_block(leaf, (leaf.kind, leaf.level, leaf.quoted), 0, len(leaf.text), ())
            return
        known_code = len(self._contents.code) + len(self._contents.links)
        inline = Inline(leaf, self._contents)
        # A line of images is no paragraph. A line of code is one, and so is a bare address.
        has_words = len(self._contents.code) + len(self._contents.links) > known_code
        keep_opaque = leaf.kind == "heading" or (has_words and not inline.alternatives)
        edits = inline.edits
        boundaries = [Boundary(0, leaf.kind, leaf.level, leaf.quoted), *inline.boundaries]
        ends = [*(boundary.offset for boundary in inline.boundaries), len(leaf.text)]
        for boundary, end in zip(boundaries, ends, strict=True):
            within = edits[bisect_left(edits, (boundary.offset,)) : bisect_left(edits, (end,))]
            self._add_block(leaf, boundary[1:], boundary.offset, end, within, keep_opaque)
        for alternative in inline.alternatives:
            self._add_block(leaf, ("alt", 0, leaf.quoted), *alternative)

    def finish(self) -> tuple[str, list[Block], list[Origins]]:
        """The prose, its blocks, and the steps back to the source."""
        prose, steps = polish(BLOCK_END.join(self._texts))
        blocks, start = [], 0
        for line, (kind, level, quoted) in zip(prose.split("\n"), self._kinds, strict=False):
            if line:
                blocks.append(Block(kind, start, start + len(line), level, quoted))
            start += len(line) + 1
        return prose, blocks, [*steps, self._origins]

    def _add_block(
        self,
        leaf: Leaf,
        kind: tuple[BlockKind, int, bool],
        start: int,
        end: int,
        edits: Sequence[Edit],
        keep_opaque: bool = True,
    ) -> None:
        pieces = _pieces(leaf.text, start, end, edits)
        text = "".join([piece for _, _, piece in pieces])
        if not (text if keep_opaque else text.replace(OPAQUE, "")).strip():
            return
        if text[0].isspace() or text[-1].isspace():
            pieces = [(start, start, WRAP), *pieces, (end, end, WRAP)]
            text = WRAP + text + WRAP
        base, add = leaf.start, self._origins.add
        for first, last, piece in pieces:
            add(len(piece), base + first, base + last)
        add(len(BLOCK_END), base + end, base + end)
        self._texts.append(text)
        self._kinds.append(kind)


def _pieces(text: str, position: int, end: int, edits: Sequence[Edit]) -> list[Edit]:
    """The stretches that show, edited or not, each with its text."""
    pieces: list[Edit] = []
    for edit in edits:
        first, last, replacement = edit
        if position < first:
            pieces.append((position, first, text[position:first]))
        if replacement:
            pieces.append(edit)
        elif text.startswith(" ", last) and pieces and pieces[-1][2][-1] == " ":
            pieces.append((first, last, WRAP))
        position = last
    if position < end:
        pieces.append((position, end, text[position:end]))
    return pieces
