"""`voice.md` cut into its guide, its cards and their fields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import dedent

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.findings import Finding
from ledger.engine.base.invisible import INVISIBLE
from ledger.engine.base.spans import Extent, SourceText
from ledger.loader.outline import Outline, blanked
from ledger.model.places import Place

EXAMPLES = ("Original", "Bad", "Good")
FIELDS = ("Severity", "Lens", "Backstop", "Output", "Unless", "Roles", "Files", *EXAMPLES)

_HEADING = re.compile(
    r"^ {0,3}(?:(?P<marks>#{1,6})(?:[ \t]+|$|(?=[A-Z]+-[0-9]))(?P<text>.*)"
    r"|(?P<underlined>[A-Z][A-Z0-9]*-[0-9]+.*)\n {0,3}---+[ \t]*$)",
    re.MULTILINE,
)
_ID = re.compile(
    rf"[*_`\[{INVISIBLE}]*(?P<id>(?P<prefix>[A-Za-z][A-Za-z0-9]*?)[-_ \u2010-\u2015{INVISIBLE}]*"
    r"(?P<number>[0-9]+))(?![A-Za-z0-9]|-[0-9])[*_`\]]*[\s:：.、·|—–-]*"
)
_FIELD = re.compile(
    r"^(?P<indent>[ \t]*)(?P<bullet>(?:[-*+]|[0-9]+[.)])[ \t]+)?(?P<bold>\*\*|__|\*|_)?"
    r"(?:(?P<mark>[❌✗✘✖✕×❎☒]|[✅✓✔☑√])\ufe0f?[ \t]*(?:[*_]*(?i:bad|good)[*_]*(?=[:：]))?[:：]?"
    r"|(?P<name>[^\W\d_]{2,20})[*_]*[ \t]*[:：])"
    r"(?(bold)(?:(?P=bold)[:：]?)?|(?:(?:\*\*|__)(?=\s))?)[ \t]*",
    re.MULTILINE,
)
_RULE_LINE = re.compile(r"^ {0,3}(?:#{1,6}(?:[ \t].*)?|[-*_]{3,}[ \t]*)$", re.MULTILINE)
_UNINDENTED_PARAGRAPH = re.compile(r"\n[ \t]*\n(?=\S)")


@dataclass(frozen=True)
class Field:
    """One labelled part of a card, such as `Severity: P1`."""

    name: str
    value: str
    place: Place


@dataclass
class RawCard:
    """A card as it is written."""

    id: str
    title: str
    place: Place
    criterion: str = ""
    fields: list[Field] = field(default_factory=list)
    sound: bool = True


class Voice:
    """A `voice.md` as it is written: its guide, its cards, and what is wrong with their form."""

    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.sections: list[RawCard] = []
        self.findings: list[Finding] = []
        #: False if a card may be hiding in what could not be read.
        self.whole = True
        self.guide_end = len(source.text)
        outline = Outline(source.text)
        self._text = blanked(outline.text, outline.comments)
        self._fences = {fence.mark[0]: fence for fence in outline.fences}
        self._outline = re.sub("[\xa0\u3000]", " ", blanked(outline.body, outline.comments))
        self._read()

    @property
    def guide(self) -> str:
        return _trimmed(self._text[: self.guide_end])

    def _read(self) -> None:
        for fence in self._fences.values():
            if not fence.closed:
                self._fault(fence.mark, "this fence is never closed", check="syntax")
                self.whole = False
        headings = [h for h in _HEADING.finditer(self._outline) if _may_open_a_card(h)]
        ends = [*(heading.start() for heading in headings), len(self._text)][1:]
        for heading, end in zip(headings, ends, strict=True):
            self._section(heading, end)
        if not self.whole:
            for section in self.sections[-1:]:
                section.sound = False

    def _section(self, heading: re.Match[str], end: int) -> None:
        start, title_end = heading.span("text" if heading["marks"] else "underlined")
        labels = list(self._labels(heading.end(), end))
        like_a_card = len({_field_name(label) for label in labels} & {*FIELDS[:4]}) > 1
        named = _ID.match(self._text, start, title_end)
        id = f"{named['prefix'].upper()}-{named['number']}" if named else ""
        exact = named and named["id"] == id and len(heading["marks"] or "##") == 2
        if not named or not (exact or like_a_card):
            if like_a_card or (self.sections and heading["marks"] == "##"):
                help = "start it with an id such as VC-01, or move the text above the first card"
                extent = self._stripped(start, title_end) if start < title_end else heading.span()
                self._fault(extent, "this heading has no card id", help)
                self.whole &= not like_a_card
            return
        if named["id"] != id:
            message = "a card's id is an upper-case prefix, a hyphen and a number"
            self._fault(named.span("id"), message, did_you_mean(id), id)
        elif not exact:
            self._fault(heading.span("marks"), "a card is a level-2 heading", "write `##`", "##")
        self.guide_end = min(self.guide_end, heading.start())
        title = re.sub(r"\s#+$", "", self._text[named.end() : title_end].strip()).strip("*_ ")
        whole = self.source.span(*self._stripped(heading.start(), end))
        section = RawCard(id, title, Place(whole, self.source.span(*named.span("id"))))
        self.sections.append(section)
        self._fill(section, labels, heading.end(), end)

    def _labels(self, start: int, end: int) -> Iterator[re.Match[str]]:
        """What starts each field. Before the first, a list of other things is the criterion's."""
        indent = None
        for label in _FIELD.finditer(self._outline, start, end):
            name = _field_name(label)
            beside = indent is not None and len(label["indent"]) <= indent
            if label["bullet"]:
                misspelt = indent is None and nearest(name, FIELDS) is not None
                is_field = name in FIELDS or beside or misspelt
            else:
                is_field = name in FIELDS and not label["indent"] and self._starts_a_block(label)
            if is_field:
                indent = len(label["indent"]) if indent is None else indent
                yield label

    def _starts_a_block(self, label: re.Match[str]) -> bool:
        """Whether a line with no bullet is more than the wrapped end of the one above."""
        above = self._outline[self._outline.rfind("\n", 0, label.start() - 1) + 1 : label.start()]
        return not above.strip() or bool(label["bold"] or _FIELD.match(above))

    def _fill(self, section: RawCard, labels: list[re.Match[str]], start: int, end: int) -> None:
        edges = [*(label.start() for label in labels), end]
        criterion = [self._text[start : edges[0]]]
        for label, limit in zip(labels, edges[1:], strict=True):
            value, extent, stop = self._value(label.end(), limit)
            criterion.append(self._text[stop:limit])
            key = label.span("mark" if label["mark"] else "name")
            name = _field_name(label)
            if name not in FIELDS:
                name = self._unknown_field(name, key, section)
            place = Place(self.source.span(*extent if value else key), self.source.span(*key))
            section.fields.append(Field(name, value, place))
        paragraphs = (_trimmed(_RULE_LINE.sub("", part)) for part in criterion)
        section.criterion = "\n\n".join(filter(None, paragraphs))

    def _value(self, start: int, limit: int) -> tuple[str, Extent, int]:
        """A field's text, where that stands, and where the field ends."""
        first = self._stripped(start, limit)[0]
        if fence := self._fences.get(first):
            content = _trimmed(dedent(self._text[slice(*fence.content)]))
            return content, self._stripped(*fence.content), min(fence.end, limit)
        breaks = (_UNINDENTED_PARAGRAPH, _RULE_LINE)
        found = (pattern.search(self._outline, first, limit) for pattern in breaks)
        stop = min((match.start() for match in found if match), default=limit)
        line, _, rest = self._text[start:stop].partition("\n")
        return _trimmed(f"{line}\n{dedent(rest)}"), self._stripped(start, stop), stop

    def _unknown_field(self, name: str, key: Extent, section: RawCard) -> str:
        meant = nearest(name, FIELDS) or next(
            (known for known in FIELDS if sorted(known.lower()) == sorted(name.lower())), None
        )
        help = did_you_mean(meant, f"the fields are {listed(FIELDS)}")
        self._fault(key, f"unknown field `{self._text[key[0] : key[1]]}`", help, meant)
        section.sound &= bool(meant)
        return meant or name

    def _stripped(self, start: int, end: int) -> Extent:
        text = self._text[start:end]
        start += len(text) - len(text.lstrip())
        return start, start + len(text.strip())

    def _fault(
        self,
        at: Extent,
        message: str,
        help: str | None = None,
        replacement: str | None = None,
        check: str = "schema",
    ) -> None:
        self.findings.append(Finding(self.source.span(*at), message, help, replacement, id=check))


def _may_open_a_card(heading: re.Match[str]) -> bool:
    return heading["marks"] in (None, "##") or bool(re.match(r"[A-Z]+-[0-9]", heading["text"]))


def _field_name(label: re.Match[str]) -> str:
    if label["mark"]:
        return "Good" if label["mark"] in "✅✓✔☑√" else "Bad"
    return label["name"].title()


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()
