"""What a site builder reads in a page: front matter, includes, callouts, components and anchors."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from ...base.extents import Extents
from ...base.line_endings import with_line_feeds
from ...markdown import OPAQUE, Block, Document
from ...markdown.document import Embed
from ...markdown.frontmatter import read_frontmatter

_KEY = re.compile(r"""^(?:["']?([\w$@][\w$@./ -]{0,80}?)["']?[ \t]*[:=]|\[+([\w.-]+)\]+)""", re.M)
_PROSE_KEY = re.compile(r"(?i)title|description|summary|excerpt|label|lead|tagline|hero|features")
_VALUE = re.compile(r"""(?<!\S)#[ \t].*|(?<!\S)-(?!\S)|([^\s"',\[\]]+)""")

_GRAVE = r"warn(?:ing)?|caution|danger|important|attention|error"
_OPENER = re.compile(
    r"""
      ^[ \t>]{0,40}(?::::+|!!!|\?\?\?\+?|///+)[ \t]*\{?\.?(?P<directive>[a-z][\w-]*)
    | ^[ \t>]{0,40}(?:```+|~~~+)\{(?P<myst>[a-z][\w-]*)\}
    | ^[ \t]{0,40}>[ \t]*\[!(?P<alert>\w+)\]
    | ^[ \t]{0,40}>[^\w\n]{0,12}(?P<quoted>warning|caution|danger|警告|危险)[*_]*(?:[:：!！]|\s*$)
    | \{:[ \t]*\.(?P<kramdown>[\w-]+)
    | \{(?:\{[<%]|%)-?[ \t]*(?!end)(?P<shortcode>[a-z][\w/-]*)[^\n{}]{0,300}\}+
    | <(?P<component>(?-i:[A-Z][a-z]\w*))\b[^<>]{0,300}>
    | <(?P<element>div|aside|p|blockquote)\b[^<>]{0,300}>
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_GRAVE_NAME = re.compile(rf"(?i){_GRAVE}|警告|危险")
_GRAVE_SETTING = re.compile(
    rf"""(?i)(?:type|style|class|color|variant|kind|severity)\w*=["'{{]*[\w -]*?\b(?:{_GRAVE})\b"""
    rf"""|^\{{[{{<%\s-]+[\w/-]+ +["']?(?:{_GRAVE})\b"""
)
_ID = re.compile(
    r"""(?<!\{)\{(?::|/\*)?[ \t]*\#([\w.:-]+)[^{}\n]{0,80}(?<!\#)\}"""
    r"""|<\w+\b[^<>]{0,300}?\sid=["']([^"'\n]+)["']|<a\b[^<>]{0,300}?\sname=["']([^"'\n]+)["']"""
    r"|^\(([^()\s]+)\)=",
    re.MULTILINE,
)
_INCLUDE = re.compile(
    r"""
      ^import[ ](?:[\w{},*$ \r\n]{1,500}?\bfrom[ ]+)?["'][^"'\n]{1,300}["']
    | \{(?:\{[<%#]?|%)-?[ \t]*(?:include|import|partial|render|readfile|snippet)[^\n{}]{0,300}\}+
    | \{![^\n{}]{1,300}!\}
    | \[!(?:INCLUDE|include)[^\n]{1,300}\)\]
    | <!--[ ]?(?:@include:|truncate|more)[^\n<>]{0,300}?-->
    | ^<<<[ ][@./]\S{1,300}
    | ^(?:```+|:::+)\{(?:literal)?include\}[ ]\S{1,300}
    """,
    re.VERBOSE | re.MULTILINE,
)
_WAIVER = re.compile(
    r"(?is)(?:<!--|\{\s*/\*)[\s-]*"
    r"(?:ledger\s*:\s*(?:ignore|off)|vale\s+(?!\s|on\b)|markdownlint-disable)"
    r"(?:.{0,300}?(?:-->|\*/\s*\})|.{300})"
)


def settings_in(document: Document) -> Iterator[tuple[Embed, list[str]]]:
    """Each top-level key of the front matter, with the words of its value unless that is prose."""
    text = with_line_feeds(document.source.text)
    end = text.rfind("\n", 0, read_frontmatter(text)[1]) + 1
    keys = list(_KEY.finditer(text, 0, end))
    for key, stop in zip(keys, [*(key.start() for key in keys[1:]), end], strict=False):
        name = key[1] or key[2]
        words = [] if _PROSE_KEY.search(name) else _VALUE.findall(text, key.end(), stop)
        yield Embed(name, *key.span(1 if key[1] else 2), document.source), [*filter(None, words)]


def containers_in(document: Document) -> Iterator[Embed]:
    """Each callout, shortcode and component, by name. Every kind of warning is a `warning`."""
    for found in _outside_code(_OPENER, document):
        name = found[found.lastgroup or 0].lower()
        if _INCLUDE.match(found[0]):
            continue
        if _GRAVE_NAME.fullmatch(name) or _GRAVE_SETTING.search(found[0]):
            name = "warning"
        elif found["element"]:
            continue
        start = found.end() - len(found[0].lstrip())
        yield Embed(name, start, found.end(), document.source)


def includes_in(document: Document) -> Iterator[Embed]:
    """Each import, and each tag that brings another file in or ends a page's excerpt."""
    return _flattened(_INCLUDE, document)


def waivers_in(document: Document) -> Iterator[Embed]:
    """Each comment that switches a linter's rules off."""
    return _flattened(_WAIVER, document)


def ids_in(document: Document) -> list[Embed]:
    """The anchors that the author wrote out, such as `{#limits}`."""
    return [
        Embed(found[found.lastindex or 0], *found.span(found.lastindex or 0), document.source)
        for found in _outside_code(_ID, document)
    ]


def targets_in(document: Document) -> dict[str, Embed]:
    """What each fragment leads to, under any of the common ways to make one from a heading."""
    targets: dict[str, Embed] = {}
    for block in document.blocks:
        if block.kind == "heading":
            text = _heading_text(document, block)
            heading = Embed(text, *document.extent(block.start, block.end), document.source)
            github = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            hyphenated = re.sub(r"\W+", "-", text.lower()).strip("-")
            for slug in (github, re.sub("-+", "-", github).strip("-"), hyphenated):
                targets.setdefault(slug, heading)
    return targets | {anchor.value.lower(): anchor for anchor in ids_in(document)}


def split_address(address: str) -> tuple[str, str]:
    """The page and the fragment, as `targets_in` spells it."""
    page, _, fragment = address.partition("#")
    return page, unquote(fragment).lower().replace("\ufe0f", "")


def _heading_text(document: Document, block: Block) -> str:
    def code(opaque: re.Match[str]) -> str:
        at = block.start + opaque.start()
        typed = document.span(at, at + 1).text
        return typed.strip("`") if typed.startswith("`") else ""

    return re.sub(OPAQUE, code, document.prose[block.start : block.end])


def _flattened(pattern: re.Pattern[str], document: Document) -> Iterator[Embed]:
    for found in _outside_code(pattern, document):
        value = "".join(found[0].split()).replace("'", '"')
        yield Embed(value, *found.span(), document.source)


def _outside_code(pattern: re.Pattern[str], document: Document) -> Iterator[re.Match[str]]:
    text = document.source.text
    # A template's tag counts as code too, and is what is sought here.
    code = Extents.merged((c.start, c.end) for c in document.code if text[c.start] != "{")
    return (found for found in pattern.finditer(text) if not code.covers(*found.span()))
