"""YAML as a tree of texts, each with its place. What a text means is for a schema to say."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, first_line

MAX_DEPTH = 50
#: How many values the aliases of one file may stand for.
MAX_ALIASED = 100_000

_CONSTANTS = {
    spelling: value
    for word, value in {"": None, "~": None, "null": None, "true": True, "false": False}.items()
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?([0-9]{1,100}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_CORE_TAG = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|null|seq|map)")
_HELP = {
    "mapping values are not allowed": "put a value that holds `: ` in quotes, or mend the indent",
    "unknown escape": "use single quotes, in which a backslash is only a backslash",
    "'\\t'": "indent with spaces, not tabs",
    "cannot start any token": "put the value in quotes",
    "quoted scalar": "close the quotes",
    "flow sequence": "close the `[`, and put items that hold `:`, `?` or brackets in quotes",
    "flow mapping": "close the `{`, and put values that hold `:`, `,` or brackets in quotes",
    "flow node": "close the bracket, or put the value in quotes",
    "while parsing a block": "line up the indent, and put quotes around a whole value or none",
    "simple key": "write `key: value`, with a space after the colon",
}


class BadYaml(Exception):
    """The text does not parse, so nothing in it can be trusted."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding


@dataclass(slots=True)
class Node:
    """A scalar, a sequence or a mapping, between two offsets."""

    #: A scalar's text, a sequence's items, or a mapping's pairs.
    value: str | list[Node] | tuple[tuple[Node, Node], ...]
    start: int
    end: int
    #: A scalar's opening quote, `|` or `>`. Empty if it is plain.
    style: str = ""
    flow: bool = False
    #: How many values it stands for, and how deep they go, once aliases are expanded.
    size: int = 1
    depth: int = 1

    def typed(self) -> Any:
        """A scalar as YAML's core schema reads it."""
        text = self.value
        if self.style or not isinstance(text, str):
            return text
        if text in _CONSTANTS:
            return _CONSTANTS[text]
        number = as_number(text)
        return text if number is None else number

    def texts(self) -> Iterator[str]:
        """Every scalar under this node, but for keys."""
        if isinstance(self.value, str):
            yield self.value
        else:
            for part in self.value:
                yield from (part if isinstance(part, Node) else part[1]).texts()


def as_number(text: str) -> int | float | None:
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FLOAT.fullmatch(text) else None


def compose(source: SourceText) -> Node | None:
    """The one document of a text, or None if there is none. Raises `BadYaml`."""
    composer = _Composer(source)
    try:
        return composer.document()
    except MarkedYAMLError as error:
        raise composer.explain(error) from None
    except ReaderError as error:
        message = f"the control character U+{error.character:04X} cannot stand in YAML"
        raise composer.fault(error.position, message, "delete it") from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        # The scanner lets these through for a bad `%YAML` line or an escape past Unicode.
        raise composer.fault(0, f"this is not YAML: {first_line(str(error))}") from None


class _Composer:
    """A builder of nodes from the parser's events, so that a limit stops it early."""

    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.events = YAML(typ="safe", pure=True).parse(source.text)
        self.anchors: dict[str, Node] = {}
        self.aliased = 0

    def document(self) -> Node | None:
        root = None
        for event in self.events:
            if isinstance(event, events.NodeEvent):
                node = self.node(event, 1)
                if node.value == "" and not node.style:
                    continue
                if root:
                    raise self.fault(node.start, "a second YAML document", "remove the `---`")
                root = node
        return root

    def node(self, event: Any, depth: int) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, events.AliasEvent):
            return self.alias(event.anchor, start, depth)
        self.limit_depth(depth, start)
        if event.tag and not _CORE_TAG.fullmatch(event.tag):
            raise self.fault(start, "YAML reads `!` as a tag", "put the value in quotes")
        if isinstance(event, events.ScalarEvent):
            node = self.scalar(event, start, end)
        else:
            node = self.collection(event, start, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def scalar(self, event: Any, start: int, end: int) -> Node:
        try:
            # An escaped emoji, as JSON writes it, arrives as two halves.
            text = event.value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            raise self.fault(start, "an escape here is only half of a character") from None
        return Node(text, start, end, event.style or "")

    def collection(self, opening: Any, start: int, depth: int) -> Node:
        parts = []
        while not isinstance(event := next(self.events), events.CollectionEndEvent):
            parts.append(self.node(event, depth + 1))
        flow = bool(opening.flow_style)
        end = event.end_mark.index if flow else max(start, *(p.end for p in parts))
        node = Node(parts, start, end, flow=flow, size=1 + sum(part.size for part in parts))
        node.depth += max((part.depth for part in parts), default=0)
        if isinstance(opening, events.MappingStartEvent):
            node.value = self.pairs(parts)
        return node

    def pairs(self, parts: list[Node]) -> tuple[tuple[Node, Node], ...]:
        pairs = []
        merged: list[tuple[Node, Node]] = []
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            if not isinstance(key.value, str):
                message = "YAML reads this as a key that is a list or a mapping"
                raise self.fault(key.start, message, "put the value in quotes")
            if value.value == "" and not value.style:
                value.start = value.end = key.end
            if key.value != "<<" or key.style:
                pairs.append((key, value))
                continue
            for other in value.value if isinstance(value.value, list) else [value]:
                if not isinstance(other.value, tuple):
                    raise self.fault(key.start, "`<<` merges only mappings", "put it in quotes")
                merged += other.value
        taken = {key.value for key, _ in pairs}
        for key, value in merged:
            if key.value not in taken:
                taken.add(key.value)
                pairs.append((key, value))
        return tuple(pairs)

    def alias(self, name: str, start: int, depth: int) -> Node:
        if name not in self.anchors:
            message = f"YAML reads `*{name}` as an alias, and no anchor before it has that name"
            raise self.fault(start, message, "put a value that starts with `*` in quotes")
        node = self.anchors[name]
        self.aliased += node.size
        if self.aliased > MAX_ALIASED:
            message = f"aliases expand to more than the limit of {MAX_ALIASED:,} values"
            raise self.fault(start, message, "write the values out, or use fewer aliases")
        self.limit_depth(depth + node.depth - 1, start)
        return node

    def limit_depth(self, depth: int, start: int) -> None:
        if depth > MAX_DEPTH:
            raise self.fault(start, f"values are nested past the limit of {MAX_DEPTH} levels")

    def explain(self, error: MarkedYAMLError) -> BadYaml:
        cause = " ".join(filter(None, [error.context, error.problem]))
        help = next((help for sign, help in _HELP.items() if sign in cause), None)
        # Where something was left open, the parser gives up far from the mistake.
        left_open = re.search("simple key|a quoted scalar|flow (sequence|mapping)", cause)
        mark = (left_open and error.context_mark) or error.problem_mark or error.context_mark
        return self.fault(mark.index, f"this is not YAML: {cause}", help)

    def fault(self, offset: int, message: str, help: str | None = None) -> BadYaml:
        text = self.source.text
        start = min(offset, len(text))
        token = re.compile(r"\S{0,80}").match(text, start)
        span = self.source.span(start, token.end() if token else start)
        return BadYaml(Finding(span, message, help, id="syntax"))
