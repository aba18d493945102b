"""HTML, JSX, templates and attribute lists inside a leaf. Each reader is one of `inline`'s."""

import re
from html import unescape

from . import addresses, elements, templates
from .characters import LINE_END, OPAQUE
from .scan import Boundary, Scan
from .tags import Tag

_UNSEEN = {"<!--": "-->", "<?": r"\?>", "<![CDATA[": "]]>", "<!DOCTYPE": ">", "<!doctype": ">"}
_CODE_TAG = re.compile(r"</?code\b[^<>]*>")
#: `{: .wide }`, `{#id}` and `{width=50}`, or the name of a MyST role before its code span.
_ATTRIBUTE_LIST = re.compile(r"\{(?::|[ \t]*(?:[.#][^\W\d]|[\w-]+=))[^{}]*}|\{[\w:+-]+}(?=`)")
_LITERAL = re.compile(r"""\{\s*(?:"([^"\\\n]*)"|'([^'\\\n]*)')\s*}""")
_SCRIPT_COMMENT = re.compile(r"\{\s*(?:/\*[^*]*(?:\*(?!/)[^*]*)*\*/\s*)*}")


def angle_bracket(scan: Scan, start: int, _end: int) -> int | None:
    if link := addresses.autolink(scan.text, start):
        scan.note(scan.contents.links, *link)
        return scan.replace(start, link.end, OPAQUE)
    if (tag := scan.markup.tag(start)) and (scan.leaf.syntax != "markdown" or tag.is_markdown):
        return _element(scan, tag)
    for opener, closer in _UNSEEN.items():
        if scan.text.startswith(opener, start) and (end := scan.markup.find(closer, start + 2)):
            return scan.replace(start, end.end(), "")
    return None


def brace(scan: Scan, start: int, _end: int) -> int | None:
    syntax = scan.leaf.syntax
    if syntax == "mdx" and not scan.text.startswith(("{{<", "{{%", "{%"), start):
        return _expression(scan, start)
    if syntax == "markdown" and (attributes := _ATTRIBUTE_LIST.match(scan.text, start)):
        return scan.replace(start, attributes.end(), "")
    return _template(scan, start)


def _expression(scan: Scan, start: int) -> int | None:
    if not (end := scan.markup.bracket_end(start)):
        return None
    if literal := _LITERAL.fullmatch(scan.text, start, end):
        first, last = literal.span(literal.lastindex or 0)
        scan.replace(start, first, "")
        return scan.replace(last, end, "")
    unseen = _SCRIPT_COMMENT.fullmatch(scan.text, start, end)
    return scan.replace(start, end, "" if unseen else OPAQUE)


def _template(scan: Scan, start: int) -> int | None:
    if end := templates.code_end(scan.markup, start):
        return scan.replace_code(start, end)
    if not (end := templates.tag_end(scan.markup, start)):
        return None
    tag = scan.text[start:end]
    scan.note_fixture("embed", start)
    if not tag.startswith(("{{<", "{{%", "{%")):
        scan.has_objects = True
        return scan.replace_code(start, end)
    for address in elements.images_in_shortcode(tag):
        scan.note(scan.contents.images, address, start, end)
    return scan.replace_object(start, end)


def _element(scan: Scan, tag: Tag) -> int:
    name = tag.name
    if name in elements.BLOCKS:
        scan.boundaries.append(_boundary(scan, tag))
    if name == "br" or tag.closing:
        return scan.replace(tag.start, tag.end, LINE_END if name == "br" else "")
    is_embed = name in elements.EMBEDS or (tag.is_component and tag.self_closing)
    if fixture := "embed" if is_embed else elements.FIXTURES.get(name):
        scan.note_fixture(fixture, tag.start)
    if end := _verbatim(scan, tag):
        return end
    if tag.attributes:
        _attributes(scan, tag)
    if is_embed or name == "img":
        return scan.replace_object(tag.start, tag.end)
    return scan.replace(tag.start, tag.end, "")


def _boundary(scan: Scan, tag: Tag) -> Boundary:
    leaf = scan.leaf
    kind, level = leaf.kind, leaf.level
    if not tag.closing and kind in ("html", "paragraph"):
        kind, level = elements.KINDS.get(tag.name, ("html", 0))
    quoted = scan.boundaries[-1].quoted if scan.boundaries else leaf.quoted
    if tag.name == "blockquote":
        quoted = leaf.quoted or not tag.closing
    return Boundary(tag.start, kind, level, quoted)


def _verbatim(scan: Scan, tag: Tag) -> int | None:
    """Pass over code or a script. One that is never closed hides nothing."""
    is_code = elements.holds_code(tag, scan.text)
    if tag.self_closing or not (is_code or tag.name in elements.HIDDEN):
        return None
    if not (closer := scan.markup.find(rf"</{tag.name}\s*>", tag.end)):
        return None
    if is_code:
        value = unescape(_CODE_TAG.sub("", scan.text[tag.end : closer.start()]))
        scan.note(scan.contents.code, value.strip(), tag.start, closer.end())
    is_inline = is_code and tag.name not in elements.FIXTURES
    return scan.replace(tag.start, closer.end(), OPAQUE if is_inline else "")


def _attributes(scan: Scan, tag: Tag) -> None:
    for address in elements.images_in(tag, scan.text):
        scan.note(scan.contents.images, address, tag.start, tag.end)
    if link := elements.link_in(tag, scan.text):
        scan.note(scan.contents.links, link, tag.start, tag.end)
    start, end = tag.attributes.get("alt", (0, 0))
    if start < end and scan.text[start] != "{":
        scan.alt_attributes.append((start, end))
