"""Reading YAML by a schema: typed values, their places, and every fault once."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Extent, KeyPath, SourceText, Span
from ledger.loader.nodes import BadYaml, Node, as_number, compose
from ledger.loader.schema import Schema, fold_keyword, load_schema
from ledger.model.places import Place

_Pairs = tuple[tuple[Node, Node], ...]

_REFUSED: Any = object()
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LIST_ITEM = re.compile(r"(?:\{[^{}]*\}|[^\s,，、])(?:\s*(?:\{[^{}]*\}|[^\s,，、]))*")
_TYPE_NAMES = {
    "object": "a mapping of keys to values",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
}


@dataclass(frozen=True)
class YamlEntry:
    """One rule, row, tier or role, with as much of it as the schema accepted."""

    id: str
    value: Mapping[str, Any]
    place: Place
    sound: bool
    source: SourceText


@dataclass
class YamlFile:
    """A YAML file, as far as its schema accepts it.

    A typo with one likely meaning is reported and read as meant, so that it gives one finding.
    """

    source: SourceText
    #: Without the parts that were refused. None if the whole was.
    value: Any
    place: Place
    findings: list[Finding] = field(default_factory=list)
    #: The path of each part that has a fault, or holds one that has.
    faulty: set[KeyPath] = field(default_factory=set)
    refused: list[Node] = field(default_factory=list)
    #: The findings about unknown keys, under the path of their mapping.
    unknown_keys: dict[KeyPath, list[Finding]] = field(default_factory=dict)

    def lost(self, section: str) -> bool:
        """Whether a fault took the whole of a top-level key with it."""
        if section in self.value:
            return False
        strays = any(not f.replacement for f in self.unknown_keys.get((), ()))
        misnamed = strays and any(isinstance(node.value, tuple) for node in self.refused)
        emptied = bool(self.findings) and not self.value.keys() - {"format"}
        return section in self.place.parts or misnamed or emptied

    def entries(self, section: str) -> Iterator[YamlEntry]:
        for id, place in self.place.at(section).parts.items() if section in self.value else ():
            sound = (section, id) not in self.faulty
            yield YamlEntry(str(id), self.value[section].get(id, {}), place, sound, self.source)


def load_yaml(
    source: SourceText, schema_name: str | None
) -> tuple[Any, Place | None, list[Finding]]:
    """A file's value, which is None unless it has no fault at all."""
    file = read_yaml(source, schema_name)
    if file.findings:
        return None, None, file.findings
    return file.value, file.place, []


def read_yaml(source: SourceText, schema_name: str | None, *, optional: bool = False) -> YamlFile:
    """A file's value, places and faults. With `optional`, a file of comments alone has no keys."""
    file = YamlFile(source, None, Place(source.line_span()))
    try:
        root = compose(source)
    except BadYaml as error:
        file.findings.append(error.finding)
        return file
    if root:
        value, file.place = _Reader(file).read(root, load_schema(schema_name), (), None)
        file.value = None if value is _REFUSED else value
    elif optional and source.text.strip():
        file.value = {}
    elif schema_name:
        keys = load_schema(schema_name).required
        help = f"it needs {listed(keys)}" if keys else "fill it in, or delete it"
        file.findings.append(Finding(file.place.span, "the file is empty", help, id="schema"))
    return file


def defined_twice(name: str, at: Span, first: Span) -> Finding:
    message, help = f"`{name}` is defined twice", "rename or delete one of them"
    related = (Related(first, "first defined here"),)
    return Finding(at, message, help, related=related, id="duplicate-id")


