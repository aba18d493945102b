"""The title and description in YAML or TOML front matter, found without a parser for either."""

import re

from .leaves import Leaf, Syntax

_OPENING = re.compile(r"\s*(?<![ \t])(---|\+\+\+)[ \t]*\n")
_CLOSING = {
    "---": re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE),
    "+++": re.compile(r"^\+\+\+[ \t]*$", re.MULTILINE),
}
_KEY = (
    r"""(?:(?:[\w$@./-]+(?:[ :][\w-]+){0,2}|"[^"\n]*"|'[^'\n]*')[ \t]*(?::(?!//)|=)|\[[\w.\[]+])"""
)
_FIRST_KEY = re.compile(rf"(?:[ \t]*(?:#.*)?\n)*([ \t]*){_KEY}")
_PARAGRAPH = re.compile(rf"\n[ \t]*\n(?!{_KEY})\w")
_PROSE_KEY = r"""^{indent}["']?(?:title|description)["']?[ \t]*[:=]"""
_TOML_TABLE = re.compile(r"^\[", re.MULTILINE)
_NODE_PROPERTIES = re.compile(r"(?:\s+|#.*|&\w+(?=\s)|!!\w+(?=\s))*")
_BLOCK_HEADER = re.compile(r"[|>][-+\d]*[ \t]*(?:#.*)?\n")
_COMMENT = re.compile(r"\s#")
_QUOTED: dict[str, list[tuple[re.Pattern[str], Syntax]]] = {
    "---": [
        (re.compile(r'"([^"\\]*(?:\\[\s\S][^"\\]*)*)"(?=[ \t]*(?:#|\n|\Z))'), "double-quoted"),
        (re.compile(r"'([^']*(?:''[^']*)*)'(?=[ \t]*(?:#|\n|\Z))"), "single-quoted"),
    ],
    "+++": [
        (re.compile(r'"""([\s\S]*?)"""'), "double-quoted"),
        (re.compile(r"'''([\s\S]*?)'''"), "value"),
        (re.compile(r'"([^"\\\n]*(?:\\.[^"\\\n]*)*)"'), "double-quoted"),
        (re.compile(r"'(.*?)'"), "value"),
    ],
}


def read_frontmatter(text: str) -> tuple[list[Leaf], int]:
    """The values that are prose, and the offset at which the body starts."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING[opening[1]].search(text, opening.end())
    if not opening or not closing:
        return [], 0
    fence, start, end = opening[1], opening.end(), closing.start()
    first_key = _FIRST_KEY.match(text, start, end)
    # Prose between two rules is not front matter, and must not be passed over as if it were.
    if not first_key or (fence == "---" and _PARAGRAPH.search(text, start, end)):
        return [], 0 if text[start:end].strip() else closing.end()
    if fence == "+++" and (table := _TOML_TABLE.search(text, start, end)):
        end = table.start()
    indent = first_key[1]
    keys = re.compile(_PROSE_KEY.format(indent=indent), re.MULTILINE | re.IGNORECASE)
    next_key = re.compile(rf"\n{indent}\S")
    leaves, position = [], start
    while key := keys.search(text, position, end):
        following = next_key.search(text, key.end(), end)
        leaf = _value(text, fence, key.end(), following.start() + 1 if following else end, end)
        leaves.append(leaf)
        position = leaf.start + len(leaf.text)
    return leaves, closing.end()


def _value(text: str, fence: str, start: int, next_key: int, end: int) -> Leaf:
    if properties := _NODE_PROPERTIES.match(text, start, next_key):
        start = properties.end()
    for pattern, syntax in _QUOTED[fence]:
        if start < next_key and (quoted := pattern.match(text, start, end)):
            return Leaf("meta", quoted.start(1), quoted[1], syntax)
    if header := _BLOCK_HEADER.match(text, start, next_key):
        return Leaf("meta", header.end(), text[header.end() : next_key], "value")
    comment = _COMMENT.search(text, start, next_key)
    return Leaf("meta", start, text[start : comment.start() if comment else next_key], "value")
