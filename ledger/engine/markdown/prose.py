"""Putting leaves together into the prose."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ..base.compact import Rows, offsets
from .characters import BLOCK_END, OPAQUE, WRAP, polish
from .document import Block
from .inline import MARKUP, scan_leaf
from .leaves import BlockKind, Contents, Leaf
from .rewriting import Edit, Origins, Trail
from .scan import Scan

#: A block's kind, its level and whether it is quoted.
_Shape = tuple[BlockKind, int, bool]

_BLOCKS_IN_A_PIECE = 500


class ProseBuilder:
    """The prose as it grows. It is polished a piece at a time, since each step makes a copy."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._pieces: list[str] = []
        self._blocks = Rows(Block, [], offsets(), offsets(), bytearray(), [])
        self._trail = Trail()
        self._length = 0
        # The piece that is being gathered.
        self._texts: list[str] = []
        self._shapes: list[_Shape] = []
        self._origins = Origins()

    def add(self, leaf: Leaf) -> None:
        kind, base, text, syntax, level, quoted = leaf
        if not MARKUP[syntax].search(text):
            self._add_block((kind, level, quoted), base, text, [(0, len(text), text)])
            return
        scan = scan_leaf(leaf, self._contents)
        for shape, pieces in _blocks_of(leaf, scan):
            seen = "".join([piece for _, _, piece in pieces])
            # A line of images or components is no paragraph.
            if not scan.has_objects or shape[0] == "heading" or seen.replace(OPAQUE, "").strip():
                self._add_block(shape, base, seen, pieces)

    def finish(self) -> tuple[str, Rows[Block], Trail]:
        """The prose, its blocks, and the way back to the source."""
        self._polish("")
        return "".join(self._pieces), self._blocks, self._trail

    def _polish(self, ending: str) -> None:
        piece, steps = polish(BLOCK_END.join(self._texts) + ending)
        self._trail.add(self._length, [*steps, self._origins])
        for line, (kind, level, quoted) in zip(piece.split("\n"), self._shapes, strict=False):
            if line:
                start = self._length
                self._blocks.append(Block(kind, start, start + len(line), level, quoted))
            self._length += len(line) + 1
        self._pieces.append(piece)
        self._texts, self._shapes, self._origins = [], [], Origins()

    def _add_block(self, shape: _Shape, base: int, text: str, pieces: list[Edit]) -> None:
        if not (stripped := text.strip()):
            return
        if len(self._texts) == _BLOCKS_IN_A_PIECE:
            self._polish(BLOCK_END)
        start, end = pieces[0][0], pieces[-1][1]
        if stripped != text:
            pieces = [(start, start, WRAP), *pieces, (end, end, WRAP)]
            text = WRAP + text + WRAP
        pieces.append((end, end, BLOCK_END))
        self._origins.extend(pieces, base)
        self._texts.append(text)
        self._shapes.append(shape)


def _blocks_of(leaf: Leaf, scan: Scan) -> Iterator[tuple[_Shape, list[Edit]]]:
    """The leaf, cut at its block-level tags, and then the alternative text of its images."""
    edits, start, first = scan.edits, 0, 0
    shape: _Shape = leaf.kind, leaf.level, leaf.quoted
    for boundary in scan.boundaries:
        last = bisect_left(edits, (boundary.offset,), first)
        yield shape, _pieces(leaf.text, start, boundary.offset, edits[first:last])
        start, first, shape = boundary.offset, last, boundary[1:]
    yield shape, _pieces(leaf.text, start, len(leaf.text), edits[first:])
    for alternative in scan.alternatives:
        yield ("alt", 0, leaf.quoted), _pieces(leaf.text, *alternative)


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
