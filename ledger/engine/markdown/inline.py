"""The markup inside a leaf, as the edits that leave what a reader sees.

markdown-it's inline tokens have no positions, so this is one pass of our own over the same
grammar. The tests hold it to markdown-it's result.
"""

import re
import sys
from collections.abc import Callable
from html import unescape
from html.entities import html5

from . import addresses, inline_html, templates
from .characters import OPAQUE, WRAP
from .emphasis import delimiter, pair
from .leaves import Contents, Found, Leaf, Syntax
from .scan import Alternative, Bracket, Scan

_ADDRESS = r"://|www\.|@"
_MARKDOWN = _ADDRESS + r"|``*|\*\**|__*|~~~*|!\[|\[|]|<|&|\\|\{|\$"
_VALUE = _ADDRESS + r"|``*|&|\{"
#: Each alternative begins with a literal, which lets `re` skip ordinary text quickly.
MARKUP: dict[Syntax, re.Pattern[str]] = {
    "markdown": re.compile(_MARKDOWN),
    "mdx": re.compile(_MARKDOWN),
    "html": re.compile(_ADDRESS + r"|<|&|\\|\{|\$\$"),
    "plain": re.compile(_ADDRESS),
    "value": re.compile(_VALUE),
    "single-quoted": re.compile(_VALUE + "|''"),
    "double-quoted": re.compile(_VALUE + r"|\\"),
}
_BACKTICKS = re.compile("``*")
_ENTITY = re.compile(r"&(#\d{1,7};|#[Xx][\dA-Fa-f]{1,6};|\w{2,31};)", re.ASCII)
_ESCAPE = re.compile(r"\\(?:([!-/:-@\[-`{-~])| ?\n)")
_STRING_ESCAPE = re.compile(r"\\(?:x([\dA-Fa-f]{2})|u([\dA-Fa-f]{4})|U([\dA-Fa-f]{8})| ?\n\s*|.)")
_SURROGATES = range(0xD800, 0xE000)
_FOOTNOTE = re.compile(r"\[\^[^\s\[\]]+](?!\()")
_WIKI_IMAGE = re.compile(r"!\[\[([^\[\]|\n]+)(?:\|[^\[\]\n]*)?]](?![(\[])")
_WIKI_LINK = re.compile(r"\[\[(?!\s)([^\[\]|\n]+)(?:\|([^\[\]\n]*))?]](?![(\[])")
#: The key of `[@key, p. 3]`, unless that is the text of a link.
_CITATION = re.compile(r"(?<=[\[ ;-])@\w+(?:[:./-]\w+)*(?=[^\[\]]{0,200}](?![(\[]))")


def scan_leaf(leaf: Leaf, contents: Contents) -> Scan:
    """A finished scan, whose edits are in order."""
    scan = Scan(leaf, contents)
    search, text, position = MARKUP[leaf.syntax].search, leaf.text, 0
    while match := search(text, position):
        start, end = match.span()
        position = _READERS[text[start]](scan, start, end) or end
    if scan.delimiters:
        scan.edits += pair(scan.delimiters)
    scan.edits.sort()
    for start, end in scan.alt_attributes:
        inner = scan_leaf(Leaf("alt", 0, text[start:end], "value"), Contents())
        edits = [(start + first, start + last, new) for first, last, new in inner.edits]
        scan.alternatives.append(Alternative(start, end, edits))
    return scan


def _address(scan: Scan, start: int, end: int) -> int | None:
    if scan.brackets and (key := _CITATION.match(scan.text, start)):
        return scan.replace_code(start, key.end())
    if not (found := addresses.bare_address(scan.text, scan.consumed, start, end)):
        return None
    scan.note(scan.contents.links, *found)
    return scan.replace(found.start, found.end, OPAQUE)


def _code(scan: Scan, start: int, end: int) -> int | None:
    length = end - start
    if scan.last_backticks is not None and scan.last_backticks.get(length, 0) <= start:
        return None
    for run in _BACKTICKS.finditer(scan.text, end):
        if len(run[0]) == length:
            value = scan.text[end : run.start()].strip()
            value = " ".join(value.split()) if "\n" in value else value
            scan.note(scan.contents.code, value, start, run.end())
            return scan.replace(start, run.end(), OPAQUE)
    scan.last_backticks = {len(run[0]): run.start() for run in _BACKTICKS.finditer(scan.text, end)}
    return None


