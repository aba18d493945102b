"""`repetition`: the same word stands twice in a row."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...base.contract import Needs
from ...markdown import OPAQUE
from ..matching.finder import without
from ..matching.matches import Match
from ..matching.patterns import Pattern, Patterns
from ..matching.region import Region
from ..matching.words import UNSPACED, fold
from .kind import RuleKind, Weakening
from .subject import Hit, Subject

# Any other sign is a token too, so "very, very" is no repeat.
_TOKEN = rf"(?:(?!{UNSPACED})[\w'’-])+|(?:(?={UNSPACED})\w|[^\w\s])+"
_UNSPACED = re.compile(UNSPACED)
_BREAK = re.compile(f"[.!?。！？{OPAQUE}]")


class Repetition(RuleKind):
    patterns: Sequence[str] | None = None
    except_: Sequence[str] = ()
    max: int = 0
    through_markup: bool = True
    #: By default, true where there are no `patterns`.
    letters_only: bool | None = None

    needs = Needs.NOTHING

    def weakenings(self) -> Iterator[Weakening]:
        yield from super().weakenings()
        yield from self.loosened("max", is_count=True)

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        for match in without(self._exceptions, self._repeats(region), region):
            if not self.through_markup and region.holds_markup(match.start, match.end):
                continue
            if match.groups and not region.skips(match.start, match.end):
                yield Hit(region.span(match.start, match.end), match.groups[0].strip())

    @cached_property
    def _token(self) -> Pattern:
        source = _TOKEN if self.patterns is None else "|".join(self.patterns)
        return Pattern(source, ignore_case=self.ignore_case)

    @cached_property
    def _exceptions(self) -> Patterns:
        return Patterns(self.except_, ignore_case=self.ignore_case)

    def _repeats(self, region: Region) -> Iterator[Match]:
        pattern = self._token.compiled(region)
        for (base, _), text in zip(region.units, region.texts, strict=True):
            spelled = fold(text) if self.ignore_case else text
            seen, previous, start, end = 0, "", 0, 0
            for found in pattern.finditer(text):
                word = spelled[found.start() : found.end()].strip()
                if word != previous or _BREAK.search(text, end, found.start()):
                    seen, start = 0, found.start()
                elif (seen := seen + 1) > self.max and self._counts(word):
                    yield Match(base + start, base + found.end(), groups=found)
                    word = ""
                previous, end = word, found.end()

    def _counts(self, word: str) -> bool:
        by_default = self.letters_only is None and self.patterns is None
        if self.letters_only or by_default:
            # Chinese doubles characters on purpose.
            return word.replace("'", "").isalpha() and not _UNSPACED.search(word)
        return bool(word) and OPAQUE not in word
