"""The markup inside a leaf, as the edits that leave what a reader sees.

markdown-it's inline tokens have no positions, so this is one pass of our own over the same
grammar. The tests hold it to markdown-it's result.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from html import unescape
from html.entities import html5
from typing import NamedTuple

from . import addresses, elements
from .characters import LINE_END, OPAQUE, WRAP
from .emphasis import Delimiter, delimiter, pair
from .leaves import BlockKind, Contents, Found, Leaf, Syntax
from .rewriting import Edit
from .tags import Markup, Tag

_ADDRESS = r"://|www\.|@"
_MARKDOWN = rf"{_ADDRESS}|``*|\*\**|__*|~~+|!\[|\[|]|<|&|\\|\{{\{{[<%]"
#: Each alternative begins with a literal, which lets `re` skip ordinary text quickly.
MARKUP: dict[Syntax, re.Pattern[str]] = {
    "markdown": re.compile(_MARKDOWN),
    "mdx": re.compile(_MARKDOWN + r"|\{"),
    "plain": re.compile(_ADDRESS),
    "value": re.compile(rf"{_ADDRESS}|``*|&"),
    "single-quoted": re.compile(rf"{_ADDRESS}|``*|&|''"),
    "double-quoted": re.compile(rf"{_ADDRESS}|``*|&|\\"),
}
_BACKTICKS = re.compile("``*")
_ENTITY = re.compile(r"&(#\d{1,7};|#[Xx][\dA-Fa-f]{1,6};|\w{2,31};)", re.ASCII)
_ESCAPE = re.compile(r"\\(?:([!-/:-@\[-`{-~])| ?\n)")
_STRING_ESCAPE = re.compile(r"\\(?:x([\dA-Fa-f]{2})|u([\dA-Fa-f]{4})|U([\dA-Fa-f]{8})| ?\n\s*|.)")
_FOOTNOTE = re.compile(r"\[\^[^\s\[\]]+](?!\()")
_WIKI_IMAGE = re.compile(r"!\[\[([^\[\]|\n]+)(?:\|[^\[\]\n]*)?]](?![(\[])")
_UNSEEN = {"<!--": "-->", "<?": r"\?>", "<![CDATA[": "]]>", "<!DOCTYPE": ">", "<!doctype": ">"}
_SHORTCODE = re.compile(r"\{\{[<%][^{}]*[>%]}}")
_LITERAL = re.compile(r"""\{\s*(?:"([^"\\\n]*)"|'([^'\\\n]*)')\s*}""")
_SCRIPT_COMMENT = re.compile(r"\{\s*(?:/\*(?:[^*]|\*(?!/))*\*/\s*)*}")


class Boundary(NamedTuple):
    """A tag that ends one block and starts another, of this kind."""

    offset: int
    kind: BlockKind
    level: int
    quoted: bool


class Alternative(NamedTuple):
    """An image's alternative text, which is a block of its own."""

    start: int
    end: int
    edits: list[Edit]


class _Bracket(NamedTuple):
    start: int
    end: int
    #: How many of each were known when it opened.
    edits: int
    delimiters: int
    links: int


