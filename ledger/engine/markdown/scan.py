"""What one pass over a leaf has found so far."""

from typing import NamedTuple

from ..base.compact import Rows, shared
from ..base.spans import Extent
from .characters import OPAQUE
from .emphasis import Delimiter
from .leaves import BlockKind, Contents, Fixture, Found, Leaf
from .rewriting import Edit
from .tags import Markup


class Boundary(NamedTuple):
    """A tag that ends one block and starts another, of this kind."""

    offset: int
    kind: BlockKind
    level: int
    quoted: bool


class Alternative(NamedTuple):
    """An image's alternative text, which is a block of its own."""

    start: int
    end: int
    edits: list[Edit]


class Bracket(NamedTuple):
    """A `[` or `![` that waits for its partner."""

    start: int
    end: int
    #: How many of each were known when it opened.
    edits: int
    delimiters: int
    links: int


class Scan:
    """One pass over a leaf. Offsets are the leaf's own, except those that go to `contents`."""

    def __init__(self, leaf: Leaf, contents: Contents) -> None:
        self.leaf, self.text, self.contents = leaf, leaf.text, contents
        self.markup = Markup(leaf.text, is_html=leaf.syntax == "html")
        self.edits: list[Edit] = []
        self.boundaries: list[Boundary] = []
        self.alternatives: list[Alternative] = []
        #: The extent of each `alt` attribute's value.
        self.alt_attributes: list[Extent] = []
        self.delimiters: list[Delimiter] = []
        self.brackets: list[Bracket] = []
        #: Whether an image, a video or a component stands in the leaf.
        self.has_objects = False
        #: The end of the last markup: an address that is noticed midway cannot start before it.
        self.consumed = 0
        #: Where the last link opened: no bracket before it opens another.
        self.last_link = -1
        #: Once some backticks have found no partner, where the last run of each length starts.
        self.last_backticks: dict[int, int] | None = None

    def replace(self, start: int, end: int, replacement: str) -> int:
        self.edits.append((start, end, replacement))
        self.consumed = end
        return end

    def replace_object(self, start: int, end: int) -> int:
        self.has_objects = True
        return self.replace(start, end, OPAQUE)

    def replace_code(self, start: int, end: int) -> int:
        """Take out what a rewrite must keep as it is, such as a formula."""
        self.note(self.contents.code, " ".join(self.text[start:end].split()), start, end)
        return self.replace(start, end, OPAQUE)

    def note(self, among: list[Found] | Rows[Found], value: str, start: int, end: int) -> None:
        among.append(Found(shared(value), self.leaf.start + start, self.leaf.start + end))

    def note_fixture(self, name: str, start: int) -> None:
        self.contents.fixtures.append(Fixture(self.leaf.start + start, name))