@dataclass
class _Reader:
    file: YamlFile

    def read(
        self, node: Node, schema: Schema, path: KeyPath, key: Span | None
    ) -> tuple[Any, Place]:
        written = node
        node = self.widen(node, schema)
        parts: dict[str | int, Place] = {}
        place = Place(self.span(written) or key or self.file.source.line_span(), key, parts)
        faults = len(self.file.findings)
        if isinstance(node.value, str):
            value = self.scalar(node, schema, path, place.span)
        elif isinstance(node.value, list) and (not schema.types or "array" in schema.types):
            value = self.sequence(node.value, schema.item, path, parts)
        elif isinstance(node.value, tuple) and (not schema.types or "object" in schema.types):
            value = self.mapping(node.value, schema, path, place, parts)
        else:
            value = self.wrong_type(node, schema, path, place.span)
        if len(self.file.findings) == faults and (complaint := schema.complaint(value)):
            span = place.span if isinstance(node.value, str) else key or place.span
            self.fault(path, Finding(span, f"{_name(path)} {complaint}", schema.description))
            value = _REFUSED
        if value is _REFUSED:
            self.file.refused.append(written)
        return value, place

    def widen(self, node: Node, schema: Schema) -> Node:
        """A scalar as the list or mapping that it is short for.

        Where a schema names `string` before `array`, the text is one item, spaces and all.
        """
        types = schema.types
        if not isinstance(node.value, str) or not types:
            return node
        if node.typed() is None and "null" not in types:
            if "array" in types or types == ("object",):
                return replace(node, value=[] if "array" in types else ())
        elif types == ("string", "array"):
            return replace(node, value=[node])
        elif "array" in types and ("string" in types or schema.item.choices):
            return replace(node, value=self.split(node, node.value))
        return node

    def split(self, node: Node, text: str) -> list[Node]:
        names = _LIST_ITEM.findall(text)
        typed = _LIST_ITEM.finditer(self.file.source.text, *self.extent(node))
        extents = [match.span() for match in typed]
        if len(extents) != len(names):
            extents = [self.extent(node)] * len(names)
        return [Node(name, *extent) for name, extent in zip(names, extents, strict=True)]

    def scalar(self, node: Node, schema: Schema, path: KeyPath, span: Span) -> Any:
        text, types = str(node.value), schema.types
        if not types:
            # `1.10` and `010` would print as something else.
            value = node.typed()
            return text if type(value) in (int, float) and str(value) != text else value
        if "null" in types and node.typed() is None:
            return None
        if "string" in types:
            return self.keyword(text, schema, path, span) if schema.choices else text
        if "boolean" in types and text.lower() in _BOOLEANS:
            return _BOOLEANS[text.lower()]
        number = as_number(text)
        if number is not None and "number" in types:
            return number
        if number is not None and "integer" in types and number == int(number):
            return int(number)
        return self.wrong_type(node, schema, path, span)

    def keyword(self, text: str, schema: Schema, path: KeyPath, span: Span) -> str:
        meant = _choice(text, schema)
        if meant and fold_keyword(meant) != fold_keyword(text):
            message = f"{_name(path)} cannot be `{text}`"
            self.fault(path, Finding(span, message, did_you_mean(meant), meant))
        return meant or text

    def sequence(
        self, nodes: list[Node], schema: Schema, path: KeyPath, parts: dict[str | int, Place]
    ) -> list[Any]:
        values: list[Any] = []
        for index, node in enumerate(nodes):
            value, place = self.read(node, schema, (*path, index), None)
            if value is not _REFUSED:
                parts[len(values)] = place
                values.append(value)
        return values

    def mapping(
        self,
        pairs: _Pairs,
        schema: Schema,
        path: KeyPath,
        place: Place,
        parts: dict[str | int, Place],
    ) -> dict[str, Any]:
        schema, decided = _narrow(schema, pairs)
        written = {str(key.value) for key, _ in pairs}
        values = {}
        for key, node in pairs:
            name, span = str(key.value), self.span(key) or place.span
            if (schema.closed or not decided) and name not in schema.keys:
                # Where the kind is in doubt, a key that some kind takes may well be right.
                tolerated = not decided and name in schema.possible_keys
                meant = None if tolerated else _meant_key(name, node, schema, written)
                if not tolerated:
                    self.unknown_key(name, meant, span, schema, path)
                if meant is None:
                    self.file.refused.append(node)
                    continue
                name = meant
                written.add(name)
            name = self.entry_name(name, span, schema.name, path)
            if name in parts:
                check = "duplicate-id" if len(path) == 1 and name not in schema.keys else "syntax"
                self.fault(path, defined_twice(name, span, parts[name].head), check)
                self.file.refused.append(node)
                continue
            value, parts[name] = self.read(node, schema.value(name), (*path, name), span)
            if value is not _REFUSED:
                values[name] = value
        if missing := [key for key in schema.required if key not in written]:
            span = place.key or (self.span(pairs[0][0]) if pairs else None) or place.span
            help = schema.value(missing[0]).description if len(missing) == 1 else None
            message = f"{_name(path)} lacks {listed(missing)}"
            self.fault(path, Finding(span, message, help and f"add `{missing[0]}`. {help}"))
        return values

    def unknown_key(
        self, name: str, meant: str | None, span: Span, schema: Schema, path: KeyPath
    ) -> None:
        near = meant or nearest(name, schema.keys)
        help = did_you_mean(near, f"the keys here are {listed(schema.keys)}")
        self.fault(path, Finding(span, f"unknown key `{name}`", help, near))
        self.file.unknown_keys.setdefault(path, []).append(self.file.findings[-1])

    def entry_name(self, name: str, span: Span, schema: Schema, path: KeyPath) -> str:
        """The name that was meant: `no-hype` for `No_Hype`, and `J-05` for `j05`."""
        if not (complaint := schema.complaint(name)):
            return name
        kebab = "-".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()
        spellings = kebab, re.sub(r"(?<=[a-z])(?=[0-9]+$)", "-", kebab).upper()
        meant = next((s for s in spellings if s and not schema.complaint(s)), None)
        help = did_you_mean(meant)
        self.fault(path, Finding(span, f"the name `{name}` {complaint}", help, meant))
        return meant or name

    def wrong_type(self, node: Node, schema: Schema, path: KeyPath, span: Span) -> Any:
        wanted = " or ".join(_TYPE_NAMES[name] for name in schema.types)
        help = schema.description
        if isinstance(node.value, str):
            found = f"`{node.value[:40]}`" if node.value else "empty"
            if "array" in schema.types:
                help = "put the items in brackets, or each on a line after `- `"
        else:
            found = "a list" if isinstance(node.value, list) else "a mapping"
            if "string" in schema.types and "array" not in schema.types:
                help = "put text that holds `: `, or starts with a bracket, in quotes"
        self.fault(path, Finding(span, f"{_name(path)} must be {wanted}, not {found}", help))
        return _REFUSED

    def fault(self, path: KeyPath, finding: Finding, check: str = "schema") -> None:
        self.file.findings.append(replace(finding, id=check))
        self.file.faulty.update(path[:length] for length in range(len(path) + 1))

    def extent(self, node: Node) -> Extent:
        """The offsets of a value inside any quotes, so that a replacement keeps them."""
        quoted = node.style in ("'", '"') and self.file.source.text[node.start] == node.style
        return (node.start + 1, node.end - 1) if quoted and node.value else (node.start, node.end)

    def span(self, node: Node) -> Span | None:
        """Where a value stands, or None if it was left out."""
        return self.file.source.span(*self.extent(node)) if node.end > node.start else None


