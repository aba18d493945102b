"""A block or sentence is not in the letter case asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..contract import Rule
from ..matching.matches import Ranges
from ..matching.patterns import Pattern, Patterns
from ..matching.region import Region
from .subject import Hit, Run, Subject

_WORD = re.compile(r"(?:[^\W_]|\ufffc)\S*")
_PART = re.compile(r"[^\W_][^\s/-]*")
_NUMBERING = re.compile(r"\d+\.")
_MINOR = frozenset("a an the and but or nor as if at by en for in of on per to v vs via".split())  # noqa: SIM905
_LONG_PREPOSITIONS = frozenset(
    """about above across after against along among around before behind below beneath beside
    between beyond despite down during from inside into near onto outside over since through
    throughout toward towards under until upon with within without""".split()  # noqa: SIM905
)


def prepare(rule: Rule) -> Run:
    return _Capitalization(rule).run


class _Capitalization:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        options = rule.options
        self.case: str = options["case"]
        self.threshold: float = options.get("threshold", 1)
        self.indicators = tuple(options.get("indicators", ()))
        self.minor = _MINOR | _LONG_PREPOSITIONS if options.get("style") == "chicago" else _MINOR
        self.names = Patterns(options.get("except", ()), ignore_case=False, whole_words=True)
        self.pattern = Pattern(options.get("pattern", ""), ignore_case=False)
        self.prefix = Pattern(options.get("prefix", ""), ignore_case=False)

    def run(self, subject: Subject) -> Iterator[Hit]:
        region = subject.region(self.rule)
        names = Ranges([(match.start, match.end) for match in self.names.search(region)])
        for (start, end), text in zip(region.units.ranges, region.texts, strict=True):
            label = self.prefix.compiled(region).match(text)
            judged = start + (label.end() if label else 0)
            if not self._is_right(region, judged, end, names):
                yield Hit.at(region, start, end)

    def _is_right(self, region: Region, start: int, end: int, names: Ranges) -> bool:
        if self.case == "pattern":
            found = self.pattern.compiled(region).search(region.text.exact[start:end])
            return bool(found) or any(names.overlapping(start, end))
        found_words = list(_WORD.finditer(region.text.exact, start, end))
        words = [word[0] for word in found_words]
        wrong = [
            index
            for index, word in enumerate(found_words)
            if not self._fits(words, index)
            and not any(names.overlapping(*word.span()))
            and not region.skips(word.start(), word.start() + 1)
        ]
        return not wrong or (len(words) - len(wrong)) / len(words) >= self.threshold

    def _fits(self, words: list[str], index: int) -> bool:
        word, previous = words[index], words[index - 1] if index else ""
        if self.case in ("lower", "upper"):
            return word == (word.lower() if self.case == "lower" else word.upper())
        if word == word.upper() or previous.endswith(self.indicators):
            return True
        opens = index == 0 or (index == 1 and bool(_NUMBERING.fullmatch(previous)))
        if self.case == "title":
            return self._is_titled(word, opens or previous.endswith(":"), index == len(words) - 1)
        head = re.split("[-'’]", word)[0]
        return head == head.upper() or head == (head.capitalize() if opens else head.lower())

    def _is_titled(self, word: str, opens: bool, closes: bool) -> bool:
        parts = _PART.findall(word)
        for index, part in enumerate(parts):
            bounding = (index == 0 and (opens or "-" in word)) or (closes and part is parts[-1])
            minor = not bounding and part.lower().rstrip(".,") in self.minor
            # Styles differ on `to`, by whether a verb follows.
            if part.lower() != "to" and (part[0].isupper() if minor else part[0].islower()):
                return False
        return True
