"""`preserve`: the draft lost something of the original's. Each hit points into the original."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from textwrap import dedent
from typing import ClassVar

from ...base.contract import Needs, Rule
from ...markdown import Document
from ..facts.addresses import addresses_in, canonical
from ..facts.quantities import Quantities
from .kind import RuleKind
from .subject import Hit, Subject

_SHOWN = 80


class Preserve(RuleKind):
    what: Sequence[str] = ("images",)

    needs = Needs.ORIGINAL
    compares_facts = True
    remedies: ClassVar = {"what": "add a bad example that loses only this"}

    def guard(self) -> Rule | None:
        # Only images: a repair often has to delete a link or a number.
        return self.setting("what", ["images"]) if "images" in self.what else None

    def hits(self, subject: Subject) -> Iterator[Hit]:
        for what in dict.fromkeys(self.what):
            yield from _LOST[what](subject.original, subject.draft)


def _images(original: Document, draft: Document) -> Iterator[Hit]:
    """The lost images. One that is shown twice has to be shown twice."""
    kept = Counter(canonical(image.value) for image in draft.images)
    for image in original.images:
        address = canonical(image.value)
        kept[address] -= 1
        if kept[address] < 0:
            yield Hit(image.span, _brief(image.value))


def _links(original: Document, draft: Document) -> Iterator[Hit]:
    kept = set(addresses_in(draft))
    for link in original.links:
        if canonical(link.value) not in kept:
            yield Hit(link.span, link.value)


def _code(original: Document, draft: Document) -> Iterator[Hit]:
    kept = {_lines(code.value) for code in draft.code}
    # An inline command may have become a line of a block.
    kept |= {(line.strip(),) for lines in kept for line in lines}
    for code in original.code:
        if code.value.strip() and _lines(code.value) not in kept:
            yield Hit(code.span, _brief(code.value))


def _headings(original: Document, draft: Document) -> Iterator[Hit]:
    kept = {_words(draft.prose[b.start : b.end]) for b in draft.blocks if b.kind == "heading"}
    for block in original.blocks:
        if block.kind == "heading" and _words(original.prose[block.start : block.end]) not in kept:
            span = original.span(block.start, block.end)
            yield Hit(span, span.text)


def _numbers(original: Document, draft: Document) -> Iterator[Hit]:
    return (Hit(span, text) for span, text in Quantities([draft]).lacking(original))


def _lines(code: str) -> tuple[str, ...]:
    return tuple(line.rstrip() for line in dedent("\n".join(code.splitlines())).strip().split("\n"))


def _words(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _brief(value: str) -> str:
    """A code block or a `data:` address, cut to fit in a message."""
    value = value.strip()
    shown = value.partition("\n")[0].rstrip()[:_SHOWN]
    return shown if shown == value else f"{shown}…"


_LOST: dict[str, Callable[[Document, Document], Iterator[Hit]]] = {
    "images": _images,
    "links": _links,
    "code": _code,
    "headings": _headings,
    "numbers": _numbers,
}
