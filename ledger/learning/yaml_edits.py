"""Adding to a YAML file. Only insertions and single values change, so comments and layout stay."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ledger.engine.base.spans import LINE_BREAK, SourceText
from ledger.loader.nodes import Node, compose

Tree = Mapping[str, Any]

#: Text that YAML reads as itself, in brackets or out of them.
_PLAIN = re.compile(r"[^\W\d_](?:[\w .'’()/-]*[\w.)])?")
_CONSTANTS = ("null", "true", "false", "yes", "no", "on", "off")
#: Lists of ids, which an author may write as one text with commas.
_ID_LISTS = ("artifact", "backstop", "roles")
_ENDS_IN_A_BLANK_LINE = re.compile(r"\n[ \t]*\r?\n(?:[ \t]*#.*\n)*[ \t]*\Z")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def merged(one: Any, other: Any) -> Any:
    """Two additions as one: mappings by key, lists end to end, and of two values the second."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return {**one, **{key: merged(one.get(key), value) for key, value in other.items()}}
    if isinstance(one, list) and isinstance(other, list):
        return [*one, *(item for item in other if item not in one)]
    return other


def with_added(source: SourceText, addition: Tree) -> str:
    """The file's text, with the addition merged into it as `merged` would."""
    root = compose(source)
    if root:
        return spliced(source.text, [*_Editor(source, root).merge(root, addition)])
    return spliced(source.text, [lines_after(source.text, len(source.text), _block(addition, 2))])


def spliced(text: str, splices: Sequence[Splice]) -> str:
    """The text after the splices. Those at one place go in in their order."""
    parts, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice.start):
        parts += [text[done:start], new]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def lines_after(text: str, offset: int, lines: Sequence[str], indent: int = 0) -> Splice:
    """New lines below the one that holds an offset, with the file's own line ending."""
    ending = first[0] if (first := LINE_BREAK.search(text)) else "\n"
    body = ending.join(line and " " * indent + line for line in lines)
    if not text:
        return Splice(0, 0, body + ending)
    # A block scalar ends after its line breaks, and those that it keeps are part of it.
    if text[offset - 1] in "\r\n":
        return Splice(offset, offset, body + ending)
    if following := LINE_BREAK.search(text, offset):
        return Splice(following.end(), following.end(), body + ending)
    return Splice(len(text), len(text), ending + body)


class _Editor:
    def __init__(self, source: SourceText, root: Node) -> None:
        self._source, self._text = source, source.text
        self._step = self._step_of(root)

    def merge(self, node: Node, addition: Any, key: str = "") -> Iterator[Splice]:
        if isinstance(node.value, str):
            yield self._replace(node, addition, key)
        elif isinstance(node.value, list):
            yield self._extend(node, node.value, addition)
        else:
            # What `<<` brings in stands elsewhere, and a key of the node's own overrides it.
            own = [(k, v) for k, v in node.value if node.start <= k.start < node.end]
            values = {name.value: value for name, value in own}
            for name in addition:
                if name in values:
                    yield from self.merge(values[name], addition[name], name)
            if new := {name: value for name, value in addition.items() if name not in values}:
                yield self._add_keys(node, own, new)

    def _replace(self, node: Node, addition: Any, key: str) -> Splice:
        old = str(node.value)
        if isinstance(addition, list) and node.typed() is not None:
            items = [part.strip() for part in old.split(",")] if key in _ID_LISTS else [old]
            addition = merged(items, addition)
        written = self._text[node.start : node.end]
        if not written:
            colon = self._text.index(":", node.start) + 1
            return Splice(colon, colon, f" {_flow(addition)}")
        return Splice(node.start, node.start + len(written.rstrip()), _flow(addition))

    def _extend(self, node: Node, items: Sequence[Node], addition: Sequence[Any]) -> Splice:
        present = [item.value for item in items]
        new = [item for item in addition if item not in present]
        if not new:
            return Splice(node.start, node.start, "")
        if node.flow:
            return self._in_brackets(node, items, _flow(new))
        dash = re.compile(r"-(?!\S)").search(self._text, node.start)
        indent = self._column(dash.start() if dash else node.start)
        end = max(node.end, dash.end() if dash else 0)
        return lines_after(self._text, end, _items(new, self._step), indent)

    def _add_keys(self, node: Node, pairs: Sequence[tuple[Node, Node]], new: Tree) -> Splice:
        if node.flow:
            return self._in_brackets(node, [value for _, value in pairs], _flow(new))
        last = pairs[-1][0].start if pairs else node.start
        is_spaced = len(pairs) > 1 and _ENDS_IN_A_BLANK_LINE.search(
            self._text, max(0, pairs[-2][1].end - 2), last
        )
        lines: list[str] = []
        for name, value in new.items():
            if is_spaced:
                lines.append("")
            lines += _block({name: value}, self._step)
        return lines_after(self._text, node.end, lines, self._column(last))

    def _in_brackets(self, node: Node, values: Sequence[Node], new: str) -> Splice:
        """More for a list or a mapping in brackets. An alias has no place here to follow."""
        if ends := [value.end for value in values if node.start < value.start < node.end]:
            return Splice(max(ends), max(ends), f", {new[1:-1]}")
        inside = self._text.index(new[0], node.start) + 1
        return Splice(inside, inside, f"{new[1:-1]}, " if values else new[1:-1])

    def _column(self, offset: int) -> int:
        return self._source.span(offset, offset).column - 1

    def _step_of(self, root: Node) -> int:
        """By how much the author indents."""
        for key, value in root.value if isinstance(root.value, tuple) else ():
            if isinstance(value.value, tuple) and not value.flow:
                return max(2, self._column(value.value[0][0].start) - self._column(key.start))
        return 2


def _block(mapping: Tree, step: int) -> list[str]:
    lines = []
    for key, value in mapping.items():
        if isinstance(value, Mapping):
            below = _block(value, step)
        elif isinstance(value, list) and key not in _ID_LISTS:
            below = _items(value, step)
        else:
            lines.append(f"{_flow(key)}: {_flow(value)}")
            continue
        lines += [f"{_flow(key)}:", *(" " * step + line for line in below)]
    return lines


def _items(items: Sequence[Any], step: int) -> list[str]:
    lines = []
    for item in items:
        first, *rest = _block(item, step) if isinstance(item, Mapping) else [_flow(item)]
        lines += [f"- {first}", *(f"  {line}" for line in rest)]
    return lines


def _flow(value: Any) -> str:
    """A value on one line. A text is quoted unless nothing in it means anything to YAML."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if _PLAIN.fullmatch(value) and value.lower() not in _CONSTANTS:
        return str(value)
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