def _emphasis(scan: Scan, start: int, end: int) -> None:
    if run := delimiter(scan.text, start, end):
        scan.delimiters.append(run)
        scan.consumed = end


def _entity(scan: Scan, start: int, _end: int) -> int | None:
    match = _ENTITY.match(scan.text, start)
    if match and (match[1][0] == "#" or match[1] in html5):
        return scan.replace(start, match.end(), unescape(match[0]))
    return None


def _escape(scan: Scan, start: int, _end: int) -> int | None:
    if scan.leaf.syntax == "double-quoted":
        match = _STRING_ESCAPE.match(scan.text, start)
        return scan.replace(start, match.end(), _unescaped(match)) if match else None
    if (end := _formula(scan, start, _end)) or scan.leaf.syntax == "html":
        return end
    match = _ESCAPE.match(scan.text, start)
    return scan.replace(start, match.end(), match[1] or WRAP) if match else None


def _formula(scan: Scan, start: int, _end: int) -> int | None:
    end = templates.formula_end(scan.markup, start)
    return end and scan.replace_code(start, end)


def _unescaped(escape: re.Match[str]) -> str:
    if escape.lastindex:
        code = int(escape[escape.lastindex], 16)
        return chr(code) if 0 < code <= sys.maxunicode and code not in _SURROGATES else "\ufffd"
    return "" if "\n" in escape[0] else " " if escape[0][1] in "nrt_" else escape[0][1]


def _apostrophe(scan: Scan, start: int, end: int) -> int:
    return scan.replace(start, end, "'")


def _open_bracket(scan: Scan, start: int, end: int) -> int | None:
    if footnote := _FOOTNOTE.match(scan.text, start):
        return scan.replace(start, footnote.end(), "")
    if image := _WIKI_IMAGE.match(scan.text, start):
        scan.note(scan.contents.images, image[1], start, image.end())
        return scan.replace_object(start, image.end())
    if link := _WIKI_LINK.match(scan.text, start):
        return _wiki_link(scan, link)
    known = len(scan.edits), len(scan.delimiters), len(scan.contents.links)
    scan.brackets.append(Bracket(start, end, *known))
    return None


def _wiki_link(scan: Scan, link: re.Match[str]) -> int:
    """`[[page]]` or `[[page|text]]`"""
    scan.note(scan.contents.links, link[1].removesuffix("\\"), *link.span())
    if not link[2]:
        return scan.replace(*link.span(), OPAQUE)
    scan.replace(link.start(), link.start(2), "")
    return scan.replace(link.end(2), link.end(), "")


def _close_bracket(scan: Scan, start: int, end: int) -> int | None:
    if not scan.brackets:
        return None
    opener, text = scan.brackets.pop(), scan.text
    is_image = text[opener.start] == "!"
    target = (is_image or opener.start > scan.last_link) and (
        addresses.inline_target(text, end)
        or (is_image and addresses.spaced_target(text, end))
        or addresses.reference_target(text, opener.end, end, scan.contents.references)
    )
    if not target:
        return None
    scan.edits += pair(scan.delimiters[opener.delimiters :])
    del scan.delimiters[opener.delimiters :], scan.contents.links[opener.links :]
    return (_image if is_image else _link)(scan, opener, start, target)


def _link(scan: Scan, opener: Bracket, text_end: int, target: Found) -> int:
    scan.note(scan.contents.links, target.value, opener.start, target.end)
    scan.last_link = opener.start
    scan.replace(opener.start, opener.end, "")
    return scan.replace(text_end, target.end, "")


def _image(scan: Scan, opener: Bracket, text_end: int, target: Found) -> int:
    scan.note(scan.contents.images, target.value, opener.start, target.end)
    scan.alternatives.append(Alternative(opener.end, text_end, sorted(scan.edits[opener.edits :])))
    del scan.edits[opener.edits :]
    while scan.boundaries and scan.boundaries[-1].offset > opener.start:
        scan.boundaries.pop()
    return scan.replace_object(opener.start, target.end)


#: By the first character of the markup. A reader returns the offset at which to go on, if any.
_READERS: dict[str, Callable[[Scan, int, int], int | None]] = {
    **dict.fromkeys(":w@", _address),
    **dict.fromkeys("*_~", _emphasis),
    **dict.fromkeys("![", _open_bracket),
    "]": _close_bracket,
    "`": _code,
    "$": _formula,
    "&": _entity,
    "\\": _escape,
    "'": _apostrophe,
    "<": inline_html.angle_bracket,
    "{": inline_html.brace,
}
