"""Editing the frontmatter of a `SKILL.md` as YAML. Entries that do not change keep their bytes."""

import re
from collections.abc import Callable, Iterator, Mapping
from io import StringIO

from ruamel.yaml import YAML
from ruamel.yaml.nodes import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

from ledger.engine.base.spans import SourceText
from ledger.loader.frontmatter import compose
from ledger.loader.outline import FRONTMATTER_CLOSING, FRONTMATTER_OPENING
from ledger.model.source_map import Piece

_TEMPLATE_SYNTAX = re.compile(r"\{[{%#]")
# Text that every YAML version, and every host's home-made parser, reads as this very string.
_PLAIN = re.compile(
    r"(?!(?i:y|n|yes|no|on|off|true|false|null)\Z)(?!.*--)[^\W\d_][\w ,.()/;-]*(?<! )"
)
_STRING = "tag:yaml.org,2002:str"


class FrontmatterEditor:
    """The YAML between the dashes. Offsets are those of the whole text."""

    def __init__(self, source: SourceText) -> None:
        """Raises `YAMLError` if it does not parse, and `ValueError` if it is no mapping."""
        text = self._text = source.text
        self._source, self._newline = source, "\n"
        self.start = self._end = self.body_start = 0
        opening = FRONTMATTER_OPENING.match(text)
        if opening and (closing := FRONTMATTER_CLOSING.search(text, opening.end())):
            self._newline, self.start = opening["newline"], opening.end()
            self._end, self.body_start = closing.span()
        root = compose(text[self.start : self._end])
        if root is not None and not isinstance(root, MappingNode):
            raise ValueError("it is not a list of keys and values")
        self._root: MappingNode = root or _mapping([])
        self._changed: set[Node] = set()
        self._added: list[tuple[Node, Node]] = []

    def render(self, render: Callable[[str, int, int], str]) -> None:
        """Pass each string that holds template syntax, with its offsets, through a function."""
        for node in _walk(self._root, set()):
            if isinstance(node, ScalarNode) and _TEMPLATE_SYNTAX.search(node.value):
                self._assign(node, render(node.value, *self._extent(node, node)).strip())

    def unquoted_expressions(self) -> Iterator[tuple[int, int]]:
        """Where YAML has taken a bare `{{ name }}` for a mapping inside a mapping."""
        for node in _walk(self._root, set()):
            if isinstance(node, MappingNode) and node.flow_style:
                start, end = self._extent(node, node)
                if self._text.startswith("{{", start):
                    yield start, end

    def set_name(self, name: str) -> None:
        entries = self._root.value
        index = next((i for i, (key, _) in enumerate(entries) if key.value == "name"), None)
        if index is None:
            self._added.append((_scalar("name"), _scalar(name)))
        elif isinstance(value := entries[index][1], ScalarNode) and value.value != name:
            self._assign(value, name)

    def add(self, keys: Mapping[str, str]) -> None:
        """Add the keys that the author has not set."""
        present = {key.value for key, _ in self._root.value if isinstance(key, ScalarNode)}
        self._added += [(_scalar(k), _scalar(v)) for k, v in keys.items() if k not in present]

    def head(self) -> list[Piece]:
        """Everything above the body."""
        if not self._changed and not self._added:
            return [Piece.copied(self._source, 0, self.body_start)]
        first = [entry for entry in self._added if entry[0].value == "name"]
        last = [entry for entry in self._added if entry not in first]
        if self._can_be_patched():
            yaml = [Piece(self._emit(first)), *self._patched(), Piece(self._emit(last))]
        else:
            yaml = [Piece(self._emit([*first, *self._root.value, *last]))]
        dashes = Piece(f"---{self._newline}")
        return [dashes, *yaml, dashes]

    def _can_be_patched(self) -> bool:
        """Whether entries can be rewritten singly: each starts a line, and none cites another."""
        start_lines = all(key.start_mark.column == 0 for key, _ in self._root.value)
        anchored = any(node.anchor for node in _walk(self._root, set()))
        return start_lines and not anchored and not self._root.flow_style

    def _patched(self) -> Iterator[Piece]:
        position = self.start
        for key, value in self._root.value:
            nodes = [key, *_walk(value, set())]
            if not self._changed.isdisjoint(nodes):
                # A block collection ends only where the next key starts, after any comment.
                written = (n for n in nodes if not isinstance(n, CollectionNode) or n.flow_style)
                start, end = self._extent(key, max(written, key=lambda n: n.end_mark.index))
                entry = self._emit([(key, value)]).rstrip("\r\n")
                key_end = self._extent(key, key)[1]
                if not entry.startswith(self._text[start:key_end]):
                    key_end = start
                yield Piece.copied(self._source, position, key_end)
                position = start + len(self._text[start:end].rstrip())
                value_start = min(self._extent(value, value)[0], position)
                yield Piece(entry[key_end - start :], self._source, value_start, position)
        yield Piece.copied(self._source, position, self._end)

    def _emit(self, entries: list[tuple[Node, Node]]) -> str:
        """Plain block YAML with each value on one line, which is all that some hosts read."""
        if not entries:
            return ""
        root = _mapping(entries)
        for node in _walk(root, set()):
            if isinstance(node, CollectionNode):
                node.flow_style = False
            elif isinstance(node, ScalarNode) and (node.style or "---" in node.value):
                node.style = _style(node.value)
        yaml, stream = YAML(typ="safe", pure=True), StringIO()
        yaml.width = 2**30
        yaml.indent(mapping=2, sequence=4, offset=2)
        yaml.serialize(root, stream)
        # The reference validator ends the frontmatter at any three dashes, even inside quotes.
        return stream.getvalue().replace("---", r"-\u002D-").replace("\n", self._newline)

    def _assign(self, node: ScalarNode, text: str) -> None:
        node.value, node.tag, node.style = text, _STRING, _style(text)
        self._changed.add(node)

    def _extent(self, first: Node, last: Node) -> tuple[int, int]:
        return self.start + first.start_mark.index, self.start + last.end_mark.index


def _walk(node: Node, seen: set[Node]) -> Iterator[Node]:
    """Each node once, however many aliases lead to it."""
    if node in seen:
        return
    seen.add(node)
    yield node
    if isinstance(node, SequenceNode):
        for item in node.value:
            yield from _walk(item, seen)
    elif isinstance(node, MappingNode):
        for key, value in node.value:
            yield from _walk(key, seen)
            yield from _walk(value, seen)


def _style(text: str) -> str | None:
    return None if _PLAIN.fullmatch(text) else '"'


def _scalar(text: str) -> ScalarNode:
    return ScalarNode(_STRING, text, style=_style(text))


def _mapping(entries: list[tuple[Node, Node]]) -> MappingNode:
    return MappingNode("tag:yaml.org,2002:map", entries, flow_style=False)
