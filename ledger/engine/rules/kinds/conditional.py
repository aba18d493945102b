"""Something, such as an acronym, is used before the block that defines it."""

from collections.abc import Iterator

from ...base.contract import Rule
from ..matching.finder import Finder
from ..matching.patterns import Patterns
from ..matching.words import fold
from .subject import Hit, Matcher, Subject


def prepare(rule: Rule) -> Matcher:
    options = rule.options
    ignore_case = options.get("ignore_case", False)
    exceptions = Patterns(options.get("except", ()), ignore_case=ignore_case)
    uses = Finder(Patterns([options["use"]], ignore_case=ignore_case), exceptions)
    definitions = Patterns([options["definition"]], ignore_case=ignore_case)
    spelling = fold if ignore_case else str

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        used = uses.search(region)
        defined_from: dict[str, int] = {}
        covered_units = set()
        for match in definitions.search(region) if used else ():
            unit = region.units.last_from(match.start)
            names = match.groups.groups() if match.groups else ()
            for name in filter(None, names):
                defined_from.setdefault(spelling(name), unit)
            if not names:
                covered_units.add(unit)
        for start, end, *_ in used:
            unit = region.units.last_from(start)
            name = spelling(region.text.exact[start:end])
            if unit not in covered_units and unit < defined_from.get(name, unit + 1):
                yield Hit.at(region, start, end)

    return run
