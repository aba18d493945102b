"""Characters that no author meant to write."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from ledger.checks.analysis.passages import beyond_ascii
from ledger.checks.files import TEXT_TYPES, AgentFile
from ledger.checks.registry import check
from ledger.engine.base.errors import Refusal
from ledger.engine.base.extents import Extents
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.invisible import FORMAT_MARKS, JOINERS
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import counted

#: Where it starts and ends, and what it said, if that can be told.
Fault = tuple[int, int, str]

#: Characters outside ASCII, less the dashes and arrows that most such runs are.
_SUSPECT = re.compile("[^\x00-\x7f\u2010-\u2019\u201b-\u2bff][^\x00-\x7f]*")
#: The byte behind each character of UTF-8 that was read as Windows-1252 or Latin-1.
_WESTERN = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)
}
_TAIL = f"[\x80-\xbf{''.join(map(chr, _WESTERN))}]"
_SEQUENCE = f"[Â-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}|ð{_TAIL}{{3}}"
_READ_AS_WESTERN = re.compile(f"(?:{_SEQUENCE})+")
_CHINESE = re.compile("[^\x00-\u33ff].{2,}")
_UTF8_CHINESE = re.compile(rb"(?:[\xe3-\xe9\xef][\x80-\xbf]{2})+")
#: Remains that have lost bytes: the replacement character, and what is left of punctuation.
_BEYOND_REPAIR = re.compile("\ufffd+|â€|‚Ä[ôúùîì¶]|锟斤拷|鈥[檚檛檙檝檒攖攁?]")
_INVISIBLE = re.compile(f"[{FORMAT_MARKS}]+")
_DIRECTION_HINTS = "\u061c\u200e\u200f\u2066\u2067\u2068\u2069"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u061b\u061d-\u08ff]")
#: Scripts whose spelling needs joiners or zero-width spaces, from Arabic to Mongolian, and emoji.
_SHAPED = re.compile("[\u0600-\u109f\u1780-\u18af\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")
_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f")
_DISCUSSED = re.compile(r"zero.width (?:space|joiner|non)|\bU\+[0-9A-F]{4}", re.IGNORECASE)
_REPLACEMENT = re.compile(r"U\+FFFD|replacement char", re.IGNORECASE)
_PATH = re.compile(r"/|.\.[a-z]")
_SURROUNDINGS = 80


@check("error", *TEXT_TYPES, as_written=True)
def mojibake(file: AgentFile) -> Iterator[Finding]:
    """Text was decoded wrongly, and saved that way.

    UTF-8 that was read as Windows-1252 or GBK leaves runs of odd letters, and a lost byte leaves
    U+FFFD. A model reads them as they stand. To show such a run on purpose, put it in backticks.
    """
    text = file.source.text
    runs = _SUSPECT.finditer(text) if _may_hold(_SUSPECT, text) else ()
    for start, end, meant in (fault for run in runs for fault in _faults(run)):
        is_shown = not meant and file.outline.in_fence(start) and _REPLACEMENT.search(text)
        if is_shown or file.outline.in_code_span(start):
            continue
        span = file.source.span(start, end)
        if meant:
            message = f"`{span.text[:30]}` is `{meant[:30]}`, decoded wrongly"
            # A lost byte next to the run means that the repair would be partial.
            whole = text[end : end + 1] != "?" and not _CHINESE.match(span.text)
            safe = whole and not _is_code(file, start)
            yield Finding(span, message, "restore it, and save as UTF-8", meant, safe)
        else:
            message = f"`{span.text[:30]}` is what is left of text that was decoded wrongly"
            yield Finding(span, message, "type it again, and save as UTF-8")


def _may_hold(characters: re.Pattern[str], text: str) -> bool:
    return not text.isascii() and bool(characters.search(beyond_ascii(text)))


def _faults(run: re.Match[str]) -> list[Fault]:
    repairs = [*_from_western(run.string, *run.span()), *_from_gbk(run.string, *run.span())]
    covered = {offset for start, end, _ in repairs for offset in range(start, end)}
    remains = _BEYOND_REPAIR.finditer(run.string, run.start(), run.end() + 1)
    return [*repairs, *((*lost.span(), "") for lost in remains if lost.start() not in covered)]


def _from_western(text: str, start: int, end: int) -> Iterator[Fault]:
    for run in _READ_AS_WESTERN.finditer(text, start, end):
        try:
            meant = run[0].translate(_WESTERN).encode("latin-1").decode()
        except UnicodeDecodeError:
            continue
        if len(meant) > 1 or _is_garbled_alone(run[0], text[run.start() - 1 : run.start()]):
            yield *run.span(), meant


def _is_garbled_alone(sequence: str, previous: str) -> bool:
    """Whether one sequence is garbled, and not the end of a real word: `groß“`, `IRMÃ”`."""
    lead = sequence[0]
    if lead in "ÂÃ":
        return not (previous.isupper() and sequence[1] in "’”“»…–—\xa0")
    if lead in "ÄÅ":
        return previous.islower()
    return lead in "âð" or sequence.startswith(("ï»", "ï¼", "ï¿", "ï¸", "ã€"))


def _from_gbk(text: str, start: int, end: int) -> Iterator[Fault]:
    for run in _CHINESE.finditer(text, start, end):
        data = run[0].encode("gb18030", "replace")
        valid = _UTF8_CHINESE.match(data)
        # By chance, a run of real Chinese can start with the bytes of two characters.
        if valid and (valid.end() >= 9 or valid.end() == len(data)):
            meant = valid[0].decode(errors="replace") if valid.end() == len(data) else ""
            yield *run.span(), meant


@check("error", *TEXT_TYPES, as_written=True)
def invisible_character(file: AgentFile) -> Iterator[Finding]:
    """Instructions hold zero-width characters or direction marks.

    A model reads them and a reviewer cannot see them. They break searches, and can hide or
    reorder text. Those that emoji and scripts such as Persian or Hindi need are left alone,
    and one on a line that talks about such characters is a warning.
    """
    text = file.source.text
    for run in _INVISIBLE.finditer(text) if _may_hold(_INVISIBLE, text) else ():
        if not _is_spelling(text, run) and not _guards_a_fence(file, run):
            yield _finding(file.source.span(*run.span()), _is_code(file, run.start()))


def _guards_a_fence(file: AgentFile, run: re.Match[str]) -> bool:
    """Whether it keeps a fence that is shown inside another from closing that one."""
    is_before_one = len(run[0]) == 1 and run.string.startswith("```", run.end())
    return is_before_one and file.outline.in_fence(run.start())


def _finding(span: Span, is_code: bool) -> Finding:
    if _DISCUSSED.search(span.before + span.after):
        help = "if it is meant as an example, write its code point instead"
        return Finding(span, _named(span.text), help, "", level="warning")
    # Next to a backtick, it may be what keeps a fence from closing.
    safe = not is_code and "`" not in span.before[-1:] + span.after[:1]
    return Finding(span, _named(span.text), "delete it", "", safe)


def _is_code(file: AgentFile, offset: int) -> bool:
    """Whether a program may depend on the character here, as on one in code or in a path."""
    return any(file.derived(_code).overlapping(offset, offset + 1))


def _code(file: AgentFile) -> Extents:
    # Imported here, since few files have a character to ask about.
    from ledger.engine.markdown import read

    if file.source.path.lower().endswith((".yaml", ".yml")):
        # Patterns, examples and commands are written there.
        return Extents([(0, len(file.source.text))])
    fences = (fence[:2] for fence in file.outline.fences)
    try:
        page = read(replace(file.source, path=SKILL_FILE))
    except Refusal:
        return Extents([(0, len(file.source.text))])
    marked = ((each.start, each.end) for each in (*page.code, *page.links, *page.images))
    words = re.finditer(r"\S+", file.source.text)
    return Extents.merged([*fences, *marked, *(w.span() for w in words if _PATH.search(w[0]))])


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
