"""The habits of layout and rhythm that a page may show, each as a pattern over its Markdown."""

from collections.abc import Iterator

from ledger.engine.markdown import Document
from ledger.engine.rules.matching.patterns import Patterns
from ledger.engine.rules.matching.raw import RawRegion, raw_text
from ledger.engine.rules.matching.region import Narrowing
from ledger.engine.rules.matching.words import Text

_BULLET = r"^[ \t]*(?:[-*+]|\d+[.)]) +"
_EMOJI = r"[\u2600-\u2775\u2b50\U0001f300-\U0001faff]"
_HAN = r"[\u4e00-\u9fff]"

#: Drafted rules use these patterns as they stand, with `scope: raw` and `skip: [code]`.
SHAPES = {
    "bold lead-in": rf"{_BULLET}(?:{_EMOJI}\ufe0f? )?\*\*[^*\n]+\*\*",
    "bold label": r"^\*\*[^*\n]+(?:[:：]\*\*|\*\*[:：])",
    "bold cell": r"^\| *\*\*[^*\n]+\*\*",
    "emoji heading": rf"^#+ .*?{_EMOJI}",
    "emoji bullet": _BULLET + _EMOJI,
    "short bullet": rf"{_BULLET}(?:[A-Za-z-]+(?: [A-Za-z-]+){{1,4}}|{_HAN}{{4,12}})$",
    "title-case heading": r"^#{2,} (?:[A-Z][a-z]+ )+[A-Z][a-z]+$",
    "divider": r"(?<=\n\n)(?:-{3,}|\*{3,})$",
    "triplet": rf"\b[a-z]+, [a-z]+,? and [a-z]+\b|(?<!、)(?:{_HAN}{{2}}、){{2}}{_HAN}{{2}}(?!、)",
}
_PATTERNS = {name: Patterns([pattern], ignore_case=False) for name, pattern in SHAPES.items()}
_LONGEST_LINE = 200


def shapes_of(page: Document) -> Iterator[tuple[str, int, int, str]]:
    """Each shape's name, its offsets in the file, and the line that it stands on."""
    text = raw_text(page)
    region = RawRegion(page, Text(text), Narrowing("raw", skip=("code",)))
    for name, patterns in _PATTERNS.items():
        for start, end, *_ in patterns.search(region):
            if not region.skips(start, end):
                before = text[max(0, start - _LONGEST_LINE) : start].rpartition("\n")[2]
                after = text[end : end + _LONGEST_LINE].partition("\n")[0]
                yield name, start, end, (before + text[start:end] + after).strip()
