"""What the fields of a card mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from ledger.engine.base import contract
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.invisible import INVISIBLE
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.names import NUMBERED_ID, Names
from ledger.loader.outline import without_comments
from ledger.loader.voice import EXAMPLES, Field, RawCard
from ledger.model.family import Card
from ledger.model.places import Citation, Place

_SEVERITIES = ("P0", "P1", "P2")
_PIECE = re.compile(r"[^,，、;；&+\n]+")
_WORD = re.compile(
    rf"(?P<tick>`)?(?P<name>[A-Za-z0-9{INVISIBLE}]+(?:[-_/][A-Za-z0-9{INVISIBLE}]+)*)"
)
_GLOB = re.compile(r"(?:\{[^{}\s]*\}|[^\s,`\"'])+")
_NO_BACKSTOP = re.compile(r"[`*_(]*(none|n/a)\b(?!-)", re.IGNORECASE)


def read_card(
    section: RawCard,
    source: SourceText,
    names: Names,
    lenses: Sequence[str],
    faults: list[Finding],
) -> Card:
    fields = _single_fields(section, faults)
    parts: dict[str | int, Place] = {name: field.place for name, field in fields.items()}
    texts = {name: " ".join(field.value.split()) for name, field in fields.items()}
    if section.criterion:
        parts["criterion"] = Place(section.place.span)
    examples = _examples(section.fields)
    for name, listed in examples.items():
        if listed:
            places: dict[str | int, Place] = {n: place for n, (_, place) in enumerate(listed)}
            parts[name] = replace(listed[0][1], parts=places)
    roles = list(_pieces(source, fields["roles"])) if "roles" in fields else []
    if roles:
        parts["roles"] = replace(parts["roles"], parts={n: Place(s) for n, s in enumerate(roles)})
    backstops = tuple(_backstops(source, fields["backstop"], names)) if "backstop" in fields else ()
    lens = texts.get("lens", lenses[0]).strip("`*")
    spec = contract.Card(
        section.id,
        section.title,
        section.criterion,
        _severity(fields.get("severity"), faults),
        next((known for known in lenses if known.casefold() == lens.casefold()), lens),
        texts.get("output", ""),
        backstops=tuple(citation.id for citation in backstops),
        unless=texts.get("unless"),
        roles=tuple(span.text for span in roles),
        bad=tuple(example for example, _ in examples["bad"]),
        good=tuple(example for example, _ in examples["good"]),
        files=tuple(_GLOB.findall(_unbracketed(texts.get("files", "")))),
    )
    place = replace(section.place, parts=parts)
    return Card(section.id, spec, place, backstops, sound=section.sound)


def _single_fields(section: RawCard, faults: list[Finding]) -> dict[str, Field]:
    """The fields that are filled in, but for examples."""
    fields: dict[str, Field] = {}
    for field in section.fields:
        if field.value and field.name not in EXAMPLES:
            first = fields.setdefault(field.name.lower(), field)
            if first is not field:
                related = (Related(first.place.span, "first given here"),)
                at = field.place.head
                message = f"`{section.id}` has `{field.name}` twice"
                faults.append(Finding(at, message, "keep one", related=related, id="schema"))
    return fields


def _unbracketed(text: str) -> str:
    return text[1:-1] if text.startswith("[") and text.endswith("]") else text


def _severity(field: Field | None, faults: list[Finding]) -> contract.Severity:
    typed = field.value.strip("`*. ").upper() if field else "P1"
    if field and typed not in _SEVERITIES:
        message = "`Severity` must be `P0`, `P1` or `P2`"
        faults.append(Finding(field.place.span, message, "P0 is the gravest", id="schema"))
    return cast(contract.Severity, typed if typed in _SEVERITIES else "P1")


def _examples(fields: list[Field]) -> dict[str, list[tuple[contract.Example, Place]]]:
    """The bad and the good examples. An `Original` holds for the next pair, in either order."""
    examples: dict[str, list[tuple[contract.Example, Place]]] = {"bad": [], "good": []}
    original, pair = None, list[str]()
    for field in fields:
        if field.name == "Original":
            original, pair = field.value or None, []
        elif field.name in EXAMPLES and field.value:
            if len(pair) == 2 and field.name == pair[0]:
                original, pair = None, []
            if field.name not in pair:
                pair.append(field.name)
            example = contract.Example(field.value, original)
            examples[field.name.lower()].append((example, field.place))
    return examples


def _pieces(source: SourceText, field: Field) -> Iterator[Span]:
    pieces = re.compile(r"[^\s,，、;；`*\[\]]+").finditer(
        source.text, *source.extent(field.place.span)
    )
    return (source.span(*piece.span()) for piece in pieces if piece[0] != "and")


def _backstops(source: SourceText, field: Field, names: Names) -> Iterator[Citation]:
    """The ids in a list that may have words around them, as in "`no-hype` and J-06 (a person)"."""
    if _NO_BACKSTOP.match(field.value):
        return
    start = source.extent(field.place.span)[0]
    for piece in _PIECE.finditer(without_comments(field.place.span.text)):
        words = list(_WORD.finditer(piece.string, *piece.span()))
        for index, word in enumerate(words):
            name, leads = word["name"], index == 0 or words[index - 1][0] in ("and", "or")
            if (
                word["tick"]
                or names.kind_of(name) == "rule"
                or NUMBERED_ID.fullmatch(name)
                or (leads and (len(words) == 1 or "-" in name))
                or ("-" in name and names.guess(name, None))
            ):
                yield names.cite(name, source.span(start + word.start("name"), start + word.end()))
