"""`substitution`: a term occurs, and the finding carries its replacement."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import ClassVar

from ...base.spans import KeyPath, Span
from ...markdown import normalise
from ..matching.hazards import Hazards
from ..matching.matches import Match
from ..matching.patterns import compile_pattern
from ..matching.raw import RawRegion
from ..matching.region import Region
from ..matching.words import Text, fold, is_edge
from .kind import RuleKind
from .matching_kind import MatchingKind
from .subject import Hit, Subject

_WRAP = re.compile(r"(?:(?<![ \t])[ \t]+)?(?:\r\n|\r|\n)[ \t]*")
#: What could end a value in front matter, or an image's alternative text.
_MEANINGFUL = {
    "meta": re.compile(r"""['"\\#]|:(?:\s|$)|^[-?\[{&*!|>%@`]"""),
    "alt": re.compile(r"""['"\[\]]"""),
}


class Substitution(MatchingKind):
    swap: Mapping[str, str] = field(default_factory=dict)
    regex: bool = False
    fix: bool = True

    regex_keys = ("except", "swap")
    remedies: ClassVar = {
        "swap": "add a bad example that only this pattern matches",
        **RuleKind.remedies,
    }

    @property
    def terms_key(self) -> str | None:
        return None if self.regex else "swap"

    @cached_property
    def sought(self) -> Sequence[str]:
        return list(self.swap)

    @cached_property
    def _separator(self) -> str:
        """What parts several choices. In "write '{replacement}'", each gets quotes of its own."""
        quoted = re.search(r"""(['"`])\{replacement\}\1""", self.rule.message)
        return f"{quoted[1]} or {quoted[1]}" if quoted else " or "

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        text = region.text.exact
        matches = self.finder.search(region)
        for term in matches:
            key = self.sought[term.which]
            choices = _choices(term, text[term.start : term.end], key, self.swap[key])
            match = _widened(term, choices, region.text)
            found = text[match.start : match.end]
            if found in choices or found.strip() in choices:
                continue
            # "The cloud" only opens a sentence with the replacement for `cloud`.
            if match != term and found[0].lower() + found[1:] in choices:
                continue
            hit = Hit.at(region, match.start, match.end)
            hit.values = {"replacement": self._separator.join(choices)}
            if len(choices) == 1:
                hit.replacement = choices[0]
                if self.fix:
                    hazard = _hazard(subject.hazards, choices[0], match, hit.span, region)
                    hit.safe = not hazard and _fits(choices[0], match, hit.span, region)
                    hit.help = hazard and f"--fix leaves this, since {hazard}"
            yield hit

    def faults(self, others: Mapping[str, RuleKind]) -> Iterator[tuple[KeyPath, str]]:
        yield from super().faults(others)
        for key, value in self.swap.items():
            if not self.regex or "\\" not in value:
                continue
            try:
                pattern = compile_pattern(key)
            except (re.error, OverflowError, RecursionError):
                continue  # That is a fault of the pattern, which has a check of its own.
            try:
                pattern.sub(value, "")
            except (re.error, IndexError) as error:
                yield ("swap", key), f"the replacement `{value}` does not fit its pattern: {error}"


def _choices(match: Match, found: str, key: str, value: str) -> list[str]:
    parts = value.split("|")
    choices = [part.strip() for part in parts] if all(parts) and "|" in value else [value]
    if match.groups:
        choices = [match.groups.expand(choice) for choice in choices]
    # An author who typed this very spelling has chosen the case of its replacement too.
    return choices if found in key else [_in_case_of(found, choice) for choice in choices]


def _in_case_of(found: str, replacement: str) -> str:
    """The replacement with the capitals of what it replaces, unless its case is the point."""
    first_word = replacement.partition(" ")[0]
    if first_word != first_word.lower() or fold(found) == fold(replacement):
        return replacement
    if found.isupper() and sum(map(str.isupper, found)) > 1:
        return replacement.upper()
    if found[0].isupper():
        return replacement[:1].title() + replacement[1:]
    return replacement


def _widened(match: Match, choices: list[str], text: Text) -> Match:
    """The match, or a replacement that stands around it in any case, as `Vue.js` around `vue`."""
    for choice in choices:
        if len(choice) > match.end - match.start:
            earliest = max(0, match.end - len(choice))
            start = text.folded.find(fold(choice), earliest, match.start + len(choice))
            end = start + len(choice)
            if start >= 0 and is_edge(text.exact, start) and is_edge(text.exact, end):
                return match._replace(start=start, end=end)
    return match


def _hazard(
    hazards: Hazards, replacement: str, match: Match, span: Span, region: Region
) -> str | None:
    if isinstance(region, RawRegion):
        return hazards.in_source(*region.document.source.extent(span), replacement)
    return hazards.in_prose(match.start, match.end, replacement)


def _fits(replacement: str, match: Match, span: Span, region: Region) -> bool:
    """Whether writing the replacement over the span loses no markup and breaks none."""
    document = region.document
    if isinstance(region, RawRegion):
        return True
    meaningful = _MEANINGFUL.get(document.locate(match.start).kind)
    if meaningful and meaningful.search(replacement):
        return False
    found = region.text.exact[match.start : match.end]
    return found in (normalise(_WRAP.sub(joint, span.text)) for joint in (" ", ""))