class Inline:
    """One scan of a leaf. Offsets are the leaf's own, except those that go to `contents`."""

    def __init__(self, leaf: Leaf, contents: Contents) -> None:
        self.edits: list[Edit] = []
        self.boundaries: list[Boundary] = []
        self.alternatives: list[Alternative] = []
        #: Whether an image, a video or a component stands in it.
        self.has_objects = False
        self._leaf, self._text, self._contents = leaf, leaf.text, contents
        self._markup = Markup(leaf.text)
        self._delimiters: list[Delimiter] = []
        self._brackets: list[_Bracket] = []
        self._last_backticks: dict[int, int] | None = None
        self._last_link = -1
        self._consumed = 0
        self._scan()

    def _scan(self) -> None:
        search, text, position = MARKUP[self._leaf.syntax].search, self._text, 0
        while match := search(text, position):
            start, end = match.span()
            position = _READERS[text[start]](self, start, end) or end
        if self._delimiters:
            self.edits += pair(self._delimiters)
        self.edits.sort()

    def _replace(self, start: int, end: int, replacement: str) -> int:
        self.edits.append((start, end, replacement))
        self._consumed = end
        return end

    def _object(self, start: int, end: int) -> int:
        self.has_objects = True
        return self._replace(start, end, OPAQUE)

    def _note(self, among: list[Found], value: str, start: int, end: int) -> None:
        among.append(Found(value, self._leaf.start + start, self._leaf.start + end))

    def _address(self, start: int, end: int) -> int | None:
        if not (found := addresses.bare_address(self._text, self._consumed, start, end)):
            return None
        self._note(self._contents.links, *found)
        return self._replace(found.start, found.end, OPAQUE)

    def _code(self, start: int, end: int) -> int | None:
        length = end - start
        if self._last_backticks is not None and self._last_backticks.get(length, 0) <= start:
            return None
        for run in _BACKTICKS.finditer(self._text, end):
            if len(run[0]) == length:
                value = self._text[end : run.start()].strip()
                if "\n" in value:
                    value = " ".join(value.split())
                self._note(self._contents.code, value, start, run.end())
                return self._replace(start, run.end(), OPAQUE)
        runs = _BACKTICKS.finditer(self._text, end)
        self._last_backticks = {len(run[0]): run.start() for run in runs}
        return None

    def _emphasis(self, start: int, end: int) -> None:
        if run := delimiter(self._text, start, end):
            self._delimiters.append(run)
            self._consumed = end

    def _entity(self, start: int, _: int) -> int | None:
        match = _ENTITY.match(self._text, start)
        if match and (match[1][0] == "#" or match[1] in html5):
            return self._replace(start, match.end(), unescape(match[0]))
        return None

    def _escape(self, start: int, _: int) -> int | None:
        if self._leaf.syntax == "double-quoted":
            match = _STRING_ESCAPE.match(self._text, start)
            return self._replace(start, match.end(), _unescaped(match)) if match else None
        match = _ESCAPE.match(self._text, start)
        return self._replace(start, match.end(), match[1] or WRAP) if match else None

    def _apostrophe(self, start: int, end: int) -> int:
        return self._replace(start, end, "'")

    def _brace(self, start: int, end: int) -> int | None:
        return self._expression(start) if end == start + 1 else self._shortcode(start)

    def _shortcode(self, start: int) -> int | None:
        if not (match := _SHORTCODE.match(self._text, start)):
            return None
        for address in elements.images_in_shortcode(match[0]):
            self._note(self._contents.images, address, start, match.end())
        self._contents.fixtures.append((self._leaf.start + start, "embed"))
        return self._object(start, match.end())

    def _expression(self, start: int) -> int | None:
        if not (end := self._markup.bracket_end(start)):
            return None
        if literal := _LITERAL.fullmatch(self._text, start, end):
            first, last = literal.span(literal.lastindex or 0)
            self._replace(start, first, "")
            return self._replace(last, end, "")
        unseen = _SCRIPT_COMMENT.fullmatch(self._text, start, end)
        return self._replace(start, end, "" if unseen else OPAQUE)

    def _open_bracket(self, start: int, end: int) -> int | None:
        if footnote := _FOOTNOTE.match(self._text, start):
            return self._replace(start, footnote.end(), "")
        if image := _WIKI_IMAGE.match(self._text, start):
            self._note(self._contents.images, image[1], start, image.end())
            return self._object(start, image.end())
        known = len(self.edits), len(self._delimiters), len(self._contents.links)
        self._brackets.append(_Bracket(start, end, *known))
        return None

    def _close_bracket(self, start: int, end: int) -> int | None:
        if not self._brackets:
            return None
        opener, text = self._brackets.pop(), self._text
        is_image = text[opener.start] == "!"
        target = (is_image or opener.start > self._last_link) and (
            addresses.inline_target(text, end)
            or (is_image and addresses.spaced_target(text, end))
            or addresses.reference_target(text, opener.end, end, self._contents.references)
        )
        if not target:
            return None
        self.edits += pair(self._delimiters[opener.delimiters :])
        del self._delimiters[opener.delimiters :], self._contents.links[opener.links :]
        found = self._contents.images if is_image else self._contents.links
        self._note(found, target.value, opener.start, target.end)
        if is_image:
            inner = sorted(self.edits[opener.edits :])
            del self.edits[opener.edits :]
            while self.boundaries and self.boundaries[-1].offset > opener.start:
                self.boundaries.pop()
            self.alternatives.append(Alternative(opener.end, start, inner))
            return self._object(opener.start, target.end)
        self._last_link = opener.start
        self._replace(opener.start, opener.end, "")
        return self._replace(start, target.end, "")

    def _angle_bracket(self, start: int, _: int) -> int | None:
        if link := addresses.autolink(self._text, start):
            self._note(self._contents.links, *link)
            return self._replace(start, link.end, OPAQUE)
        if (tag := self._markup.tag(start)) and (self._leaf.syntax == "mdx" or tag.is_markdown):
            return self._element(tag)
        for opener, closer in _UNSEEN.items():
            if self._text.startswith(opener, start) and (
                end := self._markup.find(closer, start + 2)
            ):
                return self._replace(start, end.end(), "")
        return None

    def _element(self, tag: Tag) -> int:
        name, leaf = tag.name, self._leaf
        if name in elements.BLOCKS:
            self._boundary(tag)
        if tag.closing:
            return self._replace(tag.start, tag.end, LINE_END if name == "br" else "")
        shows_object = name in elements.EMBEDS or (tag.is_component and tag.self_closing)
        if fixture := "embed" if shows_object else elements.FIXTURES.get(name):
            self._contents.fixtures.append((leaf.start + tag.start, fixture))
        if end := self._verbatim(tag):
            return end
        if tag.attributes:
            self._attributes(tag)
        if shows_object or name == "img":
            return self._object(tag.start, tag.end)
        return self._replace(tag.start, tag.end, LINE_END if name == "br" else "")

    def _boundary(self, tag: Tag) -> None:
        leaf = self._leaf
        kind, level = leaf.kind, leaf.level
        if not tag.closing and kind in ("html", "paragraph"):
            kind, level = elements.KINDS.get(tag.name, ("html", 0))
        quoted = self.boundaries[-1].quoted if self.boundaries else leaf.quoted
        if tag.name == "blockquote":
            quoted = leaf.quoted or not tag.closing
        self.boundaries.append(Boundary(tag.start, kind, level, quoted))

    def _verbatim(self, tag: Tag) -> int | None:
        """Pass over code or a script. One that is never closed hides nothing."""
        if tag.self_closing or not (tag.name in elements.CODE or tag.name in elements.HIDDEN):
            return None
        if not (closer := self._markup.find(rf"</{tag.name}\s*>", tag.end)):
            return None
        if tag.name in elements.CODE:
            value = unescape(re.sub(r"</?code\b[^<>]*>", "", self._text[tag.end : closer.start()]))
            self._note(self._contents.code, value.strip(), tag.start, closer.end())
        inline = tag.name in elements.CODE and tag.name not in elements.FIXTURES
        return self._replace(tag.start, closer.end(), OPAQUE if inline else "")

    def _attributes(self, tag: Tag) -> None:
        for address in elements.images_in(tag, self._text):
            self._note(self._contents.images, address, tag.start, tag.end)
        if link := elements.link_in(tag, self._text):
            self._note(self._contents.links, link, tag.start, tag.end)
        start, end = tag.attributes.get("alt", (0, 0))
        if start < end and self._text[start] != "{":
            scan = Inline(Leaf("alt", 0, self._text[start:end], "value"), Contents())
            edits = [(start + first, start + last, new) for first, last, new in scan.edits]
            self.alternatives.append(Alternative(start, end, edits))


def _unescaped(escape: re.Match[str]) -> str:
    if escape.lastindex:
        code = int(escape[escape.lastindex], 16)
        return chr(code) if 0 < code <= sys.maxunicode and code >> 11 != 0x1B else "\ufffd"
    return "" if "\n" in escape[0] else " " if escape[0][1] in "nrt_" else escape[0][1]


#: By the first character of the markup. A reader returns the offset at which to go on.
_READERS: dict[str, Callable[[Inline, int, int], int | None]] = {
    **dict.fromkeys(":w@", Inline._address),
    **dict.fromkeys("*_~", Inline._emphasis),
    **dict.fromkeys("![", Inline._open_bracket),
    "]": Inline._close_bracket,
    "`": Inline._code,
    "<": Inline._angle_bracket,
    "&": Inline._entity,
    "\\": Inline._escape,
    "'": Inline._apostrophe,
    "{": Inline._brace,
}
