"""Opening the files of a source, and keeping account of what went wrong."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import decode
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.waivers import read_yaml_waivers
from ledger.loader.yaml import Reading, read_yaml
from ledger.model.files import File
from ledger.model.places import Place
from ledger.model.prose import Waiver
from ledger.model.source import Source

#: Beyond this, parsing would take minutes.
MAX_YAML_CHARACTERS = 8 * 2**20


@dataclass(frozen=True)
class Entry:
    """One rule, row, tier or role, with as much of it as the schema accepted."""

    id: str
    value: Mapping[str, Any]
    place: Place
    sound: bool
    source: SourceText


@dataclass(frozen=True)
class Sheet:
    """A YAML file of the source."""

    source: SourceText
    reading: Reading

    @property
    def value(self) -> Mapping[str, Any]:
        return self.reading.value or {}

    def lost(self, section: str) -> bool:
        """Whether a fault took the whole of a section with it."""
        if section in self.value:
            return False
        strays = any(not f.replacement for f in self.reading.unknown_keys.get((), ()))
        misnamed = strays and any(isinstance(node.value, tuple) for node in self.reading.refused)
        emptied = bool(self.reading.findings) and not self.value.keys() - {"format"}
        return section in self.reading.place.parts or misnamed or emptied

    def entries(self, section: str) -> Iterator[Entry]:
        places = self.reading.place.parts.get(section)
        for id, place in places.parts.items() if places and section in self.value else ():
            sound = (section, id) not in self.reading.faulty
            yield Entry(str(id), self.value[section].get(id, {}), place, sound, self.source)


class _Defined(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def place(self) -> Place: ...


Defined = TypeVar("Defined", bound=_Defined)


@dataclass
class Loading:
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
        """A file that may be absent. If it is there and cannot be read, its kind is unread."""
        stem, _, suffix = name.partition(".")
        if name in source.files:
            if text := self.decode(source.files[name]):
                return text
        elif name not in source.faults:
            slips = {name, f"{stem}.yml" if suffix == "yaml" else name}
            typed = next((n for n in source.files if n.lower() in slips), None)
            if typed is None:
                return None
            message = f"this file is not read, because its name is not `{name}`"
            self.fault("unreadable", Span(source.path_of(typed)), message, f"rename it to {name}")
        self.unread.add(defines)
        return None

    def sheet(self, source: Source, schema: str, defines: str) -> Sheet | None:
        text = self.text(source, f"{schema}.yaml", defines)
        sheet = self.parse(text, schema) if text else None
        if text and not sheet:
            self.unread.add(defines)
        return sheet

    def parse(self, text: SourceText, schema: str) -> Sheet | None:
        if len(text.text) > MAX_YAML_CHARACTERS:
            message = f"this is over the limit of {MAX_YAML_CHARACTERS // 2**20} MB for YAML"
            self.fault("unreadable", Span(text.path), message, "split it, and use `include`")
            return None
        reading = read_yaml(text, schema, optional=schema != "family")
        self.findings += reading.findings
        if reading.value is None:
            return None
        self.waivers += read_yaml_waivers(text, reading.place)
        return Sheet(text, reading)

    def entries(self, sheets: Iterable[Sheet], section: str, defines: str) -> Iterator[Entry]:
        for sheet in sheets:
            if sheet.lost(section):
                self.unread.add(defines)
            yield from sheet.entries(section)

    def distinct(self, entries: Iterable[Defined], taken: Iterable[_Defined] = ()) -> list[Defined]:
        """The first of each id."""
        first = {entry.id: entry.place for entry in taken}
        kept = []
        for entry in entries:
            if other := first.get(entry.id):
                finding = Finding(
                    entry.place.key or entry.place.span,
                    f"`{entry.id}` is defined twice",
                    "rename or delete one of them",
                    related=(Related(other.key or other.span, "also defined here"),),
                    id="duplicate-id",
                )
                self.findings.append(finding)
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
