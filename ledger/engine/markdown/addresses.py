"""The syntax of addresses: bare ones in running text, and the targets of links and images."""

import re

from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from .leaves import Found
from .tags import TEMPLATE_TAG

_SCHEME = re.compile(r"(?:https?|(?<![A-Za-z])[A-Za-z][A-Za-z0-9+]*)\Z", re.IGNORECASE | re.ASCII)
# Chinese follows an address with no space, so it is part of one only at the start of a segment.
_BODY = re.compile(
    rf"(?:{TEMPLATE_TAG}|"
    r"""\{|[^\s<>"`*(){\[\]\u2014-\u2026\u2e80-\uffff]+|\*(?!\*)|\([^\s()<>`]*\)"""
    r"|\[[^\s\[\]<>`]*](?![(\[])|(?<=[/=#])[^\W\x00-\u2e7f]+)*"
)
_MAILBOX = re.compile(r"(?:mailto:)?[A-Za-z0-9][\w.+-]*\Z", re.ASCII)
_DOMAIN = re.compile(r"@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}")
_LONGEST_PREFIX = 72
_AUTOLINK = re.compile(
    r"<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*|[\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z0-9.-]+)>", re.ASCII
)
_SPACE = re.compile(r"[ \t\n]*")
_SIMPLE_TARGET = re.compile(r"\(([^\s()<\\&]*)\)")
_TEMPLATED_TARGET = re.compile(
    rf"""\( *((?:[^\s(){{]*{TEMPLATE_TAG})+[^\s(){{]*)(?:\s+"[^"]*")? *\)"""
)
_SPACED_TARGET = re.compile(r"\(((?:[^()\n]|\([^()\n]*\)){1,1000})\)")
_TITLE = re.compile(r"""\s(?:"[^"]*"|'[^']*'|=\d*x\d*)\Z""")
_LABEL = re.compile(r"\[((?:[^\[\]\\]|\\.){0,999})]", re.DOTALL)
_LONGEST_LABEL = 999


def bare_address(text: str, floor: int, start: int, end: int) -> Found | None:
    """The address around a `://`, `www.` or `@` at these offsets, starting at `floor` or later."""
    window = max(floor, start - _LONGEST_PREFIX)
    if text[start] == "@":
        domain = _DOMAIN.match(text, start)
        if domain and (mailbox := _MAILBOX.search(text, window, start)):
            return Found(mailbox[0] + domain[0], mailbox.start(), domain.end())
        return None
    if text[start] == ":":
        if not (scheme := _SCHEME.search(text, window, start)):
            return None
        start = scheme.start()
    elif start and text[start - 1].isascii() and text[start - 1].isalnum():
        return None
    match = _BODY.match(text, end)
    if not (body := match and match[0].rstrip(".,:;!?*_~'\\")):
        return None
    return Found(text[start:end] + body, start, end + len(body))


def autolink(text: str, start: int) -> Found | None:
    match = _AUTOLINK.match(text, start)
    return Found(match[1], start, match.end()) if match else None


def inline_target(text: str, start: int) -> Found | None:
    """`(address "title")`"""
    if not text.startswith("(", start):
        return None
    if simple := _SIMPLE_TARGET.match(text, start) or _TEMPLATED_TARGET.match(text, start):
        return Found(simple[1], start, simple.end())
    position = _skip_space(text, start + 1)
    address = parseLinkDestination(text, position, len(text))
    if address.ok:
        position = _skip_space(text, address.pos)
        if position > address.pos and (title := parseLinkTitle(text, position, len(text))).ok:
            position = _skip_space(text, title.pos)
    return Found(address.str, start, position + 1) if text.startswith(")", position) else None


def spaced_target(text: str, start: int) -> Found | None:
    """`(two words.png)`, which is no target to CommonMark and is one to many editors."""
    match = _SPACED_TARGET.match(text, start)
    return Found(_TITLE.sub("", match[1].strip()).strip(), start, match.end()) if match else None


def reference_target(text: str, opening: int, start: int, known: dict[str, str]) -> Found | None:
    """`[label]`, `[]` or nothing, after the link text that begins at `opening`."""
    if not known:
        return None
    second = _LABEL.match(text, start)
    label = (second and second[1]) or text[opening : min(start - 1, opening + _LONGEST_LABEL)]
    address = known.get(normalizeReference(label))
    return None if address is None else Found(address, start, second.end() if second else start)


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position
