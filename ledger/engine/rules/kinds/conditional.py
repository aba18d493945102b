"""`conditional`: something, such as an acronym, is used before the block that defines it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...base.contract import Needs
from ..matching.finder import Finder
from ..matching.patterns import Patterns
from ..matching.words import fold
from .kind import RuleKind
from .subject import Hit, Subject


class Conditional(RuleKind):
    use: str = ""
    definition: str = ""
    except_: Sequence[str] = ()
    accept: Sequence[str] = ()
    ignore_case: bool = False

    needs = Needs.NOTHING
    regex_keys = ("except", "use", "definition")

    @cached_property
    def _searchers(self) -> list[Patterns]:
        sources = [self.use], self.except_, [self.definition]
        return [Patterns(each, ignore_case=self.ignore_case) for each in sources]

    def hits(self, subject: Subject) -> Iterator[Hit]:
        region = self.region(subject)
        uses, exceptions, definitions = self._searchers
        spelling = fold if self.ignore_case else str
        used = Finder(uses, exceptions, self.accept).search(region)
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
