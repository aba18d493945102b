"""One of Vale's rule files, read as loosely as Vale reads it."""

from dataclasses import dataclass

from ledger.engine.base.spans import SourceText
from ledger.loader.nodes import BadYaml, Node, as_number, compose

_TRUE = ("true", "yes", "on", "y", "t", "1")


class Unconvertible(Exception):
    """Why a rule cannot be converted."""


@dataclass(frozen=True)
class Remark:
    #: As Vale names the rule or the setting: `Google.AMPM`.
    name: str
    reason: str


class Definition:
    """A rule's keys, in any case. A scalar is the text as typed, and one will do for a list."""

    def __init__(self, source: SourceText) -> None:
        try:
            root = compose(source)
        except BadYaml as error:
            raise Unconvertible(f"line {error.finding.span.line}: {error}") from None
        if root is None or not isinstance(root.value, tuple):
            raise Unconvertible("it is not a mapping of keys to values")
        self._nodes = {_text(key, "a key").lower(): value for key, value in root.value}
        #: How the converted rule differs from this one.
        self.caveats: list[str] = []

    def text(self, key: str) -> str:
        return _text(self._nodes[key], f"`{key}`") if key in self._nodes else ""

    def required(self, key: str) -> str:
        if not self.text(key).strip():
            raise Unconvertible(f"it has no `{key}`")
        return self.text(key)

    def flag(self, key: str, *, default: bool = False) -> bool:
        return self.text(key).lower() in _TRUE if key in self._nodes else default

    def number(self, key: str) -> float:
        number = as_number(self.text(key) or "0")
        if number is None:
            raise Unconvertible(f"`{key}` is not a number")
        return number

    def texts(self, key: str) -> list[str]:
        return [text for item in self._items(key) if (text := _text(item, f"an item of `{key}`"))]

    def pairs(self, key: str) -> dict[str, str]:
        """A mapping, which Vale also takes as a list of mappings."""
        pairs = {
            _text(left, f"a key of `{key}`"): _text(right, f"a value of `{key}`")
            for part in self._items(key)
            if isinstance(part.value, tuple)
            for left, right in part.value
        }
        if not pairs:
            raise Unconvertible(f"it has no pairs under `{key}`")
        return pairs

    def _items(self, key: str) -> list[Node]:
        node = self._nodes.get(key)
        return [] if node is None else node.value if isinstance(node.value, list) else [node]


def _text(node: Node, what: str) -> str:
    if not isinstance(node.value, str):
        raise Unconvertible(f"{what} is not text")
    return node.value
