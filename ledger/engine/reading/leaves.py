"""The stretches of a file that hold text, before their inline markup is read."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

#: `item` is a paragraph in a list, `meta` a title or description in the front matter, `alt` an
#: image's alternative text, and `html` any other text, such as that of a `div`.
BlockKind = Literal["heading", "paragraph", "item", "cell", "meta", "alt", "html"]
#: The markup that counts in a leaf. The last three are ways to write a value in front matter.
Syntax = Literal["markdown", "mdx", "plain", "value", "single-quoted", "double-quoted"]


class Leaf(NamedTuple):
    kind: BlockKind
    start: int
    #: The source from `start` on, with the marks of enclosing quotes blanked, so offsets agree.
    text: str
    syntax: Syntax
    level: int = 0
    quoted: bool = False


class Found(NamedTuple):
    """An image, a link or code, before it is tied to its source."""

    value: str
    start: int
    end: int


@dataclass
class Contents:
    """Everything in a file that is not prose, gathered as it is read."""

    images: list[Found] = field(default_factory=list)
    links: list[Found] = field(default_factory=list)
    code: list[Found] = field(default_factory=list)
    #: What else a section can hold, each by its offset and its name in `Section.holds`.
    fixtures: list[tuple[int, str]] = field(default_factory=list)
    #: The address of each link definition, by its normalised label.
    references: dict[str, str] = field(default_factory=dict)
