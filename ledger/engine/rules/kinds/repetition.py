"""The same word stands twice in a row."""

import re
from collections.abc import Iterator

from ...base.contract import Rule
from ...markdown import OPAQUE
from ..matching.finder import without
from ..matching.matches import Match
from ..matching.patterns import Pattern, Patterns
from ..matching.region import Region
from ..matching.words import UNSPACED, fold
from .subject import Hit, Matcher, Subject

# Any other sign is a token too, so "very, very" is no repeat.
_TOKEN = rf"(?:(?!{UNSPACED})[\w'’-])+|(?:(?={UNSPACED})\w|[^\w\s])+"
_UNSPACED = re.compile(UNSPACED)
_BREAK = re.compile(f"[.!?。！？{OPAQUE}]")


def prepare(rule: Rule) -> Matcher:
    options = rule.options
    ignore_case = options.get("ignore_case", True)
    token = Pattern("|".join(options.get("patterns", [_TOKEN])), ignore_case=ignore_case)
    exceptions = Patterns(options.get("except", ()), ignore_case=ignore_case)
    letters_only = options.get("letters_only", "patterns" not in options)
    allowed = options.get("max", 0)

    def counts(word: str) -> bool:
        if letters_only:
            # Chinese doubles characters on purpose.
            return word.replace("'", "").isalpha() and not _UNSPACED.search(word)
        return bool(word) and OPAQUE not in word

    def repeats(region: Region) -> Iterator[Match]:
        pattern = token.compiled(region)
        for (base, _), text in zip(region.units, region.texts, strict=True):
            spelled = fold(text) if ignore_case else text
            seen, previous, start, end = 0, "", 0, 0
            for found in pattern.finditer(text):
                word = spelled[found.start() : found.end()].strip()
                if word != previous or _BREAK.search(text, end, found.start()):
                    seen, start = 0, found.start()
                elif (seen := seen + 1) > allowed and counts(word):
                    yield Match(base + start, base + found.end(), groups=found)
                    word = ""
                previous, end = word, found.end()

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        for match in without(exceptions, repeats(region), region):
            if match.groups and not region.skips(match.start, match.end):
                yield Hit(region.span(match.start, match.end), match.groups[0].strip())

    return run
