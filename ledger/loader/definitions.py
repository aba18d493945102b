"""Rules, cards and rows, from a source and the folders that it includes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ledger.engine.base.spans import Span
from ledger.loader.cards import read_card
from ledger.loader.judgments import claimed_by, prose_citations, read_judgments, stranded_in
from ledger.loader.names import Names
from ledger.loader.prose import read_markdown
from ledger.loader.rules import read_rules, rule_citations
from ledger.loader.sheets import Loading
from ledger.loader.voice import EXAMPLES, Voice
from ledger.loader.waivers import read_waivers
from ledger.model.family import Card, Judgment, Rule
from ledger.model.places import Citation
from ledger.model.prose import Prose
from ledger.model.source import Source


@dataclass(frozen=True)
class Definitions:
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
    quoted = [voice.source.extent(span) for span in _not_prose(voice)]
    return read_markdown(voice.source, names, examples=quoted, end=voice.guide_end)


def _not_prose(voice: Voice) -> Iterator[Span]:
    for section in voice.sections:
        yield section.place.head
        yield from (f.place.span for f in section.fields if f.name in EXAMPLES)
