"""What a section looks like, whatever its words say."""

import re
from collections.abc import Iterable
from math import sqrt

from ...markdown import Block, Section

_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = rf"\d{{4}} ?[-/年] ?\d\d?(?!\d)|(?:\d\d? )?{_MONTH}\.? (?:\d\d?,? )?\d{{4}}"
# Neither "1.2 Install" nor "TLS 1.3" is a release: a number stands alone or before a date or a
# bracket, and has three parts if a name comes first.
_VERSION = re.compile(
    rf"\[?(?:(?:v|version |release |版本 ?|\S+ v?(?=\d+\.\d+\.\d))?\d+(?:\.[\dx]+)+(?:-[\w.]+)?\]?"
    rf"\W*?(?:$|[(（].*[)）]$|版本$|{_DATE})|(?:{_DATE})[\W\d月日]*$)",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"[?？]|[吗呢]$|^(?:Q\d*|问) ?[:：]")
_SIGNATURE = re.compile(
    r"\ufffc$|[\w.:]+\(.*\)$|[a-z]\w*[._][a-z][\w.]*$|--\w|[A-Z]{3,7} [/\ufffc]"
)
_DEFINITION = re.compile(r"(?:\ufffc|[a-z\d][\w./-]*) ?[:：(（—–-]")
_NUMBER = re.compile(r"\d+")
#: A heading longer than this is a sentence, whatever it starts with.
_LONGEST_NAME = 120
#: With more text than this to a code block, the code only illustrates an explanation.
_TEXT_PER_LISTING = 600

#: The names that `body_shapes` and `layout_of` can give.
BODY_SHAPES = (
    "links",
    "table",
    "definitions",
    "code",
    "steps",
    "prose",
    "pointer",
    "list",
    "image",
)
LAYOUT = ("title", "length", "code-spans", "link-density", "numbers", "any-code", "any-link")


def size_of(text: str) -> int:
    """A size in bytes, because a Chinese character says about as much as three letters."""
    return len(text.encode(errors="replace"))


def heading_shape(heading: str) -> str:
    """The name of a heading's shape; empty for an ordinary one."""
    short = len(heading) <= _LONGEST_NAME
    if short and _VERSION.match(heading):
        return "version"
    if _QUESTION.search(heading):
        return "question"
    return "signature" if short and _SIGNATURE.match(heading) else ""


def body_shapes(section: Section, prose: str, size: int) -> list[str]:
    """A body's shapes. Code, a table, links or definitions count only if they are much of it."""
    holds, blocks = section.holds, section.blocks
    links, items = holds["link"], holds["list"]
    cells = [block for block in blocks if block.kind == "cell"]
    defined = [b for b in blocks if b.kind == "item" and _DEFINITION.match(prose, b.start, b.end)]
    code = size < _TEXT_PER_LISTING * holds["code"]
    plain = not (code or cells)
    present = {
        "links": plain and links >= items > len(blocks) / 2 and size < 120 * links,
        "table": _length(cells) > _length(blocks) / 3,
        "definitions": len(defined) > 1 and _length(defined) > _length(blocks) / 2,
        "code": code,
        "steps": holds["ordered-list"] > 1,
        "prose": plain and size > 80 and not holds["ordered-list"],
        "pointer": plain and links and not items and size < 160,
        "list": items > 1,
        "image": holds["image"],
    }
    return [shape for shape, held in present.items() if held]


def _length(blocks: Iterable[Block]) -> int:
    return sum(block.end - block.start for block in blocks)


def layout_of(section: Section, body: str) -> dict[str, float]:
    """Measures of a section, each from 0 to about 1, that only fitted weights can use."""
    size = size_of(body)
    per_word = 6 / (size + 20)
    heading, holds = section.heading, section.holds
    return {
        "title": not heading or heading.level == 1,
        "length": min(1.5, sqrt(size / 600)),
        "code-spans": min(1.5, sqrt(7 * body.count("\ufffc") * per_word)),
        "link-density": min(1.5, sqrt(10 * holds["link"] * per_word)),
        "numbers": min(1, 3 * len(_NUMBER.findall(body)) * per_word),
        "any-code": holds["code"] > 0,
        "any-link": holds["link"] > 0,
    }
