"""The same word stands twice in a row."""

from collections.abc import Iterator

from ..contract import Rule
from ..matching.finder import without
from ..matching.matches import Match
from ..matching.patterns import Pattern, Patterns
from ..matching.region import Region
from ..matching.words import UNSPACED, fold
from ..reading import OPAQUE
from .subject import Hit, Run, Subject

# Chinese doubles a character on purpose, so it has no words here.
_WORD = rf"(?:(?!{UNSPACED})[\w'’-])+"


def prepare(rule: Rule) -> Run:
    options = rule.options
    ignore_case = options.get("ignore_case", True)
    word = Pattern("|".join(options.get("patterns", [_WORD])), ignore_case=ignore_case)
    exceptions = Patterns(options.get("except", ()), ignore_case=ignore_case)
    letters_only = options.get("letters_only", "patterns" not in options)

    def repeats(region: Region) -> Iterator[Match]:
        pattern = word.compiled(region)
        for (base, _), text in zip(region.units.ranges, region.texts, strict=True):
            spelled = fold(text) if ignore_case else text
            run, previous, start, end = 0, "", 0, 0
            for found in pattern.finditer(text):
                current = spelled[found.start() : found.end()].strip()
                if current == previous and not text[end : found.start()].strip():
                    run += 1
                    if run > options.get("max", 0) and _is_a_word(current, letters_only):
                        yield Match(base + start, base + found.end(), groups=found)
                        current = ""
                else:
                    run, start = 0, found.start()
                previous, end = current, found.end()

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        for match in without(exceptions, repeats(region), region):
            if match.groups and not region.skips(match.start, match.end):
                yield Hit(region.span(match.start, match.end), match.groups[0].strip())

    return run


def _is_a_word(text: str, letters_only: bool) -> bool:
    return text.replace("'", "").isalpha() if letters_only else bool(text) and OPAQUE not in text
