"""`capitalization`: a block or sentence is not in the letter case asked for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

from ...base.contract import Needs
from ...base.extents import Extents
from ...base.spans import KeyPath
from ..matching.patterns import Pattern, Patterns
from ..matching.region import Region
from .kind import RuleKind
from .subject import Hit, Subject

_WORD = re.compile(r"(?:[^\W_]|\ufffc)\S*")
_PART = re.compile(r"[^\s/-]+")
_NUMBERING = re.compile(r"\d+\.")
_SHORT = "a|an|the|and|but|or|nor|as|if|at|by|en|for|in|of|on|per|v|vs|via"
_LONG = (
    "about|above|across|after|against|along|among|around|before|behind|below|between|beyond|"
    "despite|down|during|from|inside|into|near|onto|outside|over|since|through|throughout|"
    "towards?|under|until|upon|with|within|without|to"
)
#: The words that a title keeps in lower case, by style.
_MINOR = {"ap": rf"(?i)(?:{_SHORT})\.?", "chicago": rf"(?i)(?:{_SHORT}|{_LONG})\.?"}


class Capitalization(RuleKind):
    case: Literal["sentence", "title", "lower", "upper", "pattern"] = "sentence"
    style: Literal["ap", "chicago"] = "ap"
    pattern: str = ""
    prefix: str = ""
    threshold: float = 1
    indicators: Sequence[str] = ()
    except_: Sequence[str] = ()
    ignore_case: bool = False

    needs = Needs.NOTHING
    regex_keys = ("except", "pattern", "prefix")

    def faults(self, others: Mapping[str, RuleKind]) -> Iterator[tuple[KeyPath, str]]:
        if (self.case == "pattern") != bool(self.pattern):
            yield ("case",), "`case: pattern` and `pattern` go together"

    @cached_property
    def _searchers(self) -> tuple[Patterns, Pattern, Pattern]:
        pattern, prefix = Patterns([self.pattern, self.prefix], ignore_case=False).each
        return Patterns(self.except_, ignore_case=False), pattern, prefix

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        exceptions, pattern, prefix = self._searchers
        names = Extents([(match.start, match.end) for match in exceptions.search(region)])
        for (start, end), text in zip(region.units, region.texts, strict=True):
            label = prefix.compiled(region).match(text)
            judged = start + (label.end() if label else 0)
            if self.case == "pattern":
                fits = pattern.compiled(region).search(text[judged - start :])
                if not fits and not any(names.overlapping(start, end)):
                    yield Hit.at(region, start, end)
            elif corrections := self._corrections(region, judged, end, names):
                hit = Hit.at(region, start, end)
                hit.values = {"replacement": _corrected(hit.match, start, corrections)}
                yield hit

    def _corrections(self, region: Region, start: int, end: int, names: Extents) -> dict[int, str]:
        """Each wrong word as it should be, by its offset; none if enough words are right."""
        found = list(_WORD.finditer(region.text.exact, start, end))
        words = [word[0] for word in found]
        wrong = {
            word.start(): expected
            for index, word in enumerate(found)
            if (expected := self._expected(words, index)) != word[0]
            and not any(names.overlapping(*word.span()))
            and not region.skips(word.start(), word.start() + 1)
        }
        if wrong and not (self.case == "sentence" and found[0].start() in wrong):
            return wrong if (len(words) - len(wrong)) / len(words) < self.threshold else {}
        return wrong

    def _expected(self, words: Sequence[str], index: int) -> str:
        word, previous = words[index], words[index - 1] if index else ""
        if self.case in ("lower", "upper"):
            return word.lower() if self.case == "lower" else word.upper()
        numbered = index == 1 and bool(_NUMBERING.match(previous))
        opens = index == 0 or numbered or previous.endswith(tuple(self.indicators))
        if self.case == "sentence":
            return word.capitalize() if opens else word.lower()
        return self._titled(word, opens or previous.endswith(":"), closes=index == len(words) - 1)

    def _titled(self, word: str, opens: bool, closes: bool) -> str:
        def titled(part: re.Match[str]) -> str:
            leads = part.start() == 0 and (opens or "-" in word)
            if not leads and not (closes and part.end() == len(word)):
                if re.fullmatch(_MINOR[self.style], part[0]):
                    return part[0].lower()
                # AP capitalises `to` before a verb alone, and we cannot tell a verb.
                if part[0] == "to":
                    return part[0]
            return part[0][0].upper() + part[0][1:]

        return word if word.isupper() else _PART.sub(titled, word)


def _corrected(text: str, base: int, corrections: dict[int, str]) -> str:
    return re.sub(r"[^\W_]\S*", lambda word: corrections.get(base + word.start(), word[0]), text)
