"""The YAML between the dashes at the top of a `SKILL.md`, read as hosts read it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Extent, SourceText, Span, first_line
from ledger.loader.outline import FRONTMATTER_CLOSING, FRONTMATTER_OPENING
from ledger.loader.values import EMPTY, LIST, MAPPING, NUMBER, TEXT, TRUTH, Value, quoted

MAX_CHARACTERS = 65_536

_ONE_LINE = re.compile(r"[\w-]+:[ \t]+([^\s\"'|>].*?)[ \t]*")
_FIXED_SPACE = re.compile(r"^[\w-]+:([\xa0\u202f\u3000])", re.MULTILINE)
_QUOTED = r""""[^"\\\r\n]*"|'[^'\r\n]*'"""
_WORDS = r"(?!(?i:null|true|false)\b)[^\W\d_]"
_FLOW_ITEM = re.compile(rf"{_QUOTED}|{_WORDS}[\w./-]*+(?>(?: [\w./-]++)*)")
#: A key, or an item of a list. Any value is text, a truth value, or texts in brackets.
_SIMPLE_LINE = re.compile(
    rf"(?P<indent> *+)(?P<head>(?P<key>[A-Za-z][\w-]{{0,99}}):|-)"
    rf"(?: ++(?P<value>{_QUOTED}|true|false"
    rf"|\[(?:(?:{_FLOW_ITEM.pattern})(?>(?:, *+(?:{_FLOW_ITEM.pattern}))*))?\]"
    rf"|{_WORDS}(?>(?:[^:#\r\n]|:(?=\S))*)(?<! )))?(?>(?:\r?\n)+)"
)
#: How many levels of values are read. Stopping there keeps aliases from multiplying.
_DEPTH = 2
_KINDS = {"bool": TRUTH, "int": NUMBER, "float": NUMBER, "null": EMPTY, "seq": LIST, "map": MAPPING}


@dataclass(frozen=True)
class Frontmatter:
    """The fields at the top of a file, and what is wrong with their YAML."""

    #: None where the YAML could not be read.
    fields: Mapping[str, Value] | None
    faults: tuple[Finding, ...] = ()


def compose(text: str) -> Any:
    """The root of the YAML's nodes, or None if there are none. Raises `YAMLError`."""
    # Imported here, since most frontmatter is read without it.
    from ruamel.yaml import YAML

    return YAML(typ="safe", pure=True).compose(text)


def read_frontmatter(source: SourceText) -> Frontmatter:
    opening = FRONTMATTER_OPENING.match(source.text)
    if not opening:
        help = "start the file with `---`, a `name`, a `description` and `---`, each on a line"
        return _refused(source.line_span(), "there is no frontmatter", help)
    dashes = source.span(opening.end(1), opening.start(2))
    closing = FRONTMATTER_CLOSING.search(source.text, opening.end())
    if not closing:
        return _refused(dashes, "the frontmatter never ends", "close it with a line of `---`")
    if closing.start() > MAX_CHARACTERS:
        message = f"the frontmatter is over the limit of {MAX_CHARACTERS:,} characters"
        return _refused(dashes, message, "move the text into the body")
    extent = opening.end(), closing.start()
    if fixed := _FIXED_SPACE.search(source.text, *extent):
        message = "YAML needs a plain space here, and this is a no-break or full-width one"
        fault = Finding(source.span(*fixed.span(1)), message, "type it again", " ", safe=True)
        return Frontmatter(None, (fault,))
    parsed = _parse_simple(source, *extent) or _parse(source, *extent)
    if not opening[1] and not opening[2]:
        return parsed
    where = "before" if opening[1] else "after"
    message = f"white space {where} the opening `---` makes some hosts skip this skill"
    fault = Finding(source.span(0, opening.end(2)), message, "delete it", "---", safe=True)
    return replace(parsed, faults=(fault, *parsed.faults))


def _parse_simple(source: SourceText, start: int, end: int) -> Frontmatter | None:
    """The fields if each value is one simple line, as most are: these need no YAML parser."""
    lines, position = [], start
    while position < end:
        line = _SIMPLE_LINE.match(source.text, position)
        if not line or not (line["value"] or "").isprintable():
            return None
        lines.append(line)
        position = line.end()
    if lines and (lines[0]["indent"] or not lines[0]["key"]):
        return None
    fields = _simple_parts(source, lines, Span(source.path), _DEPTH)
    return None if fields is None else Frontmatter(fields)


