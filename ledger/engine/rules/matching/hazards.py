"""The places in a document where a replacement could change more than its wording."""

import re
from collections.abc import Iterator, Set
from functools import cached_property

from ...base.extents import Extents
from ...base.spans import Extent
from ...markdown import OPAQUE, Block, Document
from ...markdown.anchors import anchors_in, anchors_of
from .words import SPACED, UNSPACED

_PART = f"{SPACED}+"
#: A word, with all that ties it to its neighbours in a path, an option, a call or an emoji.
_TOKEN = re.compile(
    rf"(?:(?<![\w{OPAQUE})-])--?|[@$#%~/\\]|(?<![.\w])[.:]|(?<=[*}}>{OPAQUE}])[.=]|\+\+)?"
    rf"{_PART}(?:(?:[-.:+=@#/\\]|::|->){_PART})*"
    rf"(?:[/\\=]|::|\((?!e?s\))|[.-](?=[*{{<{OPAQUE}]))?"
    rf"|(?<=[A-Za-z]/){UNSPACED}+|{UNSPACED}+(?:\.(?=[a-z]))?"
)
_WORD = re.compile(r"[^\W_]+")
#: Alone in a table's cell, such a word is a default, a type or a key.
_VALUE = re.compile("[a-z0-9]+")
_CAMEL_CASE = re.compile("[a-z][A-Z]")
#: `colour-coded` is English, and `docker-compose` a name. What could be either counts as a name.
_COMPOUND = re.compile(
    r"(?:anti|co|cross|multi|non|over|re|self|semi|un|under|well)-[^\W\d_]+|[^\W\d_]+-"
    r"(?:[a-z]{2,}(?:ed|ing|ly|ive|able)|aware|blind|driven|free|level|like|side|specific|wide)",
    re.IGNORECASE,
)
#: Markup that the reader left as text: it is some other tool's, or is defined in another file.
_LEFT_OVER = re.compile(
    r"\{[^{}\n]*}|\[[^\[\]\n]*](?:\([^()\n]*\))?|`[^`\n]+`|<[^\s<>]+>|\$ [^$\n]{1,200} \$"
)
#: With no target, or `g` for a glossary, a site's template looks the text up.
_LABELLED = re.compile(r"!?\[[^\[\]]+](?:\[]|\(g?\))?|\[\[[^\[\]]+]]")
_DATA = re.compile(
    r"""\A---(?:[\r\n]+\#[^\r\n]*)+[\r\n]+---        # front matter that has only comments
    | \A\{\s*"(?s:.*?)^}                            # Hugo's front matter in JSON
    | \A(?:[A-Z][\w-]*:[ ].*\n){2,}                 # that of Pelican and MultiMarkdown
    | \{[ ]*(?:"[^"\n]*"|'[^'\n]*')[ ]*}            # a string in JSX
    | <%[^%]*%>                                     # ERB and EJS
    | ^[ \t]*(?:@import|!include|<<<)[ ].*          # a file that is included
    | ^:::[ ]*mermaid.*(?:\n(?!:::).*)*             # a diagram in a wiki
    | ^[ \t]*[a-z][a-z_-]*(?::[ ]|[ ]?=[ ]?)(?:true|false|null)\r?$  # a switch""",
    re.MULTILINE | re.VERBOSE,
)
_INDENTED = re.compile(r"^(?: {4}|\t).*", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*", re.MULTILINE)
_SHORTCODE = re.compile(r"\{\{<\s*(/?)\s*([\w./-]+)")
_OWN_ID = re.compile(r"\{:? ?#|<h\d[^<>]*\sid=")
_DEFINITION = re.compile(r"\s:\s")
_LONGEST_HEADING = 500

IN_NAME = "it is part of a path, a name or an option; if that is code, mark it as code"
IN_MARKUP = "it may be part of some markup"
IN_DATA = "it may be code or a value"
IN_LABEL = "it is also the label by which this link finds its target"
IN_SHORTCODE = "the shortcode around it may take it for code"
IN_ANCHOR = "a link may point to this heading; change both, or give the heading an id"
NOT_PROSE = "it is not prose"


class Hazards:
    """One document's hazards. Each method gives why a stretch is left to a person, or None."""

    def __init__(self, document: Document, anchors: Set[str] | None) -> None:
        self._document = document
        #: Those that other files point to, or None if any may.
        self._anchors = anchors
        self._linked: dict[Block, int] = {}

    def in_prose(self, start: int, end: int, replacement: str) -> str | None:
        """For offsets of the prose."""
        document = self._document
        for reason, extents in ((IN_NAME, self._names), (IN_MARKUP, self._left_over)):
            # A rule that lists the whole of a name, as with `e.g.` or `node.js`, means it.
            if any(first < start or end < last for first, last in extents.overlapping(start, end)):
                return reason
        extent = document.extent(start, end)
        for reason, extents in (
            (IN_LABEL, self._labels),
            (IN_SHORTCODE, self._in_shortcodes),
            (IN_DATA, self._data),
        ):
            if any(extents.overlapping(*extent)):
                return reason
        block = document.locate(start)
        if (
            block.kind == "cell"
            and not block.level
            and _VALUE.fullmatch(document.prose, block.start, block.end)
        ):
            return IN_DATA
        keeps_anchor = document.prose[start:end].lower() == replacement.lower()
        if not keeps_anchor and start < self._anchor_end(block):
            return IN_ANCHOR
        return None

    def in_source(self, start: int, end: int, replacement: str) -> str | None:
        """For offsets of the file. Marks and space may change, and words only if they are prose."""
        if any(self._code.overlapping(start, end)):
            return NOT_PROSE
        in_source, in_prose = self._words
        places: list[int] = []
        for word in _WORD.finditer(self._document.source.text, start, end):
            if not in_source.covers(*word.span()):
                return NOT_PROSE
            index = in_source.last_from(word.start())
            places += (at + in_prose[index] - in_source.starts[index] for at in word.span())
        return self.in_prose(min(places), max(places), replacement) if places else None

    def _anchor_end(self, block: Block) -> int:
        """The end of the part of a block that a link points to, or else 0."""
        if block not in self._linked:
            self._linked[block] = self._find_anchor_end(block)
        return self._linked[block]

    def _find_anchor_end(self, block: Block) -> int:
        document, end = self._document, block.end
        if block.kind not in ("heading", "html", "meta"):
            if not (term := _DEFINITION.search(document.prose, block.start, end)):
                return 0
            end = term.start()
        if end - block.start > _LONGEST_HEADING:
            return 0
        anchors = anchors_of(document, block, end)
        others = anchors if self._anchors is None and block.kind == "heading" else self._anchors
        if anchors.isdisjoint(others or ()) and anchors.isdisjoint(self._own_anchors):
            return 0
        span = document.span(block.start, end)
        return 0 if block.kind == "heading" and _OWN_ID.search(span.before + span.after) else end

    @cached_property
    def _own_anchors(self) -> set[str]:
        return anchors_in(self._document.source.text)

    @cached_property
    def _names(self) -> Extents:
        tokens = _TOKEN.finditer(self._document.prose)
        return Extents(token.span() for token in tokens if _is_name(token))

    @cached_property
    def _left_over(self) -> Extents:
        return Extents(map(re.Match.span, _LEFT_OVER.finditer(self._document.prose)))

    @cached_property
    def _labels(self) -> Extents:
        """The links whose text finds their target: `[label]`, `[label][]` and a wiki's."""
        document = self._document
        links = ((link.start, link.end) for link in (*document.links, *document.images))
        return Extents.merged(
            link for link in links if _LABELLED.fullmatch(document.source.text, *link)
        )

    @cached_property
    def _in_shortcodes(self) -> Extents:
        """What `{{< a >}}` encloses. Hugo hands it to a template, which alone knows what it is."""
        return Extents.merged(_shortcode_pairs(self._document.source.text))

    @cached_property
    def _data(self) -> Extents:
        source = self._document.source
        extents = [found.span() for found in _DATA.finditer(source.text)]
        if source.path.lower().endswith(".txt"):
            # Plain text has no code, but what is saved as plain text often does.
            extents += (line.span() for line in _INDENTED.finditer(source.text))
            marks = list(_FENCE.finditer(source.text))
            extents += ((a.start(), b.end()) for a, b in zip(marks[::2], marks[1::2], strict=False))
        return Extents.merged(extents)

    @cached_property
    def _code(self) -> Extents:
        return Extents.merged((code.start, code.end) for code in self._document.code)

    @cached_property
    def _words(self) -> tuple[Extents, list[int]]:
        """Each word of the prose that is written as it is seen: its extent, and its offset."""
        document = self._document
        words = ((document.extent(*word.span()), word) for word in _WORD.finditer(document.prose))
        plain = sorted((at, w.start()) for at, w in words if at[1] - at[0] == len(w[0]))
        return Extents(extent for extent, _ in plain), [offset for _, offset in plain]


def _is_name(token: re.Match[str]) -> bool:
    text = token[0]
    if text.isalnum():
        after_folder = token.string.endswith("/", 0, token.start()) and _follows_ascii(token)
        return after_folder or bool(_CAMEL_CASE.search(text))
    return not _COMPOUND.fullmatch(text)


def _follows_ascii(token: re.Match[str]) -> bool:
    return token.string[token.start() - 2 : token.start()].isascii()


def _shortcode_pairs(text: str) -> Iterator[Extent]:
    opened: dict[str, list[int]] = {}
    for tag in _SHORTCODE.finditer(text):
        starts = opened.setdefault(tag[2], [])
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            yield starts.pop(), tag.end()