def _narrow(schema: Schema, pairs: _Pairs) -> tuple[Schema, bool]:
    """The branch that a mapping takes, and whether it could be told."""
    if not schema.deciding_keys:
        return schema, True
    nodes = {str(key.value): node for key, node in pairs}
    for name in [name for name in nodes if name not in schema.possible_keys]:
        if meant := _meant_key(name, nodes[name], schema, set(nodes)):
            nodes[meant] = nodes[name]
    decided = {}
    for key in schema.deciding_keys:
        if key in nodes:
            expected, node = schema.value(key), nodes[key]
            decided[key] = _choice(str(node.value), expected) if expected.choices else node.typed()
        if key in schema.required and decided.get(key) is None:
            return schema, False
    return schema.branch(decided), True


def _choice(text: str, schema: Schema) -> str | None:
    choices = {fold_keyword(c): c for c in reversed(schema.choices) if isinstance(c, str)}
    folded = fold_keyword(text)
    if folded in choices:
        return choices[folded]
    # Between `D->L` and `L->D`, or `P0` and `P1`, a guess would be a coin toss.
    close = get_close_matches(folded, choices, n=2, cutoff=0.7)
    return choices[close[0]] if len(close) == 1 or (close and len(folded) > 4) else None


def _meant_key(name: str, node: Node, schema: Schema, written: set[str]) -> str | None:
    """The absent key that was probably meant. One that is required needs less of a likeness."""
    absent = [key for key in schema.keys if key not in written]
    needed = [key for key in schema.required if key not in written]
    shuffled = [key for key in absent if sorted(key) == sorted(name.lower())]
    alike = [nearest(name, absent), *get_close_matches(name, needed, cutoff=0.5)]
    # A list under a strange name, where a list is missing, is that list.
    sort = {list: "array", tuple: "object"}.get(type(node.value))
    same_sort = [key for key in needed if sort in schema.value(key).types]
    return next(filter(None, [*shuffled, *alike, *same_sort]), None)


def _name(path: KeyPath) -> str:
    if not path:
        return "the file"
    return f"`{path[-1]}`" if isinstance(path[-1], str) else f"an item of {_name(path[:-1])}"
