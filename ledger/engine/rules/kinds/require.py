"""A pattern is absent."""

from collections.abc import Iterator

from ...base.contract import Rule
from ..matching.finder import Finder
from ..matching.patterns import Patterns
from .subject import Hit, Matcher, Subject


def prepare(rule: Rule) -> Matcher:
    ignore_case = rule.options.get("ignore_case", True)
    finders = {p: Finder(Patterns([p], ignore_case=ignore_case)) for p in rule.options["patterns"]}

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        if rule.contexts and not region.sections:
            return
        for pattern, finder in finders.items():
            if not finder.search(region):
                yield Hit(subject.draft.source.line_span(), pattern, f"nothing matches `{pattern}`")

    return run
