"""Rules, cards and rows, from a source and the folders that it includes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ledger.engine.base import contract
from ledger.engine.base.spans import Span
from ledger.loader.cards import read_card
from ledger.loader.loading import Loading
from ledger.loader.names import Names
from ledger.loader.prose import read_markdown
from ledger.loader.rules import read_rules, rule_citations
from ledger.loader.voice import EXAMPLES, Voice
from ledger.loader.waivers import read_waivers
from ledger.loader.yaml import YamlEntry, YamlFile
from ledger.model.family import Card, Judgment, Rule
from ledger.model.files import Source
from ledger.model.places import Citation, Prose, Waiver

_BACKSTOP_CHECKS = ("missing-l-backstop", "missing-d-backstop")


@dataclass(frozen=True)
class Definitions:
    """The rules, cards and rows of a source, and the names by which they are cited."""

    names: Names
    rules: tuple[Rule, ...]
    cards: tuple[Card, ...]
    judgments: tuple[Judgment, ...]
    #: The text above the first card of the source's own `voice.md`.
    guide: str
    prose: tuple[Prose, ...]
    citations: tuple[Citation, ...]
    stranded: frozenset[str]


def read_definitions(
    source: Source, paths: frozenset[str], lenses: Sequence[str], loading: Loading
) -> Definitions:
    """The rules, cards and rows. All ids are collected first, so any may cite any other."""
    folders = (*source.included, source)
    rule_files = loading.yaml_files(folders, "rules", "rule")
    row_files = loading.yaml_files(folders, "ledger", "judgment")
    voices = {folder.root: v for folder in folders if (v := _voice(folder, loading))}
    written = [section for voice in voices.values() for section in voice.sections]
    all_rows = list(loading.entries(row_files, "judgments", "judgment"))
    rules = loading.distinct(loading.entries(rule_files, "rules", "rule"))
    rows = loading.distinct(all_rows)
    sections = loading.distinct(written, taken=rows)
    names = Names(
        {
            "rule": [entry.id for entry in rules],
            "card": [section.id for section in sections],
            "judgment": [entry.id for entry in rows],
            "file": paths,
        },
        claimed_by(rows),
    )
    texts = {voice.source.path: voice.source for voice in voices.values()}
    cards = [
        read_card(section, texts[section.place.span.path], names, lenses, loading.findings)
        for section in sections
    ]
    if not source.has("tiers.yaml"):
        cards = [replace(card, spec=replace(card.spec, lens=lenses[0])) for card in cards]
    judgments = tuple(read_judgments(rows, names, loading.waivers))
    citations = (
        *(cited for entry in rules for cited in rule_citations(entry, names)),
        *(cited for card in cards for cited in card.backstops),
        *(cited for row in judgments for cited in (*row.artifacts, *row.backstops)),
        *(cited for entry in rows for cited in prose_citations(entry, names)),
    )
    return Definitions(
        names,
        read_rules(rules, loading),
        tuple(cards),
        judgments,
        voices[source.root].guide if source.root in voices else "",
        tuple(_prose(voice, names) for voice in voices.values()),
        citations,
        frozenset(stranded_in(row_files) | (claimed_by(all_rows) - claimed_by(rows))),
    )


def _voice(folder: Source, loading: Loading) -> Voice | None:
    text = loading.text(folder, "voice.md", "card")
    if text is None:
        return None
    voice = Voice(text)
    loading.findings += voice.findings
    loading.waivers += read_waivers(text, [section.place.span.line for section in voice.sections])
    if empty := not text.text.strip():
        loading.fault("schema", Span(text.path), "the file is empty", "fill it in, or delete it")
    if empty or not voice.whole:
        loading.unread.add("card")
    return voice


def _prose(voice: Voice, names: Names) -> Prose:
    quoted = [
        voice.source.extent(span)
        for card in voice.sections
        for span in (card.place.head, *(f.place.span for f in card.fields if f.name in EXAMPLES))
    ]
    return read_markdown(voice.source, names, examples=quoted, end=voice.guide_end)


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
