"""The headings that links point to.

Every site builder makes an anchor from a heading in its own way, and maps addresses to files in
its own way. So an anchor is known here by its letters alone, on whichever page it stands.
"""

import re
import unicodedata
from urllib.parse import unquote

from .characters import OPAQUE
from .document import Block, Document

_POINTER = re.compile(
    r"#(?<![{&#]#)(?<!\{[ :]#)(?<!\{: #)([\w%:.~-]+)"
    r"|\[\[(?:[^\[\]|#\n]*#)?([^\[\]|#\n]+)"
    r"|\{(?:ref|any|term)}`(?:[^`<\n]*<)?(?:[^`:<\n]*:)?([^`<>\n]+)"
    # Some themes find a page's parent by its title.
    r"|parent:[ \t](.+)"
)
_NO_LETTER = re.compile(r"[\W\d_]+")
_EMOJI = re.compile(r":[\w+-]+:")
_CODE = re.compile(r"`(.*)`|<\w+>(.*)</\w+>", re.DOTALL)


def anchors_in(text: str) -> set[str]:
    """The anchors that a file of any kind points to."""
    found = {match[match.lastindex or 0] for match in _POINTER.finditer(text)}
    return {_letters(unquote(anchor)) for anchor in found} - {""}


def anchors_of(document: Document, block: Block, end: int) -> set[str]:
    """The anchors that builders may make from a block's text, up to an offset of the prose."""
    text = document.prose[block.start : end]

    def code(opaque: re.Match[str]) -> str:
        at = block.start + opaque.start()
        found = _CODE.fullmatch(document.source.text, *document.extent(at, at + 1))
        return found[found.lastindex or 0] if found else ""

    written = re.sub(OPAQUE, code, text)
    # Some builders take a heading as it is typed, with the addresses of its links.
    typed = document.span(block.start, end)
    forms = text, written, _EMOJI.sub("", written), typed.text, typed.text + typed.after
    anchors = set(map(_letters, forms))
    return anchors | {anchor.encode("ascii", "ignore").decode() for anchor in anchors}


def _letters(text: str) -> str:
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", text).casefold())
