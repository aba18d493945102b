"""What a reader does not see in a text: invisible characters, spellings of an accent, wraps."""

import re
import unicodedata
from collections.abc import Iterator

from ..base.invisible import INVISIBLE
from .rewriting import Edit, Origins, rewrite

#: Stands in the prose for what is not prose: inline code, an address, an image, an expression.
OPAQUE = "\ufffc"
#: Marks in a text on its way to `polish`. A `WRAP` or `LINE_END` absorbs the space around it.
BLOCK_END, WRAP, LINE_END = "\0", "\n", "\r"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_EMOJI_GLUE = "\u200d\ufe0f"
_ODD_SPACE = re.compile("[\t\v\f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_BREAK = re.compile(r"[\n\r]\s*")


def is_unspaced(character: str) -> bool:
    """Whether it is Chinese or Japanese, or their punctuation: no spaces part their words."""
    return character >= "\u2e80" and (
        character <= "\u312f"
        or "\u3190" <= character <= "\u9fff"
        or "\uf900" <= character <= "\ufaff"
        or "\ufe30" <= character <= "\ufe4f"
        or "\uff00" <= character <= "\uff9f"
        or "\U00020000" <= character <= "\U0003ffff"
    )


def normalise(text: str) -> str:
    """A term, spelled as it would stand in the prose."""
    return text if text.isascii() and text.isprintable() else polish(text)[0]


def polish(text: str) -> tuple[str, list[Origins]]:
    """The text as it is seen, and the origins of each step that changed it, the last first."""
    steps: list[Origins] = []
    for find_edits in (_wraps,) if text.isascii() else (_invisibles, _accents, _wraps):
        if edits := list(find_edits(text)):
            text, origins = rewrite(text, edits)
            steps.insert(0, origins)
    return _ODD_SPACE.sub(" ", text).replace(BLOCK_END, "\n"), steps


def _invisibles(text: str) -> Iterator[Edit]:
    for match in _INVISIBLE.finditer(text):
        start = match.start()
        before = text[max(0, start - 2) : start].rstrip("\ufe0f")[-1:]
        in_emoji = before > "\x7f" and unicodedata.category(before) in ("So", "Sk")
        if not (in_emoji and match[0] in _EMOJI_GLUE):
            yield start, start + 1, ""


def _accents(text: str) -> Iterator[Edit]:
    if unicodedata.is_normalized("NFC", text):
        return
    characters = set(text)
    marks = "".join(sorted(filter(_combines, characters))) or OPAQUE
    variants = "".join(sorted(c for c in characters if not unicodedata.is_normalized("NFC", c)))
    # Normalising a pile of marks takes quadratic time; Unicode's stream-safe limit is 30.
    for match in re.finditer(rf"[^\s\0]?[{marks}]{{1,30}}|[{variants or OPAQUE}]", text):
        if (composed := unicodedata.normalize("NFC", match[0])) != match[0]:
            yield match.start(), match.end(), composed


def _combines(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"


def _wraps(text: str) -> Iterator[Edit]:
    for match in _BREAK.finditer(text):
        start, end = match.span()
        while start and text[start - 1].isspace():
            start -= 1
        before, after = text[start - 1 : start] or BLOCK_END, text[end : end + 1] or BLOCK_END
        joined = BLOCK_END in (before, after) or (
            _joins(before, after) and LINE_END not in match[0]
        )
        yield start, end, "" if joined else " "


def _joins(before: str, after: str) -> bool:
    shared = "“”‘’…—"
    if is_unspaced(before):
        return is_unspaced(after) or after in shared
    return before in shared and is_unspaced(after)
