"""`preserve`: the draft lost something of the original's. Each hit points into the original."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import dedent
from typing import ClassVar

from ...base.contract import Needs, Rule
from ...base.spans import Span
from ...markdown import OPAQUE, Document
from ...markdown.document import Embed
from ..facts.addresses import addresses_in, canonical
from ..facts.cells import moved_cells
from ..facts.controls import controls_in
from ..facts.markup import (
    containers_in,
    ids_in,
    includes_in,
    settings_in,
    split_address,
    targets_in,
)
from ..facts.quantities import Quantities
from ..facts.statements import Statement, cut_passages, reversals
from ..matching.terms import Terms
from ..matching.words import Text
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
    """The lost links. One that follows its heading to a new name is not among them."""
    kept = set(addresses_in(draft))
    before, after = targets_in(original), targets_in(draft)
    new = {split_address(link.value) for link in draft.links}
    new -= {split_address(link.value) for link in original.links}
    renamed = Counter(page for page, fragment in new if fragment in after)
    for link in original.links:
        if (address := canonical(link.value)) in kept:
            continue
        page, fragment = split_address(link.value)
        if fragment in before and fragment not in after and renamed[page]:
            renamed[page] -= 1
            kept.add(address)
        else:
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


def _front_matter(original: Document, draft: Document) -> Iterator[Hit]:
    kept = {(key.value, *value) for key, value in settings_in(draft)}
    for key, value in settings_in(original):
        if (key.value, *value) not in kept:
            yield Hit(key.span, key.value)


def _includes(original: Document, draft: Document) -> Iterator[Hit]:
    kept = {include.value for include in includes_in(draft)}
    lost = (include.span for include in includes_in(original) if include.value not in kept)
    return (Hit(span, _brief(span.text)) for span in lost)


def _containers(original: Document, draft: Document, *, warnings: bool) -> Iterator[Hit]:
    """The lost ones. Where some of a name remain, those whose text went on as before are kept."""
    before, after = list(containers_in(original)), list(containers_in(draft))
    missing = Counter(each.value for each in before) - Counter(each.value for each in after)
    unchanged = set(map(_opening, after))
    for each in sorted(before, key=lambda each: _opening(each) in unchanged):
        if (each.value == "warning") == warnings and missing[each.value] > 0:
            missing[each.value] -= 1
            yield Hit(each.span, _brief(each.span.text))


def _opening(container: Embed) -> str:
    return "".join(container.source.text[container.end : container.end + 80].split())[:20]


def _anchors(original: Document, draft: Document) -> Iterator[Hit]:
    """The written anchors that are gone, and the headings that the draft's links no longer find."""
    before, after = targets_in(original), targets_in(draft)
    linked = (split_address(link.value) for link in draft.links)
    needed = [anchor.value for anchor in ids_in(original)]
    needed += (fragment for page, fragment in linked if not page and fragment in before)
    for anchor in dict.fromkeys(needed):
        if anchor.lower() not in after:
            yield Hit(before[anchor.lower()].span, f"#{anchor}")


def _cells(original: Document, draft: Document) -> Iterator[Hit]:
    for cell, row, value in moved_cells(original, draft):
        help = f"in the row '{_brief(row)}', the draft has '{_brief(value)}'"
        yield Hit(cell.span, _brief(cell.value), help)


def _labels(original: Document, draft: Document) -> Iterator[Hit]:
    before = {control.value: control for control in reversed(list(controls_in(original)))}
    after = {control.value for control in controls_in(draft)}
    if not (lost := before.keys() - after):
        return
    # A name may lose its bold type, but a longer name that holds it is another control's.
    names = sorted(lost | after)
    text = Text("\n".join([draft.prose, *(code.value for code in draft.code)]))
    lost -= {names[found.which] for found in Terms(names, ignore_case=False).find(text)}
    yield from (Hit(before[name].span, name) for name in sorted(lost))


def _negations(original: Document, draft: Document) -> Iterator[Hit]:
    for old, new in reversals(original, draft):
        span, now = _sentence(original, old), _sentence(draft, new)
        yield Hit(span, _brief(span.text), f"the draft has '{_brief(now.text)}'")


def _sentence(document: Document, statement: Statement) -> Span:
    """Its span from the first word on, since a template's tag may stand before that."""
    start = statement.start
    if document.span(start, statement.end).text.startswith("{"):
        start = statement.end - len(statement.text.lstrip(f"{OPAQUE} "))
    return document.span(start, statement.end)


def _passages(original: Document, draft: Document) -> Iterator[Hit]:
    spans = (original.span(*cut) for cut in cut_passages(original, draft))
    return (Hit(span, _brief(span.text)) for span in spans)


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
    "front-matter": _front_matter,
    "includes": _includes,
    "warnings": partial(_containers, warnings=True),
    "components": partial(_containers, warnings=False),
    "anchors": _anchors,
    "cells": _cells,
    "labels": _labels,
    "negations": _negations,
    "passages": _passages,
}
