"""Opening the files of a source, and keeping account of what went wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import decode
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.voice import RawCard
from ledger.loader.waivers import read_yaml_waivers
from ledger.loader.yaml import YamlEntry, YamlFile, defined_twice, read_yaml
from ledger.model.files import File, Source
from ledger.model.places import Waiver

#: Beyond this, parsing would take minutes.
MAX_YAML_CHARACTERS = 8 * 2**20


Defined = TypeVar("Defined", YamlEntry, RawCard)


@dataclass
class Loading:
    """What has been gathered so far, across the files of one source."""

    findings: list[Finding] = field(default_factory=list)
    waivers: list[Waiver] = field(default_factory=list)
    #: See `Family.unread`.
    unread: set[str] = field(default_factory=set)

    def fault(
        self, check: str, at: Span, message: str, help: str | None = None, meant: str | None = None
    ) -> None:
        help = did_you_mean(meant, help)
        self.findings.append(Finding(at, message, help, meant, id=check))

    def decode(self, file: File) -> SourceText | None:
        try:
            return decode(file.path, file.data)
        except UsageError as error:
            self.fault("unreadable", Span(file.path), error.message, error.help)
            return None

    def text(self, source: Source, name: str, defines: str) -> SourceText | None:
        """The text of an optional file. If it cannot be read, what it `defines` is unread."""
        stem, _, suffix = name.partition(".")
        if name in source.files:
            if text := self.decode(source.files[name]):
                return text
        elif name not in source.faults:
            spellings = {name, f"{stem}.yml" if suffix == "yaml" else name}
            typed = next((n for n in source.files if n.lower() in spellings), None)
            if typed is None:
                return None
            message = f"this file is not read, because its name is not `{name}`"
            self.fault("unreadable", Span(source.path_of(typed)), message, f"rename it to {name}")
        self.unread.add(defines)
        return None

    def yaml_files(self, folders: Iterable[Source], schema: str, defines: str) -> list[YamlFile]:
        """The file of that name in each folder that has a readable one."""
        texts = [text for f in folders if (text := self.text(f, f"{schema}.yaml", defines))]
        files = [file for text in texts if (file := self.parse(text, schema))]
        if len(files) < len(texts):
            self.unread.add(defines)
        return files

    def parse(self, text: SourceText, schema: str) -> YamlFile | None:
        if len(text.text) > MAX_YAML_CHARACTERS:
            message = f"this is over the limit of {MAX_YAML_CHARACTERS // 2**20} MB for YAML"
            self.fault("unreadable", Span(text.path), message, "split it, and use `include`")
            return None
        file = read_yaml(text, schema, optional=schema != "family")
        self.findings += file.findings
        if file.value is None:
            return None
        self.waivers += read_yaml_waivers(text, file.place)
        return file

    def entries(self, files: Iterable[YamlFile], section: str, defines: str) -> Iterator[YamlEntry]:
        for file in files:
            if file.lost(section):
                self.unread.add(defines)
            yield from file.entries(section)

    def distinct(
        self, entries: Iterable[Defined], taken: Iterable[YamlEntry] = ()
    ) -> list[Defined]:
        """The first entry of each id that is not taken. The others are reported."""
        first = {entry.id: entry.place for entry in taken}
        kept = []
        for entry in entries:
            if other := first.get(entry.id):
                self.findings.append(defined_twice(entry.id, entry.place.head, other.head))
            else:
                first[entry.id] = entry.place
                kept.append(entry)
        return kept

    def choose(self, typed: str, at: Span, known: Iterable[str], noun: str) -> str | None:
        """The role, tier or class that a name stands for, after reporting it if it is none."""
        known = list(known)
        if typed in known:
            return typed
        meant = nearest(typed, known)
        help = f"choose from {listed(known[:20])}" if known else None
        if noun not in self.unread:
            self.fault("schema", at, f"there is no {noun} `{typed}`", help, meant)
        return meant
