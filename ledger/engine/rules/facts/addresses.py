"""When two links or images lead to the same place."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from ...markdown import Document

_ORIGIN = re.compile(r"[a-z][a-z\d+.-]*://[^/?#]*", re.IGNORECASE)
_IN_CODE = re.compile(r"""https?://[^\s"'`<>)]+""")


def canonical(address: str) -> str:
    """The address without what changes nothing: escapes, the host's case, `./` and a last slash."""
    address = unquote(address.strip()).removeprefix("./").removeprefix("mailto:")
    if origin := _ORIGIN.match(address):
        address = origin[0].lower() + address[origin.end() :]
    return address.rstrip("/") or address


def addresses_in(document: Document) -> Iterator[str]:
    """Every address that a document gives, as a link, an image or code."""
    for embed in (*document.links, *document.images, *document.code):
        yield canonical(embed.value)
    for code in document.code:
        yield from map(canonical, _IN_CODE.findall(code.value))