def _simple_parts(
    source: SourceText, lines: list[re.Match[str]], above: Span, depth: int
) -> dict[str, Value] | None:
    """The entries of the mapping or list on some lines, or None if they need the parser."""
    entries: list[list[re.Match[str]]] = []
    for line in lines:
        if line["indent"] == lines[0]["indent"] and bool(line["key"]) == bool(lines[0]["key"]):
            entries.append([line])
        elif len(line["indent"]) - bool(line["key"]) >= len(lines[0]["indent"]):
            entries[-1].append(line)
        else:
            return None
    parts: dict[str, Value] = {}
    for line, *below in entries:
        name = line["key"] or str(len(parts))
        key = source.span(*line.span("key")) if line["key"] else above
        if name in parts or bool(below) == bool(line["value"]):
            return None
        if not below:
            parts[name] = _simple_value(source, line.span("value"), key, depth > 1)
        elif depth and line["key"] and (inner := _simple_parts(source, below, key, depth - 1)):
            span = source.span(below[0].start("head"), below[-1].end("value"))
            kind = MAPPING if below[0]["key"] else LIST
            parts[name] = Value(kind, span, key, parts=inner if depth > 1 else {})
        else:
            return None
    return parts


def _simple_value(source: SourceText, extent: Extent, key: Span, whole: bool) -> Value:
    span = source.span(*extent)
    if span.text[0] == "[":
        items = _FLOW_ITEM.finditer(source.text, *extent) if whole else ()
        parts = {str(n): _simple_value(source, m.span(), key, False) for n, m in enumerate(items)}
        return Value(LIST, span, key, parts=parts)
    if span.text[0] in "\"'":
        return Value(TEXT, span, key, span.text[1:-1])
    return Value(TRUTH if span.text in ("true", "false") else TEXT, span, key, span.text, True)


def _parse(source: SourceText, start: int, end: int) -> Frontmatter:
    from ruamel.yaml.error import YAMLError

    try:
        root = compose(source.text[start:end])
    except YAMLError as error:
        return Frontmatter(None, (_syntax_fault(source, start, end, error),))
    except RecursionError:
        return _refused(source.line_span(), "the frontmatter is nested too deeply", "flatten it")
    if root is None:
        return Frontmatter({})
    reader = _Reader(source, start)
    value = reader.value(root, source.line_span(), _DEPTH)
    if value.kind != MAPPING:
        help = "write each field as `key: value`, with a space after the colon"
        return _refused(value.span, f"the frontmatter is {value.kind}, not a set of fields", help)
    return Frontmatter(value.parts, tuple(reader.faults))


@dataclass
class _Reader:
    source: SourceText
    start: int
    faults: list[Finding] = field(default_factory=list)

    def value(self, node: Any, key: Span, depth: int) -> Value:
        """A node's value, down to `depth`."""
        span = self._span(node)
        if node.id == "scalar":
            kind = _KINDS.get(str(node.tag).rpartition(":")[2], TEXT)
            # The parser places a value that is left out at whatever comes next.
            return Value(kind, span if span.text else key, key, node.value, plain=not node.style)
        children = node.value if depth else []
        if node.id == "sequence":
            items = {str(n): self.value(item, key, depth - 1) for n, item in enumerate(children)}
            return Value(LIST, span, key, parts=items)
        parts: dict[str, Value] = {}
        for key_node, child in children:
            at = self._span(key_node)
            name = key_node.value if key_node.id == "scalar" else at.text
            if name in parts:
                self.faults.append(Finding(at, f"`{name}` is set twice", "keep one of the two"))
            parts[name] = self.value(child, at, depth - 1)
        return Value(MAPPING, span, key, parts=parts)

    def _span(self, node: Any) -> Span:
        start, end = self.start + node.start_mark.index, self.start + node.end_mark.index
        return self.source.span(start, start + len(self.source.text[start:end].rstrip()))


def _syntax_fault(source: SourceText, start: int, end: int, error: Exception) -> Finding:
    mark = getattr(error, "problem_mark", None)
    problem = getattr(error, "problem", None) or first_line(str(error))
    context = getattr(error, "context_mark", None)
    if context and mark and (start + mark.index >= end or "flow" in getattr(error, "context", "")):
        mark = context
    at = min(start + (mark.index if mark else getattr(error, "position", 0)), end - 1)
    line = source.line_span(source.span(at, at).line)
    offset, after = source.extent(line)
    if value := _ONE_LINE.fullmatch(line.text):
        span = source.span(offset + value.start(1), offset + value.end(1))
        cause = "`: ` in a value without quotes" if ": " in value[1] else problem
        following = source.text[after:end].lstrip("\r\n")
        # With a comment or a second line, it is not clear where the value ends.
        whole = " #" not in value[1] and not following.startswith((" ", "\t"))
        safe = whole and value[1][0] not in "[{&!"
        message = f"YAML cannot read this value: {cause}"
        return Finding(span, message, "put it in quotes", quoted(value[1]) if whole else None, safe)
    span = source.span(at, max(at, after))
    help = "indent with spaces, and put any value that holds `: ` or a quote mark in quotes"
    return Finding(span, f"YAML cannot read this: {problem}", help)


def _refused(span: Span, message: str, help: str) -> Frontmatter:
    return Frontmatter(None, (Finding(span, message, help),))
