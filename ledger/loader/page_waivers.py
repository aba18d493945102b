"""The comments with which a page switches rules off: ours, and Vale's."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from heapq import merge

from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.extents import Extents
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Extent, SourceText
from ledger.engine.markdown import read
from ledger.loader.outline import Outline, blanked, body_start

BAD_WAIVER = "bad-waiver"

_MARK = re.compile(r"(?:<!--|/\*)[\s-]*(?:ledger\s*:|vale\s)", re.IGNORECASE)
_MDX_COMMENT = re.compile(r"\{\s*/\*(?>(?:(?!/\*|\*/).)*)\*/\s*\}", re.DOTALL)
_DELIMITERS = re.compile(r"\A(?:<!-+|\{\s*/\*)|(?:(?<!-)-++>|\*/\s*\})\Z")
_OURS = re.compile(
    r"ledger ?: ?(?P<verb>ignore|off|on)(?![\w-]) ?(?:\[(?P<ids>[^\]]*)\])?(?P<reason>.*)", re.I
)
_VALE = re.compile(
    r"vale (?:(?P<all>on|off)|styles? ?= ?(?P<styles>.+)"
    r"|(?P<name>[^\s=\[]+) ?(?P<matches>\[.*\])? ?= ?(?P<state>YES|NO|on|off))",
    re.IGNORECASE,
)


def may_waive(page: SourceText) -> bool:
    """Whether a page has anything that looks like such a comment."""
    return bool(_MARK.search(page.text))


def waive(
    page: SourceText,
    findings: Iterable[Finding],
    is_known: Callable[[str], bool],
    ids: Collection[str] = (),
) -> list[Finding]:
    """The findings in a page that its comments leave standing, and one for each bad comment.

    `is_known` says whether a comment may name an id, and `ids` are offered for one that it may not.
    """
    if not may_waive(page):
        return list(findings)
    outline = Outline(page.text, body_start(page.text))
    mdx = (m.span() for m in _MDX_COMMENT.finditer(outline.prose))
    code = Extents.merged((each.start, each.end) for each in read(page).code)
    comments = [
        (start, end)
        for start, end in merge(outline.comments, mdx)
        if not code.covers(start, end) and not page.text.endswith("\\", 0, start)
    ]
    switches = _Switches(page, blanked(outline.text, comments), is_known, ids)
    steps = [(extent[0], step) for extent in comments if (step := switches.read(extent))]
    steps.reverse()
    kept = []
    for finding in sorted(findings, key=lambda finding: finding.span):
        while steps and steps[-1][0] < page.offset(finding.span.line, finding.span.column):
            steps.pop()[1]()
        if not switches.silence(finding):
            kept.append(finding)
    return kept + switches.faults


@dataclass
class _Switches:
    """What is switched off, at the point of a page that has been reached."""

    page: SourceText
    #: The page with its comments blanked out.
    content: str
    is_known: Callable[[str], bool]
    ids: Collection[str]
    faults: list[Finding] = field(default_factory=list)
    _ignored: set[tuple[str, int]] = field(default_factory=set)
    _off: set[str] = field(default_factory=set)
    #: Vale's switches, by a rule or a style and a match. The empty name is for all rules.
    _vale_off: dict[tuple[str, str | None], bool] = field(default_factory=dict)
    _vale_styles: list[str] | None = None
    _next_content: int = -1

    def silence(self, finding: Finding) -> bool:
        id, span = finding.id, finding.span
        if id in self._off or (id, span.line) in self._ignored:
            return True
        # The id of a converted rule starts with that of its style.
        names = [id, *(id[: dash.start()] for dash in re.finditer("-", id))]
        if self._vale_styles is not None and set(names).isdisjoint(self._vale_styles):
            return True
        switches = [("", None), (id, " ".join(span.text.split())), *((n, None) for n in names)]
        return any(map(self._vale_off.get, switches))

    def read(self, extent: Extent) -> Callable[[], object] | None:
        """What a comment does to the text after it. What it does to one line is noted at once."""
        words = " ".join(_DELIMITERS.sub("", self.page.text[slice(*extent)]).split())
        if vale := _VALE.fullmatch(words):
            return self._read_vale(vale)
        if not (ours := _OURS.fullmatch(words)):
            return None
        verb, ids = ours["verb"].lower(), re.findall(r"[^,\s]+", ours["ids"] or "")
        # A card's id is in capitals and a rule's is not, whichever way it is typed.
        ids = [id.upper() if id.upper() in self.ids else id.lower() for id in ids]
        if fault := next(self._faults(verb, ids, ours["reason"]), None):
            self.faults.append(Finding(self.page.span(*extent), *fault, id=BAD_WAIVER))
        elif verb == "on":
            return partial(self._off.difference_update, ids) if ids else self._off.clear
        elif verb == "off":
            return partial(self._off.update, ids)
        else:
            self._ignored.update((id, line) for line in self._lines_meant(extent) for id in ids)
        return None

    def _faults(self, verb: str, ids: list[str], reason: str) -> Iterator[tuple[str, str | None]]:
        if verb != "on" and not ids:
            yield "this waiver names no rule", f"write `ledger: {verb}[RULE] reason`"
        for id in ids:
            if not self.is_known(id):
                help = did_you_mean(nearest(id, self.ids), "copy the id from the finding")
                yield f"there is no rule `{id}`", help
        if verb != "on" and not reason.strip(" :-–—"):
            yield "this waiver gives no reason", "say why, after the `]`"

    def _lines_meant(self, extent: Extent) -> list[int]:
        """A comment's own line, or if it stands alone, the next that has more than comments."""
        span = self.page.span(*extent)
        start = self.page.offset(span.line)
        if self._next_content < start:
            found = re.compile(r"[^\s>]|\Z").search(self.content, start)
            self._next_content = found.start() if found else start
        # A finding about the whole page stands on line 1, which may be the comment's own.
        return [span.line, self.page.span(self._next_content, self._next_content).line]

    def _read_vale(self, comment: re.Match[str]) -> Callable[[], object] | None:
        if styles := comment["styles"]:
            return partial(setattr, self, "_vale_styles", list(map(_as_id, styles.split(","))))
        name = _as_id(comment["name"] or "")
        is_off = (comment["all"] or comment["state"]).lower() in ("off", "no")
        try:
            matches = map(str, json.loads(comment["matches"])) if comment["matches"] else [None]
        except (ValueError, RecursionError):
            return None
        if comment["name"] and not name:
            return None

        def switch() -> None:
            self._vale_off.update(dict.fromkeys(((name, match) for match in matches), is_off))
            if self._vale_styles is not None and name and not is_off:
                self._vale_styles.append(name)

        return switch


def _as_id(vale_name: str) -> str:
    """The id that `ledger import vale` gives to a style or a rule."""
    return "-".join(re.findall("[a-z0-9]+", vale_name.lower()))
