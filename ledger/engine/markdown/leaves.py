"""The stretches of a file that hold text, before their inline markup is read."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..base.compact import Rows, offsets

#: `item` is a paragraph in a list, `meta` a title or description in the front matter, `alt` an
#: image's alternative text, and `html` any other text, such as that of a `div`.
BlockKind = Literal["heading", "paragraph", "item", "cell", "meta", "alt", "html"]
#: The markup that counts in a leaf. The last three are ways to write a value in front matter.
Syntax = Literal["markdown", "mdx", "html", "plain", "value", "single-quoted", "double-quoted"]


class Leaf(NamedTuple):
    """The text of one block, with its inline markup still in it."""

    kind: BlockKind
    start: int
    #: The source from `start` on, with the marks of enclosing quotes blanked, so offsets agree.
    text: str
    syntax: Syntax
    level: int = 0
    quoted: bool = False


class PendingLeaf(NamedTuple):
    """A leaf that waits for the file's last link definition, without a copy of its text."""

    kind: BlockKind
    start: int
    end: int
    level: int
    #: The text of a quoted leaf, which is not the file's own.
    quotation: str | None

    def with_text(self, source: str, syntax: Syntax) -> Leaf:
        kind, start, end, level, quotation = self
        return Leaf(kind, start, quotation or source[start:end], syntax, level, bool(quotation))


class Found(NamedTuple):
    """An image, a link or code, before it is tied to its source."""

    value: str
    start: int
    end: int


class Fixture(NamedTuple):
    """What else a section can hold."""

    start: int
    #: Its name in `Section.holds`.
    name: str


def _found() -> Rows[Found]:
    return Rows(Found, [], offsets(), offsets())


@dataclass
class Contents:
    """Everything in a file that is not prose, gathered as it is read."""

    images: list[Found] = field(default_factory=list)
    links: list[Found] = field(default_factory=list)
    code: Rows[Found] = field(default_factory=_found)
    #: More code, with no copy of its text: fenced blocks whose inner lines are that as they stand.
    fences: Rows[Found] = field(default_factory=_found)
    fixtures: Rows[Fixture] = field(default_factory=lambda: Rows(Fixture, offsets(), []))
    #: The address of each link definition, by its normalised label.
    references: dict[str, str] = field(default_factory=dict)
