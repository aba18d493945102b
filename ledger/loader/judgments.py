"""The rows of `ledger.yaml`."""

import re
from collections.abc import Iterable, Iterator

from ledger.engine.base import contract
from ledger.loader.names import Names
from ledger.loader.yaml import YamlEntry, YamlFile
from ledger.model.family import Judgment
from ledger.model.places import Citation
from ledger.model.prose import Waiver

_BACKSTOP_CHECKS = ("missing-l-backstop", "missing-d-backstop")


def read_judgments(
    entries: Iterable[YamlEntry], names: Names, waivers: Iterable[Waiver]
) -> Iterator[Judgment]:
    reasons = {
        (waiver.span.path, line): waiver.reason
        for waiver in waivers
        if waiver.check in _BACKSTOP_CHECKS and waiver.reason
        for line in waiver.lines
    }
    for entry in entries:
        row, head = entry.value, entry.place.head
        artifacts, backstops = (_cited(entry, key, names) for key in ("artifact", "backstop"))
        spec = contract.Judgment(
            entry.id,
            row.get("judgment", ""),
            row.get("owner", "H"),
            artifacts=tuple(citation.id for citation in artifacts),
            backstops=tuple(citation.id for citation in backstops),
            roles=tuple(row.get("roles", ())),
            note=row.get("note") or None,
            waiver=reasons.get((head.path, head.line)),
        )
        yield Judgment(entry.id, spec, entry.place, artifacts, backstops, sound=entry.sound)


def prose_citations(entry: YamlEntry, names: Names) -> Iterator[Citation]:
    for key in ("judgment", "note"):
        if key in entry.value:
            yield from names.in_value(entry.source, entry.place.at(key))


def claimed_by(entries: Iterable[YamlEntry]) -> set[str]:
    lists = (entry.value.get(key, ()) for entry in entries for key in ("artifact", "backstop"))
    return {name for names in lists for name in names}


def stranded_in(files: Iterable[YamlFile]) -> set[str]:
    nodes = (node for file in files for node in file.refused)
    return {word for node in nodes for text in node.texts() for word in re.findall(r"[\w-]+", text)}


def _cited(entry: YamlEntry, key: str, names: Names) -> tuple[Citation, ...]:
    listed = enumerate(entry.value.get(key, ()))
    return tuple(
        names.cite(name, entry.place.at(key, index).span)
        for index, item in listed
        for name in _names_in(item, names)
    )


def _names_in(item: str, names: Names) -> list[str]:
    """The names in an item: several if it holds nothing but known names, else itself."""
    words = re.findall(r"[^\s,`]+", item)
    return words if words and all(map(names.kind_of, words)) else [item]
