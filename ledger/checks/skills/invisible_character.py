import re
import unicodedata
from collections.abc import Iterator

from ledger.checks.files import ALL_TYPES, AgentFile
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.invisible import FORMAT_MARKS, JOINERS
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import counted

_INVISIBLE = re.compile(f"[{FORMAT_MARKS}]+")
_DIRECTION_HINTS = "\u061c\u200e\u200f\u2066\u2067\u2068\u2069"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u061b\u061d-\u08ff]")
#: Scripts whose spelling needs joiners or zero-width spaces, from Arabic to Mongolian, and emoji.
_SHAPED = re.compile("[\u0600-\u109f\u1780-\u18af\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")
_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f")
_DISCUSSED = re.compile(r"zero.width (?:space|joiner|non)|\bU\+[0-9A-F]{4}", re.IGNORECASE)
_SURROUNDINGS = 80


@check("error", *ALL_TYPES, as_written=True)
def invisible_character(file: AgentFile) -> Iterator[Finding]:
    """Instructions hold zero-width characters or direction marks.

    A model reads them and a reviewer cannot see them. They break searches, and can hide or
    reorder text. Those that emoji and scripts such as Persian or Hindi need are left alone,
    and one on a line that talks about such characters is a warning.
    """
    text = file.source.text
    for run in () if text.isascii() else _INVISIBLE.finditer(text):
        if not _is_spelling(text, run):
            yield _finding(file.source.span(*run.span()))


def _finding(span: Span) -> Finding:
    if _DISCUSSED.search(span.before + span.after):
        help = "if it is meant as an example, write its code point instead"
        return Finding(span, _named(span.text), help, "", level="warning")
    # Next to a backtick, it may be what keeps a fence from closing.
    safe = "`" not in span.before[-1:] + span.after[:1]
    return Finding(span, _named(span.text), "delete it", "", safe)


def _is_spelling(text: str, run: re.Match[str]) -> bool:
    start, end = run.span()
    previous = text[start - 1 : start]
    if run[0] in JOINERS:
        return bool(_SHAPED.match(previous))
    if run[0] == "\u200b":
        return "\u0e00" <= previous <= "\u109f" or "\u1780" <= previous <= "\u17ff"
    if not run[0].strip(_DIRECTION_HINTS):
        return bool(_RIGHT_TO_LEFT.search(text, max(0, start - _SURROUNDINGS), end + _SURROUNDINGS))
    return bool(_FLAG.fullmatch(previous + run[0]))


def _named(run: str) -> str:
    first = f"U+{ord(run[0]):04X} {unicodedata.name(run[0], '').lower()}".rstrip()
    if len(run) == 1:
        return f"an invisible character stands here: {first}"
    return f"{counted(len(run), 'invisible character')} stand here, starting with {first}"
